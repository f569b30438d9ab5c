// Replays a history: what the gate would have found, and how the list moved.
import { countedFeatures, type Feature, identityOf, isPassing } from '../../features/feature.ts';
import { countLevels, type ProofLevel } from '../../features/proof-record.ts';
import { type Commit, subjectOf } from '../../git/commits.ts';
import { replacedFeatures } from '../../rules/finished-list.ts';
import { COMMIT_RULES } from '../../rules/index.ts';
import { clip, listSome } from '../../support/text.ts';
import type { Gate } from '../history/context.ts';
import { noListError } from '../history/locate.ts';
import { judge } from '../judge/judge.ts';
import { emptyVerdict, type Verdict } from '../judge/verdict.ts';
import { replay } from './replay.ts';

interface Counts {
  total: number;
  /** The passing features, by what their records say. */
  levels: Record<ProofLevel, number>;
}

/** The list after one commit. */
export interface Point extends Counts {
  commit: string;
  time: number;
  /** On the tip's first-parent line. Other commits have lists of their own branch. */
  mainline: boolean;
}

/** A commit that put a finished list aside. */
export interface Milestone {
  commit: string;
  time: number;
  finished: number;
}

export interface Audit extends Verdict {
  lists: string[];
  /** Seconds since 1970, if older commits are left out. */
  since: number | undefined;
  /** Commits from when there was no list. */
  passedOver: number;
  points: Point[];
  milestones: Milestone[];
  /** The lists that cannot be read at the tip. Their last readable versions stand in. */
  unreadable: string[];
  /** The features that stopped passing in these commits, and still do not pass. */
  broken: { feature: Feature; commit: string }[];
  /** Where the tip has no features left: the last ones that there were, and the commit that took them away. */
  gone: { features: readonly Feature[]; commit: string } | undefined;
}

interface AuditOptions {
  head: string;
  since: number | undefined;
  withoutLines: boolean;
  onProgress(done: number, total: number): void;
}

/** Each commit stands alone, under its parent's policy and its own waivers. `history` has parents before children. */
export async function auditCommits(
  gate: Gate,
  history: readonly Commit[],
  { head, since, withoutLines, onProgress }: AuditOptions,
): Promise<Audit> {
  const audit: Audit = {
    ...emptyVerdict(),
    notes: gate.repo.shallow ? ['This clone is shallow. For the whole history, run: git fetch --unshallow'] : [],
    lists: [],
    since,
    passedOver: 0,
    points: [],
    milestones: [],
    unreadable: [],
    broken: [],
    gone: undefined,
  };
  // git's own --since stops at the first older commit, and would miss any newer one behind it.
  const commits = history.filter(({ time }) => since === undefined || time >= since);
  const options = { scope: 'commit', presence: 'history', rules: new Set(COMMIT_RULES), withoutLines } as const;
  const mainline = firstParentLine(history);
  const count = counter();
  const passed = new Map<string, Feature>();
  const setBack = new Map<string, string>();
  const skipped = new Set<string>();
  await replay(gate, commits, async (transition, { sha, time, message }) => {
    onProgress(audit.commitsChecked + audit.passedOver, commits.length);
    const { findings, applied, list, basis, change } = await judge(gate, transition, options);
    if (list.paths.length === 0) {
      audit.passedOver++;
      return;
    }
    audit.commitsChecked++;
    audit.lists = list.paths;
    for (const rule of applied) audit.judged.add(rule);
    for (const finding of findings) audit.findings.push(finding);
    for (const path of change.skippedFiles) skipped.add(path);
    audit.waivers.push(...basis.waivers);
    audit.subjects.set(sha, subjectOf(message));

    const { before, after, newlyPassing, changed, removed } = list.features;
    audit.points.push({ commit: sha, time, mainline: mainline.has(sha), ...count(after) });
    for (const pair of newlyPassing) passed.set(identityOf(pair.after), pair.after);
    for (const pair of changed)
      if (isPassing(pair.before) && !isPassing(pair.after)) setBack.set(identityOf(pair.before), sha);
    if (removed.length + changed.length > 0 && replacedFeatures(list.features)) {
      audit.milestones.push({ commit: sha, time, finished: countedFeatures(before).length });
      // A new feature that takes over a passing one's ID looks like an edit, not like a pass.
      for (const pair of changed)
        if (isPassing(pair.after) && pair.altered.includes('text')) passed.set(identityOf(pair.after), pair.after);
    }
    if (mainline.has(sha) && before.length > 0 && after.length === 0) audit.gone = { features: before, commit: sha };
  });

  const tip = await gate.states.at(head);
  if (commits.length > 0 && audit.commitsChecked === 0) throw noListError(tip, 'in this history');
  const features = await gate.states.featuresIn(tip);
  const atTip = new Map(features.map((feature) => [identityOf(feature), feature]));
  return {
    ...audit,
    features,
    notes: [...audit.notes, ...(skipped.size > 0 ? [skippedNote([...skipped])] : [])],
    lists: tip.lists.length > 0 ? tip.lists.map(({ path }) => path) : audit.lists,
    unreadable: tip.lists.filter((list) => list.unreadable).map(({ path }) => path),
    // A feature that still passes may have been proven since.
    newlyPassing: [...passed].map(([identity, feature]) => {
      const now = atTip.get(identity);
      return now && isPassing(now) ? now : feature;
    }),
    broken: [...setBack].flatMap(([identity, commit]) => {
      const feature = atTip.get(identity);
      return feature && !isPassing(feature) && feature.state !== 'retired' ? { feature, commit } : [];
    }),
    gone: features.length === 0 ? audit.gone : undefined,
  };
}

function skippedNote(paths: readonly string[]): string {
  const names = listSome(paths.map((path) => clip(path, 80)));
  return `Skipped in the scan for leftovers and skipped tests, as this clone lacks a version of them: ${names}.`;
}

/** Most commits leave the list alone, and so hand over the very same features. */
function counter(): (features: readonly Feature[]) => Counts {
  let last: { features: readonly Feature[]; counts: Counts } | undefined;
  return (features) => {
    if (last?.features !== features)
      last = { features, counts: { total: countedFeatures(features).length, levels: countLevels(features) } };
    return last.counts;
  };
}

function firstParentLine(commits: readonly Commit[]): Set<string | undefined> {
  const line = new Set([commits.at(-1)?.sha]);
  for (const { sha, parents } of commits.toReversed()) if (line.has(sha)) line.add(parents[0]);
  return line;
}
