// Judges what a push would add to a remote.
import { findCommit } from '../../git/commits.ts';
import { remoteTips } from '../../git/revisions.ts';
import type { Gate } from '../history/context.ts';
import type { Verdict } from '../judge/verdict.ts';
import { judgeRange } from './range.ts';

/** `updates` is what git gives pre-push: `<local ref> <local oid> <remote ref> <remote oid>` for each ref. */
export async function judgePush(gate: Gate, remote: string, updates: string): Promise<Verdict[]> {
  const { repo } = gate;
  const known = await remoteTips(repo, remote);
  const verdicts: Verdict[] = [];
  for (const [, local = '', ref = '', replaced = ''] of updates.matchAll(/ ([0-9a-f]+) (\S+) ([0-9a-f]+)\r?$/gm)) {
    // A deletion, or a tag of something else, has no commit. Notes and the like are no project history.
    const head = /^refs\/(?:heads|tags|for)\//.test(ref) ? await findCommit(repo, local) : undefined;
    if (!head) continue;
    const before = ref.startsWith('refs/heads/') ? (await findCommit(repo, replaced))?.sha : undefined;
    const range = { head: head.sha, known: before ? [before, ...known] : [...known], before };
    verdicts.push((await judgeRange(gate, range, { presence: 'invoked', midShift: true, mayLackList: true })).verdict);
  }
  return verdicts;
}
