import { fieldOf } from '../features/aspects.ts';
import { describeFeature, handleOf } from '../features/feature.ts';
import { clip, listSome } from '../support/text.ts';
import { commandFindings } from './command-findings.ts';
import { gapFinding, regressionAdvice, someTests } from './proof-advice.ts';
import type { FindingDraft, Rule } from './rule.ts';
import type { CommandRun, Runs } from './runs.ts';

/** Most runners exit with 0 when no test ran, so a green command is not enough. */
function withoutPassingTest({ tests }: CommandRun): string | undefined {
  if (!tests) return undefined;
  const runner = listSome(tests.runners);
  if (!tests.complete) return `started ${runner}, whose report is missing or cut short`;
  return tests.passed > 0
    ? undefined
    : `started ${runner}, and no test passed (${tests.skipped} skipped, ${tests.failed} failed)`;
}

function inVerifyCommands({ commands, newlyPassing, hints }: Runs): FindingDraft[] {
  return commands.flatMap((command) => {
    const { feature, run, outcome } = command;
    if (!feature) return [];
    const wayOut = newlyPassing.some(({ key }) => key === feature.key)
      ? `If the command itself is wrong, hand the feature to a person:\n${hints.gate('block', handleOf(feature), '--reason', '<why>')}`
      : regressionAdvice(feature, hints);
    const lack = outcome.status === 'failed' ? undefined : withoutPassingTest(command);
    if (!lack)
      return commandFindings(command).map((draft) =>
        draft.advisory ? draft : { ...draft, fix: `${draft.fix}\n${wayOut}` },
      );
    return {
      feature,
      at: fieldOf(feature, 'verify command'),
      message: `The verify command of ${describeFeature(feature)} (${clip(run, 120)}) ${lack}.`,
      fix: `write a test that this command finds, and let it run: one that is skipped, todo or expected to fail counts for nothing.\n${wayOut}`,
    };
  });
}

/** A verify command may be green thanks to other features' tests, or on a later commit than the pass. */
function inOwnTests({ sightings, hints }: Runs): FindingDraft[] {
  return sightings.flatMap((sighting) => {
    const { feature, gap } = sighting;
    if (!feature.verify || !gap || !['none-passes', 'tests-fail', 'verify-fails'].includes(gap.kind)) return [];
    return gapFinding(sighting, gap, hints, 'is not verified');
  });
}

function inPassingFeatures({ regressions, hints }: Runs): FindingDraft[] {
  return regressions.map(({ feature, tests, isUnnoticed }) => ({
    feature,
    message: `${describeFeature(feature)} is marked as passing, but fails ${someTests(tests)}.`,
    fix: `make it work again.\n${regressionAdvice(feature, hints)}`,
    // The failed command has its own finding. This one only says which feature it is about.
    advisory: isUnnoticed ? undefined : true,
  }));
}

export const featureVerified: Rule = {
  level: 'error',
  promise: 'Verify commands are green',
  harm: { label: 'failed verify commands', weight: 65 },
  namesFeatures: true,
  showsBreakage: true,
  checkRuns: (runs) => {
    const own = inVerifyCommands(runs);
    const reported = new Set(own.filter(({ advisory }) => !advisory).map(({ feature }) => feature?.key));
    return [
      ...own,
      ...[...inOwnTests(runs), ...inPassingFeatures(runs)].filter(({ feature }) => !reported.has(feature?.key)),
    ];
  },
};
