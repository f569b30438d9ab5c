// Moves the notes of merged branches into the main handoff.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Gate } from '../gate/history/context.ts';
import { branchTips, readBranches } from '../git/branches.ts';
import { findCommit, treeOf } from '../git/commits.ts';
import type { Repository } from '../git/repository.ts';
import { branchOfNote } from '../handoff/find.ts';
import { withNote } from '../handoff/fold.ts';
import { GateError } from '../support/errors.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import { editableText, handoffsOnDisk } from './handoff.ts';
import { writeRecord } from './records.ts';
import { readWorkingCopy } from './working-copy.ts';

export interface Folding {
  file: string;
  folded: string[];
  /** The notes of branches that are not merged yet. */
  left: string[];
}

/** A note is merged if the default branch has it, and its own branch has not written more in it since. */
async function mergedAmong(repo: Repository, notes: readonly string[]): Promise<string[]> {
  const head = await findCommit(repo, 'HEAD');
  if (!head) return [];
  const [{ current, defaults }, tips, unmerged] = await Promise.all([
    readBranches(repo),
    branchTips(repo),
    branchTips(repo, '--no-merged=HEAD'),
  ]);
  const trunks = tips.filter(({ name }) => defaults.includes(name));
  const merged: string[] = [];
  for (const note of notes) {
    const versionsAt = (some: readonly { sha: string }[]): Promise<(string | undefined)[]> =>
      Promise.all(some.map(async ({ sha }) => repo.trees.oidOf(await treeOf(repo, sha), note)));
    const [here] = await versionsAt([head]);
    const branch = branchOfNote(note);
    // A squashed branch never becomes an ancestor, so its note is compared instead.
    const isFinal = (await versionsAt(unmerged.filter(({ name }) => name === branch))).every((oid) => oid === here);
    const isOnTrunk = trunks.length === 0 ? branch !== current : (await versionsAt(trunks)).includes(here);
    if (here && isFinal && isOnTrunk) merged.push(note);
  }
  return merged;
}

export async function foldNotes(gate: Gate): Promise<Folding> {
  const { repo } = gate;
  const copy = await readWorkingCopy(gate);
  if (!copy.policy.config?.handoff?.perBranch) {
    throw new GateError(
      'Branches keep no notes of their own here, so there is nothing to fold.',
      `to give each branch one, set "handoff": { "perBranch": true } in ${CONFIG_FILE}.`,
    );
  }
  const { shared, notes } = await handoffsOnDisk(repo, copy);
  const folded = await mergedAmong(repo, notes);
  if (folded.length > 0) {
    const text = folded.reduce(
      (sum, note) => withNote(sum, editableText(repo, note), branchOfNote(note)),
      editableText(repo, shared),
    );
    // The handoff is written first, so that an interruption can only leave a note too many.
    writeRecord(repo, shared, text);
    for (const note of folded) rmSync(join(repo.root, note));
  }
  return { file: shared, folded, left: notes.filter((note) => !folded.includes(note)) };
}
