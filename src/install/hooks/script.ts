// Puts the gate's line in one hook script, whatever is there already.
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import { isExecutable } from '../../support/executable.ts';
import { repoPath } from '../../support/paths.ts';
import { EXECUTABLE, type Plan } from '../plan.ts';
import { shebang } from '../platform.ts';

/** The line that any version of the gate has put in a hook. */
export const GATE_LINE = /^(?!#).*\[ "\$\{harness_gate-\}" = \$\$ \] \|\| .*(?:\r?\n|$)/m;

/** Not zsh, where a sourced file cannot learn the name of the hook. */
const POSIX_SCRIPT = /^(?!#!)|^#!.*[/ ](?:ba|da|a)?sh\b/;
/** What has to stay above the gate's line: the interpreter, and the start-up of husky 8. */
const HEADER = /^(?:#!.*(?:\n|$))?(?:\s*\. .*\/_\/husky\.sh"?\r?(?:\n|$))?/;

/** husky gives its scripts to `sh -e`, so they need neither a first line nor an executable bit. */
export function planScript(plan: Plan, file: string, line: string, runner: 'git' | 'husky'): void {
  const runs = runner === 'husky' || isExecutable(file);
  const header = runner === 'husky' ? '' : shebang();
  const text = plan.read(file) ?? '';
  const existing = GATE_LINE.exec(text)?.[0];
  if (!plan.has(file)) {
    plan.create(file, header + line, 'calls the gate', EXECUTABLE);
  } else if (existing && lstatSync(file).isFile()) {
    const current = text.replace(existing, () => line).replace(/^#!\/bin\/sh\n/, shebang());
    if (existing.trim() !== line.trim()) plan.write(file, current, 'calls the gate');
    if (!runs) plan.add('update', file, 'makes it executable', () => chmodSync(file, EXECUTABLE));
  } else if (runs && lstatSync(file).isFile() && plan.isText(file) && POSIX_SCRIPT.test(text)) {
    plan.write(file, withLine(text, line), 'calls the gate after its own commands');
  } else {
    const kept = placeToKeep(plan, file);
    const path = `"\${0%/*}/${repoPath(relative(dirname(file), kept))}"`;
    const call = runner === 'husky' ? `sh -e ${path} "$@"` : `[ ! -x ${path} ] || exec ${path} "$@"`;
    plan.add('move', file, `to ${plan.shown(kept)}`, () => move(file, kept));
    plan.add('create', file, 'calls that hook, then the gate', () =>
      plan.put(file, `${header}${line}${call}\n`, EXECUTABLE),
    );
  }
}

function withLine(script: string, line: string): string {
  const [header = ''] = HEADER.exec(script) ?? [];
  return header.replace(/[^\n]$/, '$&\n') + line + script.slice(header.length);
}

/**
 * One program that serves many hooks tells them apart by its name, so it keeps that. Any other keeps its folder,
 * and with it the files that it loads. An earlier one is never overwritten, unless it is the same: some tools
 * write their hook again on every install.
 */
function placeToKeep(plan: Plan, file: string): string {
  const keepsName = lstatSync(file).isSymbolicLink() || /basename/i.test(plan.read(file) ?? '');
  for (let count = 1; ; count++) {
    const prefix = count === 1 ? 'chained' : `chained${count}`;
    const place = join(dirname(file), `${prefix}${keepsName ? '/' : '-'}${basename(file)}`);
    if (!plan.has(place) || (!keepsName && plan.isText(file) && plan.read(place) === plan.read(file))) return place;
  }
}

function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  const target = lstatSync(from).isSymbolicLink() ? readlinkSync(from) : undefined;
  if (target === undefined || isAbsolute(target)) renameSync(from, to);
  else {
    // A link moves one folder down.
    symlinkSync(join('..', target), to);
    rmSync(from);
  }
}

/** The names of the hooks that git would run from a folder. */
export function hooksIn(folder: string): string[] {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter(
      (entry) =>
        !entry.isDirectory() &&
        /^(?!chained)[a-z][a-z0-9-]*$/.test(entry.name) &&
        isExecutable(join(folder, entry.name)),
    )
    .map(({ name }) => name);
}
