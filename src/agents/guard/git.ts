// What a git command does.
import { existsSync } from 'node:fs';
import { type GitCommandLine, leavesRefsAlone, parseGitCommand, switchedOn } from '../../git/command-line.ts';
import { removesGate, skipsHooks } from './denials.ts';
import { diffEdits, type FileEdit } from './edits.ts';
import { type Effect, editing, type ScriptReader } from './effects.ts';
import type { Invocation } from './invocation.ts';
import { typedPath } from './typed-path.ts';
import { copyEdits } from './writes.ts';

const RUN_HOOKS = ['commit', 'merge', 'pull', 'push', 'am', 'rebase'];
const COMMIT_WITHOUT_HOOKS = ['commit-tree', 'fast-import'];
const CONFIG_VERBS = /^(?:set|unset(?:-all)?|add|replace-all|(?:remove|rename)-section|get.*|list)$/;

export const HOOK_SETTING =
  /^(?:core\.hookspath|hook\..*harness-gate.*|harness-gate\..*|includeif\.gitdir:\.\/worktrees\/\.path)$/i;

export function gitEffects(call: Invocation, readScript: ScriptReader): Effect[] {
  const line = parseGitCommand(call.words.slice(1));
  const { subcommand = '', options, operands } = line;
  const cwd = typedPath(call.cwd, line.folders);
  if (RUN_HOOKS.includes(subcommand) && switchedOn(line, 'verify') === false)
    return [{ denial: skipsHooks('--no-verify (-n)') }];
  if (COMMIT_WITHOUT_HOOKS.includes(subcommand)) return [{ denial: skipsHooks(`git ${subcommand}`) }];
  // Git LFS then writes its own pre-push hook over the gate's.
  const isForced = options.some(({ name }) => name === 'force' || name === 'f');
  if (subcommand === 'lfs' && /^(?:install|update)$/.test(operands[0] ?? '') && isForced)
    return [{ denial: removesGate(`git lfs ${operands[0]} --force`) }];

  const scripts = options.flatMap(({ name, value }) => (subcommand === 'rebase' && name === 'exec' && value) || []);
  const passing = line.settings.map((setting) => setting.split(/=(.*)/s));
  for (const [name = '', value = ''] of [...passing, ...(subcommand === 'config' ? settingsChanged(line) : [])]) {
    if (HOOK_SETTING.test(name)) return [{ denial: removesGate(`Changing ${name}`) }];
    if (/^alias\./i.test(name)) scripts.push(value.startsWith('!') ? value.slice(1) : `git ${value}`);
  }
  return [
    ...scripts.flatMap((script) => readScript(script, cwd)),
    ...editing(editsBy(line, cwd, call.stdin ?? '')),
    { git: { ...line, cwd, movesRefs: !leavesRefsAlone(line) } },
  ];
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
    paths.map((path) => ({ file: typedPath(cwd, path.replace(/^:\//, '')), removes }));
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
  return isOther(source) && !existsSync(typedPath(cwd, source ?? '')) ? edits(paths) : [];
}
