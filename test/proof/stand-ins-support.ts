import { withStandIns } from '../../src/proof/stand-ins/index.ts';
import { repoAt, tempFolder } from '../support/repo.ts';

/** A folder that holds the before-run's source, given each file as `[before, after]`, and the files that are kept. */
export async function beforeTree(source, kept) {
  const changes = Object.entries(source).map(([path, [before, after]]) => ({ path, before, after }));
  const texts = await withStandIns(changes);
  const folder = repoAt(tempFolder());
  for (const { path, before } of changes) {
    const text = texts.get(path) ?? before;
    if (text !== undefined) folder.write({ [path]: text });
  }
  folder.write(kept);
  return folder;
}

/** What each check should give: those that prove nothing pass, and real ones fail. */
export const outcomes = (empty, real, [passed, failed]) =>
  Object.fromEntries([...empty.map((code) => [code, passed]), ...real.map((code) => [code, failed])]);
