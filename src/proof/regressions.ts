// Says which passing features a failed test belongs to.
import type { Feature } from '../features/feature.ts';
import { isPassing } from '../features/feature.ts';
import type { Regression } from '../rules/runs.ts';
import { unique } from '../support/collections.ts';
import type { JobResult } from './jobs.ts';
import { isGreen, testsOf } from './jobs.ts';
import { testsByFeature } from './named-tests.ts';
import { hasFailed, nameOfTest, recordedTests, resultFinder } from './test-names.ts';

/** The passing features whose recorded tests, or whose tests by name, fail. */
export function brokenFeatures(features: readonly Feature[], forward: readonly JobResult[]): Regression[] {
  const all = testsOf(forward);
  if (!all.some(hasFailed)) return [];
  const [named, find] = [testsByFeature(features, all.filter(hasFailed)), resultFinder(all)];
  const failedInGreen = new Set(testsOf(forward.filter(isGreen)).filter(hasFailed));
  return features.filter(isPassing).flatMap((feature) => {
    const recorded = recordedTests(feature).flatMap(find).filter(hasFailed);
    const tests = unique([...recorded, ...(named.get(feature) ?? [])].map(nameOfTest));
    return tests.length > 0 ? [{ feature, tests, isUnnoticed: recorded.some((test) => failedInGreen.has(test)) }] : [];
  });
}
