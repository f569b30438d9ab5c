// Writes the gate's records in the work tree: lists and waivers. It never touches the index.

import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Feature } from '../features/feature.ts';
import { pairFeatures } from '../features/pair.ts';
import type { FeatureList } from '../features/read.ts';
import type { Gate } from '../gate/history/context.ts';
import { WAIVER_FOLDER } from '../gate/policy/manifest.ts';
import type { Repository } from '../git/repository.ts';
import type { RuleName } from '../rules/index.ts';
import { GateError, messageOf } from '../support/errors.ts';
import { formatJson } from '../support/json.ts';
import { editJson, type JsonEdit } from '../support/json-edit.ts';
import { isUnfilled } from '../support/placeholders.ts';
import { clip, decode } from '../support/text.ts';
import { textOnDisk } from './disk.ts';
import { headState, type WorkingCopy } from './working-copy.ts';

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

/** The same feature in HEAD, paired as the judge pairs them. */
export async function committedVersion(
  gate: Gate,
  { features }: WorkingCopy,
  feature: Feature,
): Promise<Feature | undefined> {
  const { pairs } = pairFeatures(await gate.states.featuresIn(await headState(gate)), features);
  return pairs.find(({ after }) => after === feature)?.before;
}

export function realReason(reason: string): string {
  if (!isUnfilled(reason)) return reason.trim();
  throw new GateError(`The reason "${clip(reason, 60)}" is a placeholder.`, 'say in --reason why this is needed.');
}

/** Returns its path. A command that is run twice writes one waiver. */
export async function writeWaiver(gate: Gate, rule: RuleName, names: string[], reason: string): Promise<string> {
  const { repo } = gate;
  const text = formatJson({ rule, features: names.length > 0 ? names : undefined, reason });
  const folder = join(repo.root, WAIVER_FOLDER);
  const spent = await repo.trees.list((await headState(gate)).tree, WAIVER_FOLDER);
  const twin = (existsSync(folder) ? readdirSync(folder) : []).find(
    (name) => name.endsWith('.json') && !spent.has(name) && textOnDisk(repo, WAIVER_FOLDER + name) === text,
  );
  if (twin) return WAIVER_FOLDER + twin;
  // The random part keeps the waivers of two branches from ever sharing a name.
  const path = `${WAIVER_FOLDER}${today()}-${rule}-${randomBytes(6).toString('hex')}.json`;
  writeRecord(repo, path, text);
  return path;
}

export function today(): string {
  return new Date().toISOString().slice(0, 10);
}
