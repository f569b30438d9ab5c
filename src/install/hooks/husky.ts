import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { GIT_HOOKS } from '../../gate/policy/manifest.ts';
import { setting, track, untrackedAmong } from '../../git/set-up.ts';
import { GateError } from '../../support/errors.ts';
import { isObject } from '../../support/json.ts';
import { editJson } from '../../support/json-edit.ts';
import { type NpmPackage, scriptsOf } from '../package.ts';
import { EXECUTABLE, type Plan } from '../plan.ts';
import { isExecutable, planScript } from './script.ts';

export const HUSKY_FOLDER = '.husky';

/**
 * Through the gate, as pnpm does not expose a dependency's own dependencies and husky works only in the git root.
 * A production install has no gate, and `true` is no command on Windows.
 */
const PREPARE = 'harness-gate husky || exit 0';

export function preparesHooks(npmPackage: NpmPackage): boolean {
  return /\bhusky\b/.test(scriptsOf(npmPackage).get('prepare') ?? '');
}

/** husky ignores these files, which would leave a new worktree with no hooks and no warning. */
export function shimsIn(folder: string): string[] {
  return ['h', ...GIT_HOOKS].map((name) => `${folder}/_/${name}`);
}

/** `folder` is from the root. `active` says that git already takes its hooks from there. */
export async function planHusky(plan: Plan, folder: string, active: boolean): Promise<void> {
  for (const hook of GIT_HOOKS) await planScript(plan, hook, plan.file(`${folder}/${hook}`), 'husky');
  const [runner = '', ...shims] = shimsIn(folder);
  // A new worktree has the tracked shims, but not those of the project's other hooks.
  const isComplete = plan.has(runner) && plan.has(`${folder}/_/.gitignore`);
  if (!active || !isComplete || !shims.every((shim) => isExecutable(plan.file(shim)))) {
    const apply = (): Promise<void> => runHusky(plan, folder, shims);
    plan.steps.push({ verb: 'set', target: 'core.hooksPath', why: `to ${folder}/_, with husky`, shared: false, apply });
  }
  if ((await untrackedAmong(plan.repo, [runner, ...shims])).length === 0) return;
  plan.add('stage', `${folder}/_`, "husky's shims, so that a new worktree has hooks", async () => {
    const attributes = `${folder}/_/.gitattributes`;
    plan.put(attributes, '* text eol=lf\n');
    await track(plan.repo, [runner, attributes], '-x');
    await track(plan.repo, shims, '+x');
  });
}

async function runHusky(plan: Plan, folder: string, shims: readonly string[]): Promise<void> {
  const program = join(dirname(createRequire(import.meta.url).resolve('husky')), 'bin.js');
  // HUSKY=0 is for the prepare script to honour. Here the hooks were asked for.
  const env = { ...process.env, HUSKY: '' };
  const said = execFileSync(process.execPath, [program, folder], { cwd: plan.repo.root, env, encoding: 'utf8' });
  // husky exits 0 whatever happened.
  if ((await setting(plan.repo, 'core.hooksPath')) !== `${folder}/_`) {
    throw new GateError(
      `husky could not set core.hooksPath. ${said}`.trim(),
      'see what overrides it with: git config --show-origin core.hooksPath',
    );
  }
  for (const shim of shims) chmodSync(plan.file(shim), EXECUTABLE);
}

export function planPrepare(plan: Plan, npmPackage: NpmPackage): void {
  if (preparesHooks(npmPackage)) return;
  const existing = scriptsOf(npmPackage).get('prepare')?.trim();
  const prepare = existing ? `(${PREPARE}) && ${existing}` : PREPARE;
  const edit = isObject(npmPackage.manifest.scripts)
    ? { at: ['scripts', 'prepare'], value: prepare }
    : { at: ['scripts'], value: { prepare } };
  plan.write(npmPackage.path, editJson(npmPackage.text, [edit]), '"prepare" turns the hooks on in every clone');
}
