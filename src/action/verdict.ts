// The history, then approvals, then commands.

import { hasNoFeatureTrailer } from '../features/exemptions.ts';
import type { JudgedRange, RangeOptions } from '../gate/checks/range.ts';
import { judgeRange } from '../gate/checks/range.ts';
import type { Gate } from '../gate/history/context.ts';
import type { Finding, Verdict } from '../gate/judge/verdict.ts';
import { isBlocking, withNotes } from '../gate/judge/verdict.ts';
import type { Review } from '../report/markdown-review.ts';
import { RULES } from '../rules/index.ts';
import { approvalStep } from './approvals.ts';
import { runCommands } from './commands.ts';
import { readDescription } from './description.ts';
import type { EventRange } from './event.ts';
import { pushedBranch } from './event.ts';
import type { Inputs } from './inputs.ts';
import { mergedCommits } from './merged.ts';

export async function reachVerdict(
  gate: Gate,
  event: EventRange,
  inputs: Inputs,
): Promise<{ verdict: Verdict; review: Review }> {
  const judged = await judgeHistory(gate, event, inputs);
  const { features, commits } = judged.origin;
  const provesAll = commits.length === judged.verdict.commitsChecked && inputs.shard.count === 1;
  return {
    verdict: await withRuns(gate, event, inputs, judged),
    review: { head: event.range.head, features, provesAll },
  };
}

async function withRuns(gate: Gate, event: EventRange, inputs: Inputs, judged: JudgedRange): Promise<Verdict> {
  const verdict = event.tip === event.range.head ? judged.verdict : await withTrialMerge(gate, event, judged.verdict);
  if (event.kind !== 'pull-request') return runCommands(gate, { ...judged, verdict }, event, inputs);

  // Before commands, so that those of an unapproved config do not run; and after, as a waiver can lift their findings.
  const withApproval = approvalStep(event.range.head, judged.onlyArchives);
  return withApproval(await runCommands(gate, { ...judged, verdict: await withApproval(verdict) }, event, inputs));
}

async function judgeHistory(gate: Gate, { kind, range }: EventRange, { mode }: Inputs): Promise<JudgedRange> {
  const judge = async (options: Partial<RangeOptions>, ...notes: string[]): Promise<JudgedRange> => {
    const judged = await judgeRange(gate, range, { presence: 'running', ...options });
    return { ...judged, verdict: withNotes(judged.verdict, ...notes) };
  };

  if (kind === 'merge-queue') {
    return judge(
      { netOnly: true },
      'In a merge queue only the net effect is judged. The commits were judged in their pull requests.',
    );
  }
  if (kind !== 'pull-request') {
    const { merged, notes } = await mergedCommits(gate.repo, range, pushedBranch());
    return judge({ judgedBefore: merged, midShift: kind === 'manual' }, ...notes);
  }
  if (mode === 'squash') {
    const { text, notes } = await readDescription();
    return judge(
      { squashMessage: text },
      "The net change is judged as one commit, with the pull request's title and body as its message.",
      ...notes,
    );
  }

  const byMessages = await judge({});
  if (!byMessages.verdict.findings.some(({ rule }) => RULES[rule].excusable)) return byMessages;
  const { title, text, notes } = await readDescription();
  if (hasNoFeatureTrailer(text))
    return judge({ noFeature: true }, ...notes, "The pull request's No-Feature trailer counts for its commits.");
  const byTitle = await judge({ title }, ...notes);
  const { verdict } = byTitle;
  const helped = verdict.findings.length < byMessages.verdict.findings.length;
  const note = "The pull request's title cites a feature for its commits in which nothing newly passes.";
  const findings = verdict.findings.map(withTitleAdvice);
  return { ...byTitle, verdict: withNotes({ ...verdict, findings }, ...(helped ? [note] : [])) };
}

/** A commit that is pushed already, or that a bot made, is hard to reword. */
function withTitleAdvice(finding: Finding): Finding {
  if (!RULES[finding.rule].readsMessage || finding.feature !== null) return finding;
  const advice = "Or cite the feature in the pull request's title, or put that line in its body, and re-run this job.";
  return { ...finding, fix: `${finding.fix}\n${advice}` };
}

/** Two valid lists can merge cleanly into an invalid one, as when both branches add the same ID. */
async function withTrialMerge(gate: Gate, { tip, range }: EventRange, verdict: Verdict): Promise<Verdict> {
  const isAboutList = ({ rule }: Finding): boolean => RULES[rule].readsListProblems === true;
  // The pull request's own problems come first, and would show here again.
  if (verdict.findings.filter(isAboutList).some(isBlocking)) return verdict;
  const merge = { ...range, head: tip, known: [...range.known, range.head] };
  const merged = await judgeRange(gate, merge, { presence: 'running', netOnly: true, mayLackList: true });
  const invalid = merged.verdict.findings
    .filter(isAboutList)
    .map((finding) => ({ ...finding, commit: tip, fix: `merge the base branch into this one, then ${finding.fix}` }));
  if (invalid.length === 0) return verdict;
  return {
    ...verdict,
    subjects: new Map([...verdict.subjects, [tip, "GitHub's trial merge with the base branch"]]),
    findings: [...verdict.findings, ...invalid],
  };
}
