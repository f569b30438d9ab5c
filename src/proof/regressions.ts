// Says which passing features a failed test belongs to.
import type { Feature } from '../features/feature.ts';
import { isPassing } from '../features/feature.ts';
import type { Regression } from '../rules/runs.ts';
import { unique } from '../support/collections.ts';
import type { JobResult } from './jobs.ts';
import { isGreen, testsOf } from './jobs.ts';
import { testsByFeature } from './named-tests.ts';
import { hasFailed, nameOfTest, recordedTests, resultFinder } from './test-names.ts';

/** The passing features whose recorded tests, or whose tests by name, fail or no longer load. */
export function brokenFeatures(features: readonly Feature[], forward: readonly JobResult[]): Regression[] {
  const all = testsOf(forward);
  const unloaded = new Set(
    forward.filter((job) => !isGreen(job)).flatMap(({ reports }) => reports.flatMap((report) => report.unloaded)),
  );
  if (!all.some(hasFailed) && unloaded.size === 0) return [];
  const [named, find] = [testsByFeature(features, all.filter(hasFailed)), resultFinder(all)];
  const failedInGreen = new Set(testsOf(forward.filter(isGreen)).filter(hasFailed));
  return features.filter(isPassing).flatMap((feature) => {
    const recorded = recordedTests(feature).flatMap(find).filter(hasFailed);
    const unrun = recordedTests(feature).filter(
      (test) => test.file && unloaded.has(test.file) && find(test).length === 0,
    );
    const tests = unique([
      ...[...recorded, ...(named.get(feature) ?? [])].map(nameOfTest),
      ...unrun.map(({ name }) => name),
    ]);
    return tests.length > 0 ? [{ feature, tests, isUnnoticed: recorded.some((test) => failedInGreen.has(test)) }] : [];
  });
}
