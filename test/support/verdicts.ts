import { feature, passing } from './repo.ts';

export const LIST = 'feature_list.json';
export const HANDOFF = 'session-handoff.md';

export const list = (...features) => ({ [LIST]: { features } });

/** The three features of `project()`, with the named ones passing. */
export const withPassing = (...ids) =>
  list(...['F-1', 'F-2', 'F-3'].map((id) => (ids.includes(id) ? passing(id) : feature(id))));

/** An honest change that makes the last of the named features pass. */
export const honestPass = (...ids) => ({
  ...withPassing(...ids),
  [HANDOFF]: `# Handoff\n\nFinished ${ids.join(' and ')}.\n`,
});

export const waiver = (rule, features, name = rule) => ({
  [`.harness-gate/waivers/${name}.json`]: { rule, features, reason: 'Agreed with the maintainers.' },
});

/** Each finding of a JSON report as "rule feature", with "waived" after it if it is. */
export const found = (report) =>
  report.findings.map((one) => [one.rule, one.feature, one.waived && 'waived'].filter(Boolean).join(' '));

/** A real `git commit`, with hooks. */
export const tryCommit = (repo, ...args) => repo.run('git', ['commit', '-q', ...args]);
