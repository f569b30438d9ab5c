// Turns what a rule found into findings: levels, waivers and lines are applied here and nowhere else.
import type { FeatureDiff } from '../../features/diff.ts';
import { type Feature, titleOf } from '../../features/feature.ts';
import type { FeatureList } from '../../features/read.ts';
import type { RuleName } from '../../rules/index.ts';
import type { Violation } from '../../rules/rule.ts';
import { groupBy, isDefined } from '../../support/collections.ts';
import { levelOf, type Policy } from '../policy/policy.ts';
import type { Waiver } from '../policy/waivers.ts';
import { waiverFor } from '../policy/waivers.ts';
import type { Finding } from './verdict.ts';

export interface Found extends Violation {
  rule: RuleName;
  output?: string;
}

export interface Setting {
  policy: Policy;
  waivers: readonly Waiver[];
  commit: string | null;
  /** The lists to look up lines in. None where the report shows no lines. */
  lists: readonly FeatureList[];
  features: FeatureDiff;
}

export async function toFindings(
  found: readonly Found[],
  { policy, waivers, commit, lists, features }: Setting,
): Promise<Finding[]> {
  if (found.length === 0) return [];
  const lines = await linesIn(lists, found);
  const earlier = new Map<Feature | undefined, Feature>(
    waivers.length > 0 ? features.changed.map((pair) => [pair.after, pair.before]) : [],
  );
  return found.map((one) => {
    const { rule, feature, message, fix, output } = one;
    return {
      rule,
      level: levelOf(policy, rule) === 'warning' ? 'warning' : 'error',
      waiver: waiverFor(waivers, rule, [feature, earlier.get(feature)].filter(isDefined)),
      commit,
      feature: feature?.label ?? null,
      featureText: feature && feature.id === undefined ? titleOf(feature) : undefined,
      file: one.file ?? feature?.list ?? null,
      line: one.line ?? lines.get(one) ?? null,
      message,
      fix,
      output,
    };
  });
}

async function linesIn(
  lists: readonly FeatureList[],
  found: readonly Found[],
): Promise<Map<Found, number | undefined>> {
  const placed = found.filter(({ feature, at, gone, line }) => (feature || at) && !gone && !line);
  const byList = groupBy(placed, ({ feature, file }) => feature?.list ?? file);
  const lines = new Map<Found, number | undefined>();
  for (const list of lists) {
    const inList = byList.get(list.path);
    if (!inList) continue;
    const paths = inList.map(({ feature, at = [] }) => [...(feature?.at ?? []), ...at]);
    const numbers = (await import('../../support/json-source.ts')).linesOf(list.text, paths);
    for (const [index, one] of inList.entries()) lines.set(one, numbers[index]);
  }
  return lines;
}
