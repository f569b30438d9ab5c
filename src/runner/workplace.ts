// Where commands run: in the work tree while that is what is being judged, and otherwise in a snapshot.
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { checkOut, restoreCheckOut } from '../git/check-out.ts';
import { differencesFrom } from '../git/differences.ts';
import type { Repository } from '../git/repository.ts';
import { ignored, unwatched } from '../git/work-tree.ts';
import { surplus, unique } from '../support/collections.ts';
import { borrow } from './borrow.ts';
import { importableFromWorkTree } from './editable.ts';
import type { RunTarget } from './request.ts';
import { sweepBeside } from './snapshot-folder.ts';
import { withTicker } from './ticker.ts';

export type { RunTarget };

interface Site {
  repo: Repository;
  /** The paths that made a snapshot necessary. None in the work tree. */
  forcedBy: string[];
  /** Those of them that even a snapshot cannot keep out. */
  leaking: string[];
  /** Tracked paths that already differed before the command. */
  differing: string[];
}

export class Workplace {
  readonly #repo: Repository;
  readonly #target: RunTarget;
  readonly #folder: string;
  #site: Site | undefined;

  constructor(repo: Repository, target: RunTarget, folder: string) {
    this.#repo = repo;
    this.#target = target;
    this.#folder = folder;
  }

  async enter(): Promise<Site> {
    this.#site ??= await this.#choose();
    return this.#site;
  }

  /** Returns the tracked paths that the last command changed, and keeps them from the next one. */
  async leave(site: Site): Promise<string[]> {
    const { tree } = this.#target;
    const changed = surplus((await differencesFrom(site.repo, tree, 'no')).tracked, site.differing);
    if (changed.length === 0) return changed;
    if (tree && site.repo !== this.#repo) await restoreCheckOut(site.repo, tree);
    else this.#site = undefined;
    return changed;
  }

  async #choose(): Promise<Site> {
    const repo = this.#repo;
    const { tree, head, include, runs } = this.#target;
    const [{ tracked, untracked }, hidden] = await Promise.all([differencesFrom(repo, tree), unwatched(repo)]);
    const forcedBy = unique([...tracked, ...untracked, ...hidden]);
    sweepBeside(this.#folder);
    if (!tree || forcedBy.length === 0) return { repo, forcedBy: [], leaking: [], differing: tracked };

    return withTicker('taking a snapshot of the commit', async () => {
      const leaking = unique(await importableFromWorkTree(repo, forcedBy, runs));
      if (leaking.length > 0) return { repo, forcedBy, leaking, differing: tracked };
      // Tools such as Docker Compose take the project's name from its folder.
      const snapshot = join(this.#folder, basename(repo.root) || 'root');
      mkdirSync(this.#folder, { mode: 0o700 });
      mkdirSync(snapshot);
      const [copy, ignoredPaths] = await Promise.all([checkOut(repo, tree, snapshot, head), ignored(repo)]);
      await borrow({ root: repo.root, snapshot }, ignoredPaths, untracked, include);
      // A file that was committed with the wrong line ends differs as soon as it is checked out.
      return { repo: copy, forcedBy, leaking, differing: (await differencesFrom(copy, tree, 'no')).tracked };
    });
  }
}
