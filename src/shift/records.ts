import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Feature } from '../features/feature.ts';
import type { FeatureList } from '../features/read.ts';
import type { Repository } from '../git/repository.ts';
import { GateError, messageOf } from '../support/errors.ts';
import { editJson, type JsonEdit } from '../support/json-edit.ts';
import { decode } from '../support/text.ts';
import type { WorkingCopy } from './working-copy.ts';

/** Atomic, and an existing file keeps its mode. */
export function writeRecord({ root }: Repository, path: string, content: string | Buffer): void {
  const file = join(root, path);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, content);
  } catch (error) {
    throw new GateError(`${path} could not be written: ${messageOf(error)}`, 'make its folder writable and try again.');
  }
}

/** The file's text with only those bytes changed that the edits name. Like the two below, it is for use in `editLists`. */
export function editedList(repo: Repository, list: FeatureList, edits: readonly JsonEdit[]): string {
  const bytes = readFileSync(join(repo.root, list.path));
  if (decode(bytes) !== list.text)
    throw new GateError(`Something else is editing ${list.path}.`, 'run the command again.');
  // Unlike `decode`, toString keeps a BOM.
  return editJson(bytes.toString(), edits);
}

/** Writes each list once, however many of its features change. */
export function editFeatures(
  repo: Repository,
  { lists }: WorkingCopy,
  features: readonly Feature[],
  editsFor: (list: FeatureList, feature: Feature) => JsonEdit[],
): void {
  const planned = lists.map((list) => ({
    list,
    edits: features.filter((feature) => feature.list === list.path).flatMap((feature) => editsFor(list, feature)),
  }));
  for (const { list, edits } of planned)
    if (edits.length > 0) writeRecord(repo, list.path, editedList(repo, list, edits));
}

export function editFeature(
  repo: Repository,
  copy: WorkingCopy,
  feature: Feature,
  editsIn: (list: FeatureList) => JsonEdit[],
): void {
  editFeatures(repo, copy, [feature], editsIn);
}
