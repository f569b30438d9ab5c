import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { withGate } from '../gate/history/context.ts';
import { DRIVER_EXITS } from '../install/merge-driver.ts';
import { mergeFile } from '../shift/merge-file.ts';
import { projectOnDisk } from '../shift/merge-project.ts';
import { messageOf } from '../support/errors.ts';
import { LIMITS, megabytes } from '../support/limits.ts';
import { shellWord } from '../support/text.ts';
import { mapVersions } from '../support/three-way.ts';
import { print } from './output.ts';

const MOST_CONFLICTS_SHOWN = 20;

/** With its BOM, which the merged file keeps. */
function textIn(file: string): string {
  if (statSync(file).size > LIMITS.fileBytes) throw new Error(`it is over the limit of ${megabytes(LIMITS.fileBytes)}`);
  const bytes = readFileSync(file);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error('it is not UTF-8 text');
  return bytes.toString();
}

/** git gives the three versions as temporary files, and takes the result from the one that held ours. */
export async function mergeDriver(
  base: string,
  ours: string,
  theirs: string,
  path: string,
  options: { markerSize: string },
): Promise<number> {
  try {
    const texts = mapVersions({ base, ours, theirs }, textIn);
    const project = await withGate({}, ({ repo }) => projectOnDisk(repo));
    const merged = await mergeFile(project, path, texts, Number.parseInt(options.markerSize, 10) || 7);
    if (!merged) throw new Error('a version of it is neither a readable list nor a handoff');
    writeFileAtomic.sync(ours, merged.text, { fsync: false });
    const { conflicts } = merged;
    if (conflicts.length === 0) return DRIVER_EXITS.merged;
    const more = conflicts.length - MOST_CONFLICTS_SHOWN;
    print(`harness-gate merged what it could of ${path}. This needs a decision:`);
    for (const { message, fix } of conflicts.slice(0, MOST_CONFLICTS_SHOWN)) print(`  ${message}\n    Fix: ${fix}`);
    if (more > 0) print(`  There are ${more} more.`);
    print(`Edit the file, leave no conflict marker in it, and run: git add ${shellWord(path)}`);
    return DRIVER_EXITS.conflict;
  } catch (error) {
    print(`harness-gate left ${path} to git's own merge: ${messageOf(error)}.`);
    return DRIVER_EXITS.leftToGit;
  }
}
