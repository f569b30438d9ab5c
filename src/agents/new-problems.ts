import { withGate } from '../gate/history/context.ts';
import { ownCommits } from './own-commits.ts';
import { reviewCommits } from './review.ts';
import { currentVisit, saveVisit } from './visits.ts';
import { headLogStamp, type WorkTree } from './work-trees.ts';

/** Judges the agent's commits in a work tree, and returns what it has not been told yet. */
export function untoldProblems(tree: WorkTree, session: string): Promise<string[]> {
  // Taken first, so that a commit which is made meanwhile is judged next time.
  const judgedAt = headLogStamp(tree);
  return withGate({ cwd: tree.root }, async (gate) => {
    const visit = await currentVisit(gate.repo, session);
    const problems = await reviewCommits(gate, await ownCommits(gate.repo, visit));
    await saveVisit(gate.repo, session, { ...visit, judgedAt, reported: problems.map(({ key }) => key) });
    return problems.filter(({ key }) => !visit.reported.includes(key)).map(({ text }) => text);
  });
}
