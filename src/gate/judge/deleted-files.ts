// Which of the files that are gone were deleted, and which only moved.
import { isTest } from '../../rules/test-files.ts';
import { lines } from '../../support/text.ts';
import type { ChangedPath } from '../history/changed-paths.ts';
import type { FileScanner } from './file-scanner.ts';

/** A test has moved only if the changed test files now hold most of its lines. A name in common says nothing. */
export async function deletedFiles(scanner: FileScanner, paths: readonly ChangedPath[]): Promise<string[]> {
  const gone = paths.filter(({ after }) => !after);
  const lostTests = gone.filter((change) => change.isFile && isTest(change.path) && !staysTheSameTest(change));
  const homes = lostTests.length > 0 ? paths.filter(({ path, after, isFile }) => after && isFile && isTest(path)) : [];
  const linesIn = async (path: string, oids: readonly (string | undefined)[]): Promise<string[]> =>
    (await Promise.all(oids.map((oid) => oid && scanner.text(path, oid)))).flatMap((text) => tellingLines(text ?? ''));

  const arrived = new Set<string>();
  await Promise.all(
    homes.map(async ({ path, before, after, move }) => {
      // A file that moved unchanged is accounted for, and took in nothing else.
      if (after && move?.before.includes(after)) return;
      const [earlier, later] = await Promise.all([linesIn(path, before), linesIn(path, [after])]);
      const had = new Set(earlier);
      for (const line of later) if (!had.has(line)) arrived.add(line);
    }),
  );
  const deleted = gone.filter(({ path, move }) => !move && !isTest(path)).map(({ path }) => path);
  for (const { path, before } of lostTests) {
    const own = arrived.size > 0 ? [...new Set(await linesIn(path, before))] : [];
    if (own.filter((line) => arrived.has(line)).length <= own.length / 2) deleted.push(path);
  }
  return deleted;
}

/** It moved unchanged to where it is still a test, or only its extension changed, which is an edit in place. */
function staysTheSameTest({ path, before, move }: ChangedPath): boolean {
  const withoutExtension = (name: string): string => name.replace(/\.\w+$/, '');
  if (!move?.after || !isTest(move.path)) return false;
  return before.includes(move.after) || withoutExtension(move.path) === withoutExtension(path);
}

/** The lines without what a formatter changes, and without the imports and brackets that any two tests share. */
function tellingLines(text: string): string[] {
  return lines(text)
    .filter((line) => !/^\s*(?:import|from|use|using|package)\b|\brequire\(/.test(line))
    .map((line) => line.replace(/[ -/:-@[-`{-~\t]/g, ''))
    .filter((line) => line.length > 3);
}
