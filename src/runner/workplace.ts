// Where commands run: in the work tree while that is what is being judged, and otherwise in a snapshot.
import { basename, join } from 'node:path';
import { differencesFrom } from '../git/differences.ts';
import type { Repository } from '../git/repository.ts';
import { beyondStatus } from '../git/work-tree.ts';
import { surplus, unique } from '../support/collections.ts';
import { digest } from '../support/digest.ts';
import { commandEnvironment } from './environment.ts';
import { installsAmong, isEnvFile, nearestModules } from './installs.ts';
import { type Lock, tryLock } from './lock.ts';
import type { RunTarget } from './request.ts';
import type { Left, Site } from './site.ts';
import { sweep } from './snapshot/folders.ts';
import { withTicker } from './ticker.ts';

/** `wanted` is what remembered runs left. A snapshot that still has all of it keeps it. */
export async function openSite(
  repo: Repository,
  target: RunTarget,
  wanted: readonly Left[],
  signal: AbortSignal,
): Promise<Site> {
  const { tree } = target;
  const inSnapshot = (tree: string, forcedBy: string[]): Promise<Site> =>
    withTicker('bringing the snapshot up to date', async () => {
      const { openSnapshot } = await import('./snapshot/index.ts');
      return openSnapshot(repo, { ...target, tree }, { forcedBy, wanted, signal });
    });
  if (tree && target.isolated) {
    sweep();
    return inSnapshot(tree, []);
  }

  const survey = Promise.all([differencesFrom(repo, tree), beyondStatus(repo)]);
  sweep();
  // Two gates that built in one work tree at once would spoil each other's output, so the second takes the snapshot.
  const lock = tryLock(`work-tree-${digest(repo.root)}`);
  const [{ tracked, untracked }, { unwatched, others }] = await survey;
  const forcedBy = unique([...tracked, ...untracked, ...unwatched]);
  if (!tree || (lock && forcedBy.length === 0)) return inWorkTree(repo, tree, { differing: tracked, others }, lock);
  lock?.release();
  return inSnapshot(tree, forcedBy);
}

/** The paths that count for every run, even while nothing is there. */
export function usualReliance(root: string): string[] {
  const paths = ['node_modules', '.pnp.cjs', '.venv', '.env'].map((name) => join(root, name));
  return [...paths, nearestModules(root), process.env.VIRTUAL_ENV].filter((path): path is string => !!path);
}

function inWorkTree(
  repo: Repository,
  tree: string | undefined,
  found: { differing: string[]; others: string[] },
  lock: Lock | undefined,
): Site {
  const { root } = repo;
  const envFiles = found.others.filter((path) => isEnvFile(basename(path))).map((path) => join(root, path));
  let { differing } = found;
  const site: Site = {
    cwd: root,
    env: commandEnvironment(root),
    forcedBy: [],
    reliesOn: [...installsAmong(root, found.others), ...envFiles],
    holds: (left) => left.length === 0,
    async settle() {
      const { tracked } = await differencesFrom(repo, tree, 'no');
      const changed = surplus(tracked, differing);
      differing = tracked;
      site.isSpoiled = tree !== undefined && changed.length > 0;
      return { changed, builds: false, left: 'unknown' };
    },
    isSpoiled: false,
    lacks: async () => undefined,
    close: () => lock?.release(),
  };
  return site;
}
