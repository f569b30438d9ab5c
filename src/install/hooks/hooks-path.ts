// Points git at the dispatchers. Unset, core.hooksPath holds in every worktree and wherever the clone is moved.
import { basename, dirname, join, relative } from 'node:path';
import { HOOK_HOME } from '../../gate/policy/manifest.ts';
import { readHooksPath } from '../../git/hooks-path.ts';
import { setInFile, setLocally, setting, unsetLocally } from '../../git/set-up.ts';
import { GateError } from '../../support/errors.ts';
import type { Plan } from '../plan.ts';
import { withSlashes } from '../platform.ts';
import { DISPLACED_SETTING, type Placement } from './placement.ts';

const HOOKS_PATH = 'core.hooksPath';
/** A setting that git reads only in this clone's linked worktrees. */
const IN_WORKTREES = 'includeIf.gitdir:./worktrees/.path';

export async function planHooksPath(plan: Plan, placement: Placement): Promise<void> {
  const { repo } = plan;
  const { folder, isSeparate, configured, displaced } = placement;
  // A relative value survives a move, but starts from the root of a work tree, so linked ones need an absolute value.
  const isLinked = repo.gitDir !== repo.commonDir;
  const mainRoot = basename(repo.commonDir) === '.git' ? dirname(repo.commonDir) : isLinked ? undefined : repo.root;
  const absolute = withSlashes(folder);
  const forMain = mainRoot ? withSlashes(relative(mainRoot, folder)) : absolute;
  const worktreesFile = join(folder, HOOK_HOME, 'worktrees');
  const wanted = isSeparate ? (isLinked ? absolute : forMain) : undefined;
  const included = await setting(repo, IN_WORKTREES);
  const worktreesAreRight = isSeparate
    ? included !== undefined && plan.read(worktreesFile)?.includes(absolute)
    : included === undefined;
  if (configured.local === wanted && worktreesAreRight) return;

  const apply = async (): Promise<void> => {
    if (displaced !== undefined) await setLocally(repo, DISPLACED_SETTING, displaced);
    await unsetLocally(repo, IN_WORKTREES);
    await unsetLocally(repo, HOOKS_PATH);
    if (isSeparate) {
      await setLocally(repo, HOOKS_PATH, forMain);
      await setInFile(repo, worktreesFile, HOOKS_PATH, absolute);
      await setLocally(repo, IN_WORKTREES, withSlashes(relative(repo.commonDir, worktreesFile)));
    }
    if ((await readHooksPath(repo)).local === wanted) return;
    throw new GateError(
      `A file that this clone's settings include sets ${HOOKS_PATH}, so git does not use the gate's hooks.`,
      `take it out of the file that this command names, and run init again: git config --show-origin ${HOOKS_PATH}`,
    );
  };
  const why = `git takes its hooks from ${plan.shown(folder)}`;
  plan.steps.push({ verb: isSeparate ? 'set' : 'unset', target: HOOKS_PATH, why, shared: false, apply });
}
