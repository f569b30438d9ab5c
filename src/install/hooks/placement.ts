// Decides where this clone's dispatchers go, and whose hooks they must call, so that none that runs today stops running.
import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { type HooksPath, readHooksPath } from '../../git/hooks-path.ts';
import { setting } from '../../git/set-up.ts';
import { pathInside } from '../../support/paths.ts';
import type { NpmPackage } from '../package.ts';
import type { Plan } from '../plan.ts';
import { withSlashes } from '../platform.ts';
import { LEFTHOOK_FORMATS, lefthookConfig } from './lefthook.ts';
import { runsHuskyItself } from './prepare.ts';

/** Keeps the clone's own value of core.hooksPath, which the dispatchers have taken the place of. */
export const DISPLACED_SETTING = 'harness-gate.forwardedHooks';

const HUSKY_FOLDER = '.husky';
const SEPARATE_FOLDER = 'harness-gate-hooks';
const OTHER_MANAGERS = /lefthook|simple-git-hooks|yorkie|ghooks|core\.hookspath|"pre-commit"\s*:/i;

export interface Placement {
  /** Where the dispatchers go. */
  folder: string;
  /** True if that is not git's own hooks folder, so that core.hooksPath has to name it. */
  isSeparate: boolean;
  /** core.hooksPath as it is now. */
  configured: HooksPath;
  /** A value of core.hooksPath that someone else has set in this clone since the gate last looked. */
  displaced: string | undefined;
  /** The folder of husky's scripts, from the root, if hooks go through husky. */
  husky: string | undefined;
  /** Another folder of hooks to call: from the root if it is in the work tree, else absolute. */
  forward: string | undefined;
}

export async function choosePlacement(plan: Plan, npmPackage: NpmPackage | undefined): Promise<Placement> {
  const { repo } = plan;
  const [configured, remembered] = await Promise.all([readHooksPath(repo), setting(repo, DISPLACED_SETTING)]);
  const usual = join(repo.commonDir, 'hooks');
  const isLink = lstatSync(usual, { throwIfNoEntry: false })?.isSymbolicLink() === true;
  const isOurs = (value: string): boolean =>
    plan.file(value) === usual || /(?:\.git\/hooks|\/harness-gate-hooks)\/?$/.test(withSlashes(value));
  const displaced = configured.local === undefined || isOurs(configured.local) ? undefined : configured.local;

  // This is where git would look for hooks if the gate had never been installed.
  const linked = isLink && existsSync(usual) ? realpathSync(usual) : undefined;
  const theirs = displaced ?? remembered ?? configured.inherited ?? linked;
  const ownHusky = theirs === undefined ? undefined : huskyFolderOf(plan, theirs, npmPackage);
  const forward = ownHusky || !theirs || isOurs(theirs) ? undefined : forwardedFolder(plan, theirs);
  const hasTrackedHooks = forward !== undefined && plan.isShared(forward);
  const takesHusky = npmPackage !== undefined && !hasTrackedHooks && !expectsOtherManager(plan, npmPackage);

  // A folder that other repositories or the work tree share is called, and never written to. A global hook often
  // calls the one in .git/hooks, so that folder is then left as it is too.
  const isSeparate = configured.inherited !== undefined || isLink;
  return {
    folder: isSeparate ? join(repo.commonDir, SEPARATE_FOLDER) : usual,
    isSeparate,
    configured,
    displaced,
    husky: ownHusky ?? (takesHusky ? usualHuskyFolder(plan, npmPackage) : undefined),
    forward,
  };
}

function forwardedFolder(plan: Plan, value: string): string {
  return pathInside(plan.repo.root, plan.file(value)) ?? withSlashes(plan.file(value));
}

/** husky 9 sets core.hooksPath to `<folder>/_`. Claude Code makes that absolute, and the clone may since have moved. */
function huskyFolderOf(plan: Plan, value: string, npmPackage: NpmPackage | undefined): string | undefined {
  const folder = /^(.+)\/_\/?$/.exec(withSlashes(value))?.[1];
  if (folder === undefined) return undefined;
  const inside = pathInside(plan.repo.root, plan.file(folder));
  return inside ?? (folder.endsWith(HUSKY_FOLDER) ? usualHuskyFolder(plan, npmPackage) : undefined);
}

/** A package below the root may have set husky up beside itself. */
function usualHuskyFolder(plan: Plan, npmPackage: NpmPackage | undefined): string {
  const beside = `${npmPackage?.folder ?? ''}${HUSKY_FOLDER}`;
  return plan.has(beside) ? beside : HUSKY_FOLDER;
}

/** A project that has chosen another hook manager is not given husky as well. */
function expectsOtherManager(plan: Plan, npmPackage: NpmPackage): boolean {
  if (runsHuskyItself(npmPackage) || plan.read(`${HUSKY_FOLDER}/pre-commit`)?.includes('.harness-gate/run'))
    return false;
  return (
    OTHER_MANAGERS.test(npmPackage.text) ||
    lefthookConfig(plan, LEFTHOOK_FORMATS) !== undefined ||
    ['.pre-commit-config.yaml', '.githooks'].some((path) => plan.has(path))
  );
}
