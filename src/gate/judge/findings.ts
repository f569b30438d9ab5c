// Turns the rules' drafts into findings: levels, waivers and lines are applied here and nowhere else.

import type { FeatureDiff } from '../../features/diff.ts';
import { type Feature, titleOf } from '../../features/feature.ts';
import type { Pair } from '../../features/pair.ts';
import type { FeatureList } from '../../features/read.ts';
import type { Commit } from '../../git/commits.ts';
import type { RuleName } from '../../rules/index.ts';
import type { FindingDraft } from '../../rules/rule.ts';
import { groupBy, isDefined } from '../../support/collections.ts';
import type { Transition } from '../history/transition.ts';
import { levelOf, type Policy } from '../policy/policy.ts';
import type { Waiver } from '../policy/waivers.ts';
import { waiverFor } from '../policy/waivers.ts';
import type { Finding, Verdict } from './verdict.ts';

/** What it takes to rate the findings of one change. */
export interface Basis {
  policy: Policy;
  waivers: readonly Waiver[];
  commit: string | null;
  /** The lists to look up lines in. None where the report shows no lines. */
  lists: readonly FeatureList[];
  /** The features that the change edited. A waiver may name one as it was before. */
  changed: readonly Pair[];
}

export type RuleDraft = FindingDraft & { rule: RuleName };

/** True if a finding of this rule that names no feature would refuse the change. */
export function refuses({ policy, waivers }: Pick<Basis, 'policy' | 'waivers'>, rule: RuleName): boolean {
  return levelOf(policy, rule) === 'error' && !waiverFor(waivers, rule);
}

export async function toFindings(
  drafts: readonly RuleDraft[],
  { policy, waivers, commit, lists, changed }: Basis,
): Promise<Finding[]> {
  if (drafts.length === 0) return [];
  const lines = await linesIn(lists, drafts);
  const earlier = new Map<Feature | undefined, Feature>(
    waivers.length > 0 ? changed.map((pair) => [pair.after, pair.before]) : [],
  );
  return drafts.map((draft) => {
    const { rule, feature, message, fix, output, summary, advisory } = draft;
    return {
      rule,
      level: advisory || levelOf(policy, rule) === 'warning' ? 'warning' : 'error',
      waiver: advisory ? undefined : waiverFor(waivers, rule, [feature, earlier.get(feature)].filter(isDefined)),
      commit,
      feature: feature?.label ?? null,
      featureText: feature && feature.id === undefined ? titleOf(feature) : undefined,
      file: draft.file ?? feature?.list ?? null,
      line: draft.line ?? lines.get(draft) ?? null,
      message,
      fix,
      output,
      summary,
    };
  });
}

async function linesIn(
  lists: readonly FeatureList[],
  drafts: readonly RuleDraft[],
): Promise<Map<RuleDraft, number | undefined>> {
  const placed = drafts.filter(({ feature, at, gone, line }) => (feature || at) && !gone && !line);
  const byList = groupBy(placed, ({ feature, file }) => feature?.list ?? file);
  const lines = new Map<RuleDraft, number | undefined>();
  for (const list of lists) {
    const inList = byList.get(list.path);
    if (!inList) continue;
    const paths = inList.map(({ feature, at = [] }) => [...(feature?.at ?? []), ...at]);
    const numbers = (await import('../../support/json-source.ts')).linesOf(list.text, paths);
    for (const [index, draft] of inList.entries()) lines.set(draft, numbers[index]);
  }
  return lines;
}

/** A verdict on what a change did, with what it takes to add the findings of its commands. */
export interface Judged {
  verdict: Verdict;
  basis: Basis;
  /** Undefined for the work tree, which is no change. */
  origin?: Origin;
}

/** The change that a verdict is on, for the proof of its passes. */
export interface Origin {
  /** The staged change, or the net effect of a range. */
  transition: Transition;
  features: FeatureDiff;
  /** For a range: its commits that nobody has judged yet, parents first. Passes from the others are not proven again. */
  commits?: readonly Commit[];
}
