// What a git command may not do.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type GitCommandLine, parseGitCommand, switchedOn } from '../../git/command-line.ts';
import { removesGate, skipsHooks } from './denials.ts';
import { diffEdits, type FileEdit } from './edits.ts';
import { guardEdits } from './files.ts';
import type { Invocation, ScriptGuard } from './invocation.ts';
import { copyEdits } from './writes.ts';

const RUN_HOOKS = ['commit', 'merge', 'pull', 'push', 'am', 'rebase'];
const COMMIT_WITHOUT_HOOKS = ['commit-tree', 'fast-import'];
const CONFIG_VERBS = /^(?:set|unset(?:-all)?|add|replace-all|(?:remove|rename)-section|get.*|list)$/;

export const HOOK_SETTING = /^(?:core\.hookspath|hook\..*harness-gate.*)$/i;

export async function guardGit(call: Invocation, guardScript: ScriptGuard): Promise<string | undefined> {
  const args = call.words.slice(1);
  const line = parseGitCommand(args);
  const { subcommand = '', options } = line;
  const cwd = resolve(call.cwd, ...line.folders);
  if (RUN_HOOKS.includes(subcommand) && switchedOn(line, 'verify') === false) return skipsHooks('--no-verify (-n)');
  if (COMMIT_WITHOUT_HOOKS.includes(subcommand)) return skipsHooks(`git ${subcommand}`);

  const scripts = options.flatMap(({ name, value }) => (subcommand === 'rebase' && name === 'exec' && value) || []);
  const passing = line.settings.map((setting) => setting.split(/=(.*)/s));
  for (const [name = '', value = ''] of [...passing, ...(subcommand === 'config' ? settingsChanged(line) : [])]) {
    if (HOOK_SETTING.test(name)) return removesGate(`Changing ${name}`);
    if (/^alias\./i.test(name)) scripts.push(value.startsWith('!') ? value.slice(1) : `git ${value}`);
  }
  for (const script of scripts) {
    const denial = await guardScript(script, cwd);
    if (denial) return denial;
  }
  return guardEdits(editsBy(line, cwd, call.stdin ?? ''));
}

/** Names and values. Empty for a command that only reads. */
function settingsChanged({ options, operands }: GitCommandLine): string[][] {
  const word = CONFIG_VERBS.test(operands[0] ?? '') ? operands[0] : undefined;
  const verb = word ?? options.find((option) => CONFIG_VERBS.test(option.name))?.name;
  const [name = '', value] = word ? operands.slice(1) : operands;
  if (verb?.endsWith('-section')) return [[`${name}.hooksPath`]];
  const reads = verb ? /^(?:get|list)/.test(verb) : value === undefined;
  return reads ? [] : [[name, value ?? '']];
}

function editsBy({ subcommand, options, operands }: GitCommandLine, cwd: string, stdin: string): FileEdit[] {
  const has = (...names: string[]): boolean => options.some(({ name }) => names.includes(name));
  const edits = (paths: readonly string[], removes = false): FileEdit[] =>
    paths.map((path) => ({ file: resolve(cwd, path.replace(/^:\//, '')), removes }));
  if (subcommand === 'rm' || subcommand === 'mv') {
    if (has('n', 'dry-run')) return [];
    return subcommand === 'rm' ? edits(operands, true) : copyEdits(true, operands, cwd);
  }
  if (subcommand === 'apply') return has('check', 'stat') ? [] : diffEdits(stdin, cwd);
  // Going back to HEAD or the index undoes a change to the gate, and is what a refusal asks for.
  const isOther = (source: string | undefined): boolean => source !== undefined && !['HEAD', '@'].includes(source);
  if (subcommand === 'restore') {
    return isOther(options.find(({ name }) => name === 'source')?.value) ? edits(operands) : [];
  }
  if (subcommand !== 'checkout' || has('b', 'B')) return [];
  const [source, ...paths] = operands;
  return isOther(source) && !existsSync(resolve(cwd, source ?? '')) ? edits(paths) : [];
}
