// Sorts an audit by what a reader should see first. The text and the page both follow it.

import { citationOf, describeFeature, type Feature, isPassing } from '../features/feature.ts';
import { proofLevel } from '../features/proof-record.ts';
import type { Audit } from '../gate/checks/audit.ts';
import { type Finding, isBlocking } from '../gate/judge/verdict.ts';
import { RULE_NAMES, RULES, rulesWhere } from '../rules/index.ts';
import { groupBy, unique } from '../support/collections.ts';
import { clip, listSome, plural } from '../support/text.ts';
import { levelCounts } from './progress.ts';

type Run = [Finding, ...Finding[]];

/** A rule of this weight or more is about damage to the list or the gate. The others are about how work was done. */
const HARMFUL_WEIGHT = 75;
const MILESTONE_RULES = rulesWhere(({ breaksAtMilestone }) => breaksAtMilestone);
const ORDER = RULE_NAMES.toSorted((left, right) => RULES[right].harm.weight - RULES[left].harm.weight);

export interface Outline {
  harm: Finding[];
  others: Finding[];
  /** A history from before the gate has thousands of these, which would bury the rest. */
  uncited: Finding[];
  /** The findings that only say that a finished list was replaced. */
  ofMilestones: Finding[];
}

export function outlineOf({ findings, milestones }: Audit): Outline {
  const ends = new Set<string | null>(milestones.map(({ commit }) => commit));
  const groups = groupBy(findings, ({ rule, commit }): keyof Outline => {
    if (ends.has(commit) && MILESTONE_RULES.includes(rule)) return 'ofMilestones';
    if (RULES[rule].readsMessage) return 'uncited';
    return RULES[rule].harm.weight >= HARMFUL_WEIGHT ? 'harm' : 'others';
  });
  return { harm: [], others: [], uncited: [], ofMilestones: [], ...Object.fromEntries(groups) };
}

export function harmOf({ rule, waiver }: Finding): string {
  return `${RULES[rule].harm.label}${waiver ? ', waived' : ''}`;
}

export function commitsOf(findings: readonly Finding[]): string[] {
  return unique(findings.map(({ commit }) => commit ?? ''));
}

function rankOf(finding: Finding): number {
  return ORDER.indexOf(finding.rule) + (isBlocking(finding) ? 0 : ORDER.length) + (finding.waiver ? ORDER.length : 0);
}

/** One run for each rule, the worst first. Waived findings are a run of their own. */
export function runsByHarm(findings: readonly Finding[]): Run[] {
  return [...groupBy(findings, rankOf)].sort(([left], [right]) => left - right).map(([, run]) => run);
}

/** By each commit's worst rule, then by how often it broke it. */
export function commitsByHarm(findings: readonly Finding[]): { commit: string; runs: Run[] }[] {
  return [...groupBy(findings, (finding) => finding.commit ?? '')]
    .map(([commit, inCommit]) => {
      const runs = runsByHarm(inCommit);
      const [worst = inCommit] = runs;
      return { commit, runs, rank: rankOf(worst[0]), count: worst.length };
    })
    .sort((left, right) => left.rank - right.rank || right.count - left.count);
}

export function uncitedLine(uncited: readonly Finding[]): string {
  const commits = commitsOf(uncited).map((commit) => commit.slice(0, 7));
  return `${plural(commits.length, 'commit')} ${commits.length === 1 ? 'lacks' : 'lack'} a citation, the latest ${commits.at(-1)}`;
}

/** In local time, as `--since` is read. */
export function dateOf(time: number, withClock = false): string {
  const offset = new Date(time * 1000).getTimezoneOffset() * 60;
  return (
    new Date((time - offset) * 1000)
      .toJSON()
      ?.slice(0, withClock ? 16 : 10)
      .replace('T', ' ') ?? ''
  );
}

/** "12 commits since 2026-01-31 00:00 (and 3 with no list, passed over)" */
export function scopeOf({ commitsChecked, passedOver, since }: Audit): string {
  const period = since === undefined ? '' : ` since ${dateOf(since, true)}`;
  return `${plural(commitsChecked, 'commit')}${period}${passedOver > 0 ? ` (and ${passedOver} with no list, passed over)` : ''}`;
}

/** What the counts at the tip do not show: a list that is gone, earlier milestones, and the passes of a period. */
export function progressNotes({ gone, milestones, newlyPassing, since }: Audit): string[] {
  const passes =
    newlyPassing.length > 0
      ? `In these commits ${plural(newlyPassing.length, 'feature')} passed, recorded as ${levelCounts(newlyPassing)}.`
      : 'No feature passed in these commits.';
  return [
    ...(gone ? [`The list has been empty or gone since ${gone.commit.slice(0, 7)}. These are its last counts.`] : []),
    ...(since !== undefined || milestones.length > 0 ? [passes] : []),
  ];
}

/** Accounts for the findings that the tally counts but that are shown as milestones. */
export function milestoneShare({ ofMilestones }: Outline): string {
  return ofMilestones.length > 0 ? ` (${ofMilestones.length} are for finished lists that were put aside)` : '';
}

export interface Concern {
  kind: 'Unreadable' | 'Blocked' | 'Broke' | 'Only claimed' | 'Built earlier';
  text: string;
}

/** What the tip's list leaves for a person to settle, the most pressing first. */
export function concernsOf({ features, broken, unreadable }: Audit): Concern[] {
  const passing = features.filter(isPassing);
  const together = (kind: Concern['kind'], alike: readonly Feature[], meaning: string): Concern[] => {
    const labels = listSome(
      alike.map((feature) => clip(citationOf(feature), 30)),
      8,
    );
    return alike.length > 0 ? [{ kind, text: `${plural(alike.length, 'feature')} ${meaning}: ${labels}` }] : [];
  };
  return [
    ...unreadable.map(
      (list): Concern => ({
        kind: 'Unreadable',
        text: `${list} cannot be read, so its last readable version is shown`,
      }),
    ),
    ...features
      .filter(({ state }) => state === 'blocked')
      .map(
        (feature): Concern => ({
          kind: 'Blocked',
          text: `${describeFeature(feature)}: ${clip(feature.blockedReason ?? 'the list gives no reason', 300)}`,
        }),
      ),
    ...broken.map(
      ({ feature, commit }): Concern => ({
        kind: 'Broke',
        text: `${describeFeature(feature)} passed until ${commit.slice(0, 7)}`,
      }),
    ),
    ...together(
      'Only claimed',
      passing.filter((feature) => proofLevel(feature) === 'claimed'),
      'with no recorded proof',
    ),
    ...together(
      'Built earlier',
      passing.filter(({ proof }) => proof?.builtEarlier),
      'credited to earlier work',
    ),
  ];
}

/** At most `most` of each kind, and a count of the rest. */
export function someConcerns(concerns: readonly Concern[], most: number): Concern[] {
  return [...groupBy(concerns, ({ kind }) => kind)].flatMap(([kind, alike]) =>
    alike.length > most + 1 ? [...alike.slice(0, most), { kind, text: `${alike.length - most} more` }] : alike,
  );
}
