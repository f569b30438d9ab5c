// Finds the commit that broke a passing feature. Everything runs in the snapshot, so the work tree and HEAD stay as they are.

import type { Feature } from '../features/feature.ts';
import { describeFeature, isPassing } from '../features/feature.ts';
import { featureNamed } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import { withAncestors } from '../git/commit-graph.ts';
import type { Commit } from '../git/commits.ts';
import { listCommits, readCommit } from '../git/commits.ts';
import { commitsTouching } from '../git/file-history.ts';
import type { Health } from '../proof/health.ts';
import { checkUp } from '../proof/health.ts';
import { projectJobs, proofJobs, verifyJobs } from '../proof/jobs.ts';
import { openLab } from '../proof/lab.ts';
import { versionAt } from '../proof/work.ts';
import { GateError } from '../support/errors.ts';
import { headState, readWorkingCopy } from './working-copy.ts';

export type Bisection = { feature: Feature } & (
  | { outcome: 'works' }
  | {
      outcome: 'found';
      bad: Commit;
      /** Undefined where it failed from the commit that marked it as passing. */
      lastGood: Commit | undefined;
      /** Commits between the two at which its tests gave no result. One of them may be the real cause. */
      untold: Commit[];
      failed: string[];
      runs: number;
    }
);

export async function bisectFeature(gate: Gate, name: string): Promise<Bisection> {
  const { repo, states } = gate;
  const copy = await readWorkingCopy(gate);
  const named = featureNamed(copy.features, name);
  const { commit: passed, feature } = await lastPass(gate, named);
  const head = await readCommit(repo, 'HEAD');
  // A side branch that forked before the pass never had the feature, so only the merge that brought it in counts.
  const line = await listCommits(repo, ['--ancestry-path', head.sha], [passed.sha]);
  const { policy } = await states.at(head.sha);
  const lab = await openLab(
    gate,
    policy,
    copy.lists.map(({ path }) => path),
    { remember: false },
  );
  const features = await states.featuresIn(await states.at(head.sha));
  const current = (await versionAt(gate, head.sha, named, true)) ?? feature;
  // A feature that was reopened has lost its record, so the one that it passed with names its tests.
  const wanted = current.proof ? current : { ...current, proof: feature.proof };
  const all = features.map((other) => (other.list === wanted.list && other.key === wanted.key ? wanted : other));

  const suites = [...(await projectJobs(repo, policy, head.tree)), ...(wanted.verify ? [] : proofJobs(policy))];
  const atHead = await checkUp(lab, head, wanted, all, [...suites, ...verifyJobs(wanted)]);
  if (atHead.health === 'works') return { feature: named, outcome: 'works' };

  let runs = 1;
  const healthAt = async (commit: Commit): Promise<Health> => {
    if (commit.sha === head.sha) return 'broken';
    runs++;
    const { health } = await checkUp(lab, commit, wanted, all, atHead.jobs);
    // Where the tests are missing at HEAD, the commit that lost them is what is looked for.
    return health === 'unknown' && atHead.health === 'unknown' ? 'broken' : health;
  };
  const found = await search([passed, ...line], healthAt);
  if (!found.lastGood && atHead.health === 'unknown') {
    throw new GateError(
      `${describeFeature(named)} has no verify command and no test that gave a result, so no commit can be told good or bad.`,
      'write a test with its ID in the title, and run it on older commits with git bisect.',
    );
  }
  return { feature: named, outcome: 'found', ...found, failed: atHead.failed, runs };
}

const MOST_LIST_VERSIONS = 100_000;

/** The latest commit that marked the feature as passing, and the feature as it was there. */
async function lastPass(gate: Gate, named: Feature): Promise<{ commit: Commit; feature: Feature }> {
  const { repo } = gate;
  const paths = (await headState(gate)).lists.map(({ path }) => path);
  for (const sha of await commitsTouching(repo, paths, MOST_LIST_VERSIONS)) {
    const feature = await versionAt(gate, sha, named, true);
    if (!feature || !isPassing(feature)) continue;
    const [commit] = (await listCommits(repo, ['--max-count=1', sha])) as [Commit];
    const before = await Promise.all(commit.parents.map((parent) => versionAt(gate, parent, named, true)));
    if (!before.some((version) => version && isPassing(version))) return { commit, feature };
  }
  throw new GateError(
    `${describeFeature(named)} has never passed in a commit, so no commit broke it.`,
    `see what is next with ${gate.command('status')}`,
  );
}

/** `commits` has parents before children, and the last of them is broken. */
async function search(
  commits: readonly Commit[],
  healthAt: (commit: Commit) => Promise<Health>,
): Promise<{ bad: Commit; lastGood: Commit | undefined; untold: Commit[] }> {
  let bad = commits.at(-1) as Commit;
  let suspects = commits.slice(0, -1);
  const [good, untold] = [new Set<Commit>(), new Set<Commit>()];
  for (let open = suspects; open.length > 0; open = suspects.filter((commit) => !untold.has(commit))) {
    const middle = open[open.length >> 1] as Commit;
    const health = await healthAt(middle);
    const ancestors = withAncestors(commits, middle);
    if (health === 'unknown') untold.add(middle);
    else if (health === 'works') {
      for (const commit of ancestors) good.add(commit);
      suspects = suspects.filter((commit) => !ancestors.has(commit));
    } else {
      bad = middle;
      suspects = suspects.filter((commit) => ancestors.has(commit) && commit !== middle);
    }
  }
  const before = withAncestors(commits, bad);
  const parent = commits.find((commit) => commit.sha === bad.parents[0] && good.has(commit));
  return {
    bad,
    lastGood: parent ?? commits.findLast((commit) => good.has(commit) && before.has(commit)),
    untold: suspects,
  };
}
