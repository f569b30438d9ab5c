// Judges what a push would add to a remote.

import { branchTips } from '../../git/branches.ts';
import { findCommit, listCommits } from '../../git/commits.ts';
import { remoteTips, remoteTrunk } from '../../git/revisions.ts';
import type { Gate } from '../history/context.ts';
import { hasGate, someHasGate } from '../intact/presence.ts';
import type { Verdict } from '../judge/verdict.ts';
import { judgeRange, type Range } from './range.ts';

/** `updates` is what git gives pre-push: `<local ref> <local oid> <remote ref> <remote oid>` for each ref. */
export async function judgePush(gate: Gate, remote: string, updates: string): Promise<Verdict[]> {
  const { repo } = gate;
  const known = await remoteTips(repo, remote);
  const verdicts: Verdict[] = [];
  // Old tags share their history, which is then looked through once.
  const old: string[] = [];
  for (const [, local = '', ref = '', replaced = ''] of updates.matchAll(/ ([0-9a-f]+) (\S+) ([0-9a-f]+)\r?$/gm)) {
    // A deletion, or a tag of something else, has no commit. Notes and the like are no project history.
    const head = /^refs\/(?:heads|tags|for)\//.test(ref) ? await findCommit(repo, local) : undefined;
    if (!head) continue;
    const before = ref.startsWith('refs/heads/') ? (await findCommit(repo, replaced))?.sha : undefined;
    const range = { head: head.sha, known: before ? [before, ...known] : [...known], before };
    if (await predatesGate(gate, range, old)) {
      old.push(head.sha);
      continue;
    }
    // While the trunk itself lacks the gate, what it holds is the project's past, and no branch answers for it.
    const knownOnlyUnderGate = await someHasGate(repo, await remoteTrunk(repo, remote));
    const options = { presence: 'invoked', midShift: true, mayLackList: true, knownOnlyUnderGate } as const;
    verdicts.push((await judgeRange(gate, range, options)).verdict);
  }
  return verdicts;
}

/**
 * True for a branch or tag from before the gate was committed. One that deletes the gate is not, as the gate is then
 * in one of its commits, in what they start from, or in the tip that the push replaces.
 */
async function predatesGate({ repo }: Gate, { head, known, before }: Range, old: readonly string[]): Promise<boolean> {
  if (await hasGate(repo, head)) return false;
  const parents = (await listCommits(repo, [head], [...known, ...old])).flatMap((commit) => commit.parents);
  if (await someHasGate(repo, before ? [before, ...parents] : parents)) return false;
  // A gate that lives only in this clone's hooks has no first commit, so nothing comes before it.
  if (old.length > 0) return true;
  const newestFirst = await branchTips(repo, '--sort=-committerdate');
  return someHasGate(
    repo,
    newestFirst.map(({ sha }) => sha),
  );
}
