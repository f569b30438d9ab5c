// The launcher, through which hooks and agents find the gate.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_LINE, versionsBehind } from '../gate/intact/launcher-fact.ts';
import { GATE_FOLDER, LAUNCHER } from '../gate/policy/manifest.ts';
import type { Plan } from './plan.ts';
import { shellLiteral } from './platform.ts';

/** A file of the package's hooks/ folder. */
export function template(name: string): string {
  return readFileSync(join(import.meta.dirname, '..', 'hooks', name), 'utf8');
}

/** The current launcher. It keeps the package's folder that the project's launcher names, if there is one. */
export function launcherText(plan: Plan, packageFolder: string): string {
  const existing = plan.read(LAUNCHER) ?? '';
  const kept = versionsBehind(existing) === undefined ? undefined : PACKAGE_LINE.exec(existing)?.[0];
  return template('run').replace(PACKAGE_LINE, () => kept ?? `package=${shellLiteral(packageFolder)}`);
}

/** A launcher that this version of the gate does not know was edited, or is from a later version, and stays. */
export function planLauncherUpgrade(plan: Plan): void {
  if (versionsBehind(plan.read(LAUNCHER) ?? '')) plan.write(LAUNCHER, launcherText(plan, ''), 'the current launcher');
}

export function planLauncher(plan: Plan, packageFolder: string): void {
  plan.create(LAUNCHER, launcherText(plan, packageFolder), 'finds the gate for hooks and agents');
  plan.create(`${GATE_FOLDER}.gitattributes`, 'run text eol=lf\n', 'keeps CRLF out of the launcher');
  planLauncherUpgrade(plan);
  if (plan.has(LAUNCHER) && versionsBehind(plan.read(LAUNCHER) ?? '') === undefined) {
    plan.notes.push(
      `${LAUNCHER} was edited, or is from a later version, and was left alone. To replace it, delete it and run init again.`,
    );
  }
}
