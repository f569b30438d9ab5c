import { definitionsFrozen } from './definitions-frozen.ts';
import { dependenciesFirst } from './dependencies-first.ts';
import { evidence } from './evidence.ts';
import { featuresKept } from './features-kept.ts';
import { gateIntact } from './gate-intact.ts';
import { handoffComplete } from './handoff-complete.ts';
import { handoffCurrent } from './handoff-current.ts';
import { handoffUpdated } from './handoff-updated.ts';
import { listValid } from './list-valid.ts';
import { messageCites } from './message-cites.ts';
import { noLeftovers } from './no-leftovers.ts';
import { oneFeature } from './one-feature.ts';
import { passesForward } from './passes-forward.ts';
import type { Level, Rule } from './rule.ts';
import { testsKept } from './tests-kept.ts';

interface Registration {
  level: Level;
  /** What holds when the rule finds nothing. */
  promise: string;
  /** Absent for the two rules that run commands. */
  rule?: Rule;
  /** Also applies to the commit that adds the first list. */
  onFirstList?: true;
  /** Also judges the net effect of a range. */
  onNetEffect?: true;
}

const registry = {
  'list-valid': {
    level: 'error',
    promise: 'The feature list is valid',
    rule: listValid,
    onFirstList: true,
    onNetEffect: true,
  },
  'features-kept': { level: 'error', promise: 'No feature is removed', rule: featuresKept, onNetEffect: true },
  'definitions-frozen': {
    level: 'error',
    promise: 'No feature is reworded',
    rule: definitionsFrozen,
    onNetEffect: true,
  },
  'passes-forward': {
    level: 'error',
    promise: 'Passing features stay passing',
    rule: passesForward,
    onNetEffect: true,
  },
  evidence: {
    level: 'error',
    promise: 'Passes come with evidence',
    rule: evidence,
    onFirstList: true,
    onNetEffect: true,
  },
  'dependencies-first': { level: 'error', promise: 'Dependencies pass first', rule: dependenciesFirst },
  'one-feature': { level: 'warning', promise: 'One feature at a time', rule: oneFeature },
  'handoff-updated': { level: 'error', promise: 'The handoff is updated with each pass', rule: handoffUpdated },
  'handoff-current': {
    level: 'error',
    promise: 'The handoff covers the range',
    rule: handoffCurrent,
    onNetEffect: true,
  },
  'handoff-complete': { level: 'error', promise: 'The handoff has its sections', rule: handoffComplete },
  'message-cites': { level: 'error', promise: 'Messages cite their features', rule: messageCites },
  'commands-green': { level: 'error', promise: 'The commands are green' },
  'feature-verified': { level: 'error', promise: 'Verify commands are green' },
  'gate-intact': {
    level: 'error',
    promise: 'The gate is not weakened',
    rule: gateIntact,
    onFirstList: true,
    onNetEffect: true,
  },
  'tests-kept': { level: 'warning', promise: 'No test is deleted or skipped', rule: testsKept, onFirstList: true },
  'no-leftovers': { level: 'warning', promise: 'No leftovers are committed', rule: noLeftovers, onFirstList: true },
} satisfies Record<string, Registration>;

export type RuleName = keyof typeof registry;
export const RULES: Record<RuleName, Registration> = registry;
export const RULE_NAMES = Object.keys(registry) as RuleName[];
