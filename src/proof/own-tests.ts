// Which of the tests that ran are one feature's.

import type { Feature } from '../features/feature.ts';
import { isPassing } from '../features/feature.ts';
import type { ClaimedPass } from './claims.ts';
import type { Lab, ProofTree } from './lab.ts';
import { testsByFeature } from './named-tests.ts';
import type { TestResult } from './reports/report.ts';
import { recordedTests, resultFinder } from './test-names.ts';
import type { Work } from './work.ts';
import { testsChangedBy } from './written-tests.ts';

export interface OwnTests {
  /** They name it; or its verify command ran them; or its work added or changed them. */
  by: 'name' | 'verify' | 'work';
  tests: readonly TestResult[];
  /** Those of them that are another feature's too. They have to pass, but show nothing about this one. */
  borrowed: ReadonlySet<TestResult>;
}

/** `work` is undefined for a feature that was built earlier. */
export async function ownTests(
  lab: Lab,
  site: ProofTree,
  { feature, isNew, earlier }: ClaimedPass,
  ran: readonly TestResult[],
  work: Work | undefined,
): Promise<OwnTests> {
  const byName = testsByFeature(site.features, ran);
  const named = byName.get(feature);
  const none = new Set<TestResult>();
  if (named) return { by: 'name', tests: named, borrowed: none };

  const others = site.features.filter((other) => other !== feature);
  const recordedBy = (some: readonly Feature[]): TestResult[] =>
    some.filter(isPassing).flatMap(recordedTests).flatMap(resultFinder(ran));
  const namedBy = (some: readonly Feature[]): TestResult[] => some.flatMap((other) => byName.get(other) ?? []);
  if (!work) {
    // With no source every test fails, so a command that also runs other features' tests singles out none for this one.
    // Features that were built earlier may share their tests, as none has a better right to them.
    const isMixed = [...recordedBy(others.filter(({ proof }) => !proof?.builtEarlier)), ...namedBy(others)].length > 0;
    return { by: 'verify', tests: feature.verify ? ran : [], borrowed: isMixed ? new Set(ran) : none };
  }
  const recorded = recordedBy(others);
  if (feature.verify) return { by: 'verify', tests: ran, borrowed: new Set([...recorded, ...namedBy(others)]) };

  // For a feature that passed long ago, today's change is its work only where it renames a recorded test.
  const homes = new Set(recordedTests({ ...feature, proof: earlier }).map(({ file }) => file));
  const changes = [...work.committed, ...work.own.filter(({ path }) => isNew || homes.has(path))];
  const files = await lab.filesOf(site.tree);
  const changed = await testsChangedBy(lab.gate.repo, changes, ran, (path) => files.has(path));
  // New work often adds its tests to the suite of a finished feature. Those of an open one are still to be claimed.
  const taken = new Set([...recorded, ...namedBy(others.filter((other) => !isPassing(other)))]);
  return { by: 'work', tests: changed.filter((test) => !taken.has(test)), borrowed: none };
}
