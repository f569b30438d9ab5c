// The registry. Findings are reported in this order.

import { commandsGreen } from './commands-green.ts';
import { definitionsFrozen } from './definitions-frozen.ts';
import { dependenciesFirst } from './dependencies-first.ts';
import { evidence } from './evidence.ts';
import { failsFirst } from './fails-first.ts';
import { featureVerified } from './feature-verified.ts';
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
import { proofKept } from './proof-kept.ts';
import { proofRequired } from './proof-required.ts';
import type { Rule } from './rule.ts';
import { testsKept } from './tests-kept.ts';

const registry = {
  'list-valid': listValid,
  'features-kept': featuresKept,
  'definitions-frozen': definitionsFrozen,
  'passes-forward': passesForward,
  evidence,
  'dependencies-first': dependenciesFirst,
  'one-feature': oneFeature,
  'handoff-updated': handoffUpdated,
  'handoff-current': handoffCurrent,
  'handoff-complete': handoffComplete,
  'message-cites': messageCites,
  'commands-green': commandsGreen,
  'feature-verified': featureVerified,
  'fails-first': failsFirst,
  'proof-required': proofRequired,
  'proof-kept': proofKept,
  'gate-intact': gateIntact,
  'tests-kept': testsKept,
  'no-leftovers': noLeftovers,
};

export type RuleName = keyof typeof registry;

export const RULES: Record<RuleName, Rule> = registry;
export const RULE_NAMES = Object.keys(registry) as RuleName[];

export function rulesWhere(test: (rule: Rule) => unknown): RuleName[] {
  return RULE_NAMES.filter((name) => test(RULES[name]));
}

/** The rules that judge one commit, and those that judge the net effect of a range. */
export const COMMIT_RULES = rulesWhere(({ check, judges }) => check && judges !== 'ranges');
export const RANGE_RULES = rulesWhere(({ judges }) => judges === 'ranges' || judges === 'both');
