// Adds a feature to the list, or splits a part off one that is too large.

import { isDeepStrictEqual } from 'node:util';
import { describeFeature, type Feature, handleOf, isPassing, isRetired } from '../features/feature.ts';
import { seriesLike } from '../features/ids.ts';
import { addEdits, dependencyEdits, type NewFeature, placeFor } from '../features/new-entry.ts';
import { type FeatureList, fixFor, readList } from '../features/read.ts';
import { featureNamed } from '../features/select.ts';
import type { Statuses } from '../features/states.ts';
import type { Gate } from '../gate/history/context.ts';
import { findCommit } from '../git/commits.ts';
import { commitsTouching } from '../git/file-history.ts';
import { contentOf } from '../support/content.ts';
import { GateError } from '../support/errors.ts';
import { isUnfilled } from '../support/placeholders.ts';
import { clip, squeeze } from '../support/text.ts';
import { featuresAt } from './branches.ts';
import { editLists } from './lock.ts';
import { isParallel } from './parallel.ts';
import { editedList, writeRecord } from './records.ts';
import { reserveNumber } from './reserve-id.ts';
import type { WorkingCopy } from './working-copy.ts';

export interface Added {
  feature: Feature;
  parent: Feature | undefined;
  /** False if the list had this very feature already, as when a command is repeated. */
  isNew: boolean;
  /** Why another work tree or clone may get the same ID. */
  idProblem: string | undefined;
}

export function addFeature(gate: Gate, wanted: NewFeature, partOf: string | undefined): Promise<Added> {
  requireFilled(wanted);
  return editLists(gate, async (copy) => {
    const parent = partOf === undefined ? undefined : splittable(gate, featureNamed(copy.features, partOf));
    const twin = copy.features.find((feature) => isSame(feature, wanted, parent));
    if (twin) return { feature: twin, parent, isNew: false, idProblem: undefined };

    const list = listFor(copy, parent);
    const place = placeFor(list, parent, list.features.length > 0 ? [] : await formerFeatures(gate, copy, list));
    const series = seriesLike(place.models, wanted.text, place.entries[0]?.id as string | number);
    const { number, problem } = await reserveNumber(gate, copy, series, place.models);
    const id = series.written(number);
    const edits = [
      ...addEdits(list, place, id, wanted, copy.policy.config?.statuses ?? {}),
      ...(parent ? dependencyEdits(list, parent, id) : []),
    ];
    const text = editedList(gate.repo, list, edits);
    const feature = await featureAfter(list, text, series.label(number), copy.policy.statuses);
    writeRecord(gate.repo, list.path, text);
    return { feature, parent, isNew: true, idProblem: isParallel(gate.repo, copy.policy) ? problem : undefined };
  });
}

/** A definition is frozen once it is committed, so a slip is best caught here. */
function requireFilled({ text, steps, verify, untestable }: NewFeature): void {
  const given = [['text', text], ...steps.map((step) => ['--step', step]), ['--untestable', untestable]];
  for (const [name, value] of given) {
    if (value !== undefined && isUnfilled(value))
      throw new GateError(`The ${name} "${clip(value, 60)}" is empty or a placeholder.`, 'write it out in full.');
  }
  if (verify?.trim() === '') throw new GateError('The verify command is empty.', 'give one, or leave out --verify.');
}

function splittable(gate: Gate, feature: Feature): Feature {
  if (!isPassing(feature) && !isRetired(feature)) return feature;
  const reopen = `, or first run: ${gate.command('reopen', handleOf(feature), '--reason', '<what broke>')}`;
  throw new GateError(
    `${describeFeature(feature)} is ${feature.state}, so it cannot be split.`,
    `leave out --part-of${isPassing(feature) ? reopen : '.'}`,
  );
}

function isSame(
  feature: Feature,
  { text, steps, verify, untestable }: NewFeature,
  parent: Feature | undefined,
): boolean {
  return (
    !isRetired(feature) &&
    feature.texts.includes(squeeze(text)) &&
    isDeepStrictEqual(
      [feature.criteria.join(' '), feature.verify, feature.untestable],
      [steps.map(squeeze).join(' '), verify?.trim(), untestable],
    ) &&
    (!parent || parent.dependencies.includes(feature.label))
  );
}

function listFor({ lists }: WorkingCopy, parent: Feature | undefined): FeatureList {
  const [list, other] = lists.filter(({ path }) => !parent || path === parent.list);
  if (list && !other) return list;
  throw new GateError('This project has several lists.', `choose one with --list, such as: --list ${list?.path}`);
}

/** What an emptied list held before, so that a new milestone keeps the old one's shape. */
async function formerFeatures(gate: Gate, copy: WorkingCopy, list: FeatureList): Promise<readonly Feature[]> {
  if (!(await findCommit(gate.repo, 'HEAD'))) return [];
  for (const commit of await commitsTouching(gate.repo, [list.path], 2)) {
    const features = await featuresAt(gate, { ...copy, lists: [list] }, commit);
    if (features.length > 0) return features;
  }
  return [];
}

/** Reads the edited list back before it is written, so that an unusual shape or a limit never damages the file. */
async function featureAfter(list: FeatureList, text: string, label: string, statuses: Statuses): Promise<Feature> {
  const edited = await readList(list.path, contentOf(Buffer.from(text)), statuses, list);
  if ('cause' in edited)
    throw new GateError(`With one more feature, ${list.path} ${edited.cause}.`, `${fixFor(edited)}.`);
  const feature = edited.features.find(({ id }) => id === label);
  if (feature && edited.features.length === list.features.length + 1) return feature;
  throw new GateError(
    `It is not clear where a new feature goes in ${list.path}.`,
    'add it by hand, beside the others.',
  );
}
