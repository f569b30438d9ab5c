// Starts a new milestone. Everything is checked before anything is written, and nothing uncommitted is overwritten.

import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { diffFeatures } from '../features/diff.ts';
import { emptied } from '../features/edit.ts';
import { citationOf, countedFeatures, isPassing } from '../features/feature.ts';
import { pairFeatures } from '../features/pair.ts';
import type { FeatureList } from '../features/read.ts';
import type { Gate } from '../gate/history/context.ts';
import { States } from '../gate/history/states.ts';
import { uncommitted } from '../git/work-tree.ts';
import { unique } from '../support/collections.ts';
import { GateError } from '../support/errors.ts';
import { folderOf } from '../support/paths.ts';
import { lines, listSome } from '../support/text.ts';
import { contentOnDisk } from './disk.ts';
import { editLists } from './lock.ts';
import { writeRecord } from './records.ts';
import { today, writeWaiver } from './waivers.ts';
import { headState } from './working-copy.ts';

interface ArchiveOptions {
  /** Refuse unless every feature passes. */
  finished: boolean;
  reason: string | undefined;
}

interface Archived {
  /** Every feature passed, so the waiver needs no approval. */
  wasFinished: boolean;
  reason: string;
  lists: { path: string; copy: string; features: number }[];
  /** False where the work tree already held the new list. */
  emptied: boolean;
  /** Every path to stage. */
  paths: string[];
}

export function archiveLists(gate: Gate, options: ArchiveOptions): Promise<Archived> {
  return editLists(gate, (copy) => archive(gate, copy.lists, options));
}

async function archive(
  gate: Gate,
  onDisk: readonly FeatureList[],
  { finished, reason: given }: ArchiveOptions,
): Promise<Archived> {
  const { repo } = gate;
  const head = await headState(gate);
  const committed: { list: FeatureList; now: FeatureList | undefined; copy: string; bytes: Buffer }[] = [];
  for (const { path, readable } of head.lists) {
    const [list] = await gate.versions.readAll([readable], head.policy.statuses);
    if (!readable || !list?.features.length) continue;
    const copy = `${folderOf(path)}archive/${posix.parse(path).name}-${today()}-${readable.oid.slice(0, 7)}.json`;
    const bytes = (await repo.objects.read(readable.oid)).bytes as Buffer;
    const existing = contentOnDisk(repo, copy);
    if (existing && !sameLines(existing.bytes, bytes))
      throw new GateError(`${copy} already exists, with other content.`, 'move it away and run the command again.');
    committed.push({ list, now: onDisk.find((other) => other.path === path), copy, bytes });
  }
  if (committed.length === 0)
    throw new GateError('HEAD has no features to archive.', 'commit the list first, or just write the new one.');

  // The waiver is for every list of the project, so --list must not hide an unfinished one.
  const project = { ...gate, states: new States(repo, gate.versions, undefined) };
  const features = [
    ...committed.flatMap(({ list }) => list.features),
    ...(await project.states.featuresIn(await headState(project))),
  ];
  const unfinished = unique(
    countedFeatures(features)
      .filter((one) => !isPassing(one))
      .map(citationOf),
  );
  if (unfinished.length > 0 && (finished || !given)) {
    throw new GateError(
      `The list is not finished. Not passing in HEAD: ${listSome(unfinished)}.`,
      `finish the list, or add the new features to it. A maintainer, not an agent, can give it up with: ${gate.command('archive', '--reason', '<why>')}`,
    );
  }
  const reason = given ?? 'Every feature passes, so a new milestone starts.';

  const replaced = committed.filter(({ list, now }) => !now || dropsFeatures(list, now));
  const empties = replaced.length === 0;
  if (empties) {
    const staged = (await uncommitted(repo, 'no')).filter((entry) => entry.staged).map(({ path }) => path);
    const edited = committed.find(
      ({ list, now }) =>
        !now || !isDeepStrictEqual(JSON.parse(list.text), JSON.parse(now.text)) || staged.includes(list.path),
    );
    if (edited) {
      throw new GateError(
        `${edited.list.path} has uncommitted changes, which the archive would not hold.`,
        'commit them first, or replace the list with the new one and run the command again.',
      );
    }
  }

  const retired = empties ? committed : replaced;
  for (const { copy, bytes } of retired) writeRecord(repo, copy, bytes);
  const waiver = await writeWaiver(gate, 'features-kept', [], reason);
  for (const { list } of empties ? retired : [])
    writeRecord(repo, list.path, formatLike(String(contentOnDisk(repo, list.path)?.bytes), emptied(list)));
  const lists = retired.map(({ list, copy }) => ({ path: list.path, copy, features: list.features.length }));
  const arrived = onDisk.map(({ path }) => path).filter((path) => !head.lists.some((list) => list.path === path));
  return {
    wasFinished: unfinished.length === 0,
    reason,
    lists,
    emptied: empties,
    paths: [...lists.flatMap(({ path, copy }) => [path, copy]), ...arrived, waiver],
  };
}

/** git may have converted the line ends on the way to the work tree. */
function sameLines(left: Buffer | undefined, right: Buffer): boolean {
  return isDeepStrictEqual(lines(String(left)), lines(String(right)));
}

function dropsFeatures({ features: before }: FeatureList, { features: after }: FeatureList): boolean {
  return diffFeatures(before, after, pairFeatures(before, after), true).removed.length > 0;
}

/** With the BOM, indentation and line ends of `model`. */
function formatLike(model: string, value: unknown): string {
  const text = `${JSON.stringify(value, null, /^[ \t]+/m.exec(model)?.[0] ?? 2)}\n`;
  return (model.startsWith('\ufeff') ? '\ufeff' : '') + (model.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}
