import { commandFindings } from './command-findings.ts';
import type { Rule } from './rule.ts';

export const featureVerified: Rule = {
  level: 'error',
  promise: 'Verify commands are green',
  harm: { label: 'failed verify commands', weight: 65 },
  namesFeatures: true,
  checkRuns: ({ commands }) => commands.filter(({ feature }) => feature).flatMap(commandFindings),
};
