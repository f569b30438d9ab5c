// The launcher, through which hooks and agents find the gate.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GATE_FOLDER, type GitHook, LAUNCHER } from '../gate/policy/manifest.ts';
import { shellWord } from '../support/text.ts';
import type { Plan } from './plan.ts';

/** How to start the gate in any clone, however it is installed. */
export const RUN_GATE = `sh ${LAUNCHER}`;

export function template(name: GitHook | 'run'): string {
  return readFileSync(join(import.meta.dirname, '..', 'hooks', name), 'utf8');
}

export function planLauncher(plan: Plan, packageFolder: string): void {
  const text = template('run').replace(/^package=$/m, (line) => line + (packageFolder && shellWord(packageFolder)));
  plan.create(LAUNCHER, text, 'finds the gate for hooks and agents');
  plan.create(`${GATE_FOLDER}.gitattributes`, 'run text eol=lf\n', 'keeps CRLF out of the launcher');
}

/** A file and not a git setting, as the launcher can read a file without starting a process. */
export function planRecordedPaths(plan: Plan): void {
  const paths = [join(import.meta.dirname, 'cli.cjs'), process.execPath];
  const text = paths.map((path) => `${process.platform === 'win32' ? path.replaceAll('\\', '/') : path}\n`).join('');
  plan.write(join(plan.repo.commonDir, 'harness-gate-paths'), text, 'where the gate and Node are on this machine');
}
