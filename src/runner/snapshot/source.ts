// Brings the tracked files of a snapshot to a tree, with the submodules that the work tree has checked out.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type CheckOut,
  type CheckOutState,
  checkOut,
  checkOutState,
  GITLINK,
  onlyInWorkTree,
} from '../../git/check-out.ts';
import { withoutRepositoryVariables } from '../../git/environment.ts';
import { openRepository, type Repository } from '../../git/repository.ts';
import { makeStandAlone, readHeritage } from '../../git/stand-alone.ts';
import { digest } from '../../support/digest.ts';
import { GateError } from '../../support/errors.ts';
import { nameOf } from '../../support/paths.ts';
import { entriesOf } from '../files.ts';
import { remove } from '../store.ts';
import type { Layout } from './layout.ts';
import type { Lease } from './lease.ts';

/** The project, or one of its submodules. */
export interface Source extends CheckOut {
  tree: string;
  /** From the project's root: empty, or ending in a slash. */
  prefix: string;
  state: CheckOutState;
  /** What the work tree has and this tree lacks. */
  absent: string[];
}

interface Ground {
  layout: Layout;
  lease: Lease;
  /** Where the indexes are kept. */
  records: string;
}

export async function checkOutSources(
  ground: Ground,
  repo: Repository,
  { tree, head }: { tree: string; head?: string },
  prefix = '',
): Promise<Source[]> {
  const { layout, lease, records } = ground;
  const folder = layout.placeOf(repo.root);
  if (!layout.makeFolder(folder)) throw new GateError(`${folder} is not a folder.`);
  const target = { repo, folder, indexFile: join(records, `index-${digest(prefix).slice(0, 8)}`) };
  const update = async (): Promise<[CheckOutState, string[]]> => {
    await checkOut(target, tree, lease.lock.file);
    return Promise.all([checkOutState(target), onlyInWorkTree(target, 'all')]);
  };
  // The last run's commands may have committed there, or changed its settings.
  remove(join(folder, '.git'));
  let [[state, absent], heritage] = await Promise.all([update(), readHeritage(repo)]);

  // git leaves a file alone if its content is the same, even when its line ends or its filter have changed.
  const attributes = state.files.filter(({ path }) => nameOf(path) === '.gitattributes');
  const shape = JSON.stringify([attributes, [...heritage.settings].filter(([name]) => !name.startsWith('user.'))]);
  const shapeFile = `${target.indexFile}.shape`;
  const lastShape = existsSync(shapeFile) ? readFileSync(shapeFile, 'utf8') : undefined;
  if (lastShape !== undefined && lastShape !== shape) {
    remove(target.indexFile);
    [state, absent] = await update();
  }
  if (lastShape !== shape) writeFileSync(shapeFile, shape);
  // Removing it with the short loans keeps it out of a folder that is no submodule in the next tree.
  if (prefix) lease.lendBriefly(join(folder, '.git'));
  makeStandAlone(target, heritage, head);

  const sources = [{ ...target, tree, prefix, state, absent }];
  for (const { path, oid } of state.files.filter(({ mode }) => mode === GITLINK)) {
    if (existsSync(join(repo.root, path, '.git'))) {
      const submodule = await openRepository(join(repo.root, path), withoutRepositoryVariables(process.env));
      submodule.objects.close();
      sources.push(...(await checkOutSources(ground, submodule, { tree: oid, head: oid }, `${prefix}${path}/`)));
    } else {
      // One that is not checked out in the work tree is empty here too.
      for (const { name } of entriesOf(join(folder, path))) remove(join(folder, path, name));
    }
  }
  return sources;
}
