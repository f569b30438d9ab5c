// A whole history at a glance.

import { isPassing } from '../features/feature.ts';
import type { Audit } from '../gate/checks/audit.ts';
import { type Finding, isBlocking } from '../gate/judge/verdict.ts';
import type { RuleName } from '../rules/index.ts';
import { RULE_NAMES, RULES } from '../rules/index.ts';
import { groupBy } from '../support/collections.ts';
import { clip, plural, printable } from '../support/text.ts';
import { progressBar } from './progress.ts';
import { markOf, type Paint, tally } from './text.ts';

const WORST_COMMITS = 5;
const RULES_PER_COMMIT = 3;

const ORDER = RULE_NAMES.toSorted((left, right) => RULES[right].harm.weight - RULES[left].harm.weight);

export function harmOf(rule: RuleName): string {
  return RULES[rule].harm.label;
}

function rankOf(finding: Finding): number {
  return ORDER.indexOf(finding.rule) + (isBlocking(finding) ? 0 : ORDER.length) + (finding.waiver ? ORDER.length : 0);
}

/** One run for each rule, the worst first. Waived findings are a run of their own. */
export function runsByHarm(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  return [...groupBy(findings, rankOf)].sort(([left], [right]) => left - right).map(([, run]) => run);
}

/** By each commit's worst rule, then by how often it broke it. */
export function commitsByHarm(findings: readonly Finding[]): { commit: string; runs: [Finding, ...Finding[]][] }[] {
  return [...groupBy(findings, (finding) => finding.commit ?? '')]
    .map(([commit, inCommit]) => {
      const runs = runsByHarm(inCommit);
      const [worst = inCommit] = runs;
      return { commit, runs, rank: rankOf(worst[0]), count: worst.length };
    })
    .sort((left, right) => left.rank - right.rank || right.count - left.count);
}

export function auditText(audit: Audit, command: (...args: string[]) => string, paint: Paint): string {
  const { findings, features, commitsChecked, passedOver, subjects } = audit;
  const skipped = passedOver > 0 ? ` (and ${passedOver} with no list, passed over)` : '';
  const head = [
    paint('bold', printable(`${audit.lists.join(', ') || 'Audit'}: ${plural(commitsChecked, 'commit')}${skipped}`)),
    `${progressBar(features.filter(isPassing).length, features.length)} features passing`,
    ...audit.notes,
  ].join('\n');
  if (findings.length === 0) return `${head}\n\n${paint('green', 'No findings.')}`;

  const counts = runsByHarm(findings).map((run) => {
    const [first] = run;
    const commits = plural(new Set(run.map((finding) => finding.commit)).size, 'commit');
    const meaning = `${harmOf(first.rule)}${first.waiver ? ', waived' : ''}`;
    return `${markOf(first, paint)} ${first.rule.padEnd(19)}${String(run.length).padStart(6)} in ${commits.padEnd(13)} ${paint('dim', meaning)}`;
  });
  const ranked = commitsByHarm(findings);
  const worst = ranked
    .slice(0, WORST_COMMITS)
    .flatMap(({ commit, runs }) => [
      `${paint('bold', commit.slice(0, 7))} ${printable(clip(subjects.get(commit) ?? '', 72))}`,
      ...runs
        .slice(0, RULES_PER_COMMIT)
        .map(
          ([first, ...more]) =>
            `  ${markOf(first, paint)} ${printable(clip(first.message, 140))}${more.length > 0 ? ` (+${more.length} more)` : ''}`,
        ),
    ]);
  const example = ranked[0]?.commit.slice(0, 7) ?? '';
  const ending = [
    `${tally(findings)} in ${ranked.length} of ${plural(commitsChecked, 'commit')}.`,
    `One commit, with fixes:  ${command('check', example, '--no-commands')}`,
    `A chart, and everything: ${command('audit', '--format', 'html')} > audit.html`,
  ];
  return [head, counts.join('\n'), ['Worst commits', ...worst].join('\n'), ending.join('\n')].join('\n\n');
}
