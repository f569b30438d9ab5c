import { type Feature, isPassing } from '../../features/feature.ts';
import { type Commit, subjectOf } from '../../git/commits.ts';
import { COMMIT_RULES } from '../../rules/index.ts';
import type { Gate } from '../history/context.ts';
import { noListError } from '../history/locate.ts';
import { judge } from '../judge/judge.ts';
import type { Verdict } from '../judge/verdict.ts';
import { emptyVerdict } from '../judge/verdict.ts';
import { replay } from './replay.ts';

/** The list after one commit. */
export interface Point {
  commit: string;
  time: number;
  total: number;
  passing: number;
  /** On the tip's first-parent line. Other commits have lists of their own branch. */
  mainline: boolean;
}

export interface Audit extends Verdict {
  lists: string[];
  /** Commits from when there was no list. */
  passedOver: number;
  points: Point[];
}

interface AuditOptions {
  withoutLines: boolean;
  onProgress(done: number): void;
}

/** Each commit stands alone, under its parent's policy and its own waivers. */
export async function auditCommits(
  gate: Gate,
  commits: readonly Commit[],
  { withoutLines, onProgress }: AuditOptions,
): Promise<Audit> {
  const audit: Audit = {
    ...emptyVerdict(),
    notes: gate.repo.shallow ? ['This clone is shallow. For the whole history, run: git fetch --unshallow'] : [],
    lists: [],
    passedOver: 0,
    points: [],
  };
  const options = { scope: 'commit', presence: 'history', rules: new Set(COMMIT_RULES), withoutLines } as const;
  const mainline = firstParentLine(commits);
  let counted: { features?: readonly Feature[]; passing: number } = { passing: 0 };
  await replay(gate, commits, async (transition, { sha, time, message }) => {
    onProgress(audit.commitsChecked + audit.passedOver);
    const { findings, applied, list, basis } = await judge(gate, transition, options);
    const features = list.features.after;
    audit.features = features;
    if (list.paths.length === 0) {
      audit.passedOver++;
      return;
    }
    audit.commitsChecked++;
    audit.lists = list.paths;
    for (const rule of applied) audit.judged.add(rule);
    for (const finding of findings) audit.findings.push(finding);
    audit.waivers.push(...basis.waivers);
    if (findings.length > 0) audit.subjects.set(sha, subjectOf(message));
    if (counted.features !== features) counted = { features, passing: features.filter(isPassing).length };
    audit.points.push({
      commit: sha,
      time,
      total: features.length,
      passing: counted.passing,
      mainline: mainline.has(sha),
    });
  });
  const tip = commits.at(-1);
  if (tip && audit.commitsChecked === 0) throw noListError(await gate.states.at(tip.sha), 'in this history');
  return audit;
}

function firstParentLine(commits: readonly Commit[]): Set<string | undefined> {
  const line = new Set([commits.at(-1)?.sha]);
  for (const { sha, parents } of commits.toReversed()) if (line.has(sha)) line.add(parents[0]);
  return line;
}
