// The history, then approvals, then commands.
import { hasNoFeatureTrailer } from '../features/exemptions.ts';
import { judgeRange, type RangeOptions, type RangeVerdict } from '../gate/checks/range.ts';
import type { Gate } from '../gate/history/context.ts';
import { isBlocking, type Verdict } from '../gate/judge/verdict.ts';
import type { RuleName } from '../rules/index.ts';
import { approvalStep } from './approvals.ts';
import { runCommands } from './commands.ts';
import { readDescription } from './description.ts';
import { type EventRange, pushedBranch } from './event.ts';
import type { Inputs } from './inputs.ts';
import { mergedCommits } from './merged.ts';

/** The rules whose findings a `No-Feature:` trailer can prevent. */
const ABOUT_CITING: readonly RuleName[] = ['message-cites', 'handoff-updated', 'handoff-current'];

export async function reachVerdict(gate: Gate, event: EventRange, inputs: Inputs): Promise<Verdict> {
  const notes: string[] = [];
  const judged = await judgeHistory(gate, event, inputs, notes);
  const { verdict } = judged;
  verdict.notes.push(...notes);
  if (event.tip !== event.range.head) await judgeTrialMerge(gate, event, verdict);
  const requireApproval = event.kind === 'pull-request' ? approvalStep(verdict, event.range.head) : undefined;
  // Before commands, so that those of an unapproved config do not run; and after, as a waiver can lift their findings.
  await requireApproval?.();
  await runCommands(gate, judged, event, inputs);
  await requireApproval?.();
  return verdict;
}

async function judgeHistory(
  gate: Gate,
  { kind, range }: EventRange,
  { mode }: Inputs,
  notes: string[],
): Promise<RangeVerdict> {
  const judge = (options: Partial<RangeOptions> = {}): Promise<RangeVerdict> =>
    judgeRange(gate, range, { presence: 'running', ...options });
  if (kind === 'merge-queue') {
    notes.push('In a merge queue only the net effect is judged. The commits were judged in their pull requests.');
    return judge({ netOnly: true });
  }
  if (kind !== 'pull-request') {
    const judgedBefore = await mergedCommits(gate.repo, range, pushedBranch(), notes);
    return judge({ judgedBefore, midShift: kind === 'manual' });
  }
  if (mode === 'squash') {
    notes.push("The net change is judged as one commit, with the pull request's title and body as its message.");
    return judge({ squashMessage: await readDescription(notes) });
  }
  const byMessages = await judge();
  const bodyMatters = byMessages.verdict.findings.some(({ rule }) => ABOUT_CITING.includes(rule));
  if (!bodyMatters || !hasNoFeatureTrailer(await readDescription(notes))) return byMessages;
  notes.push("The pull request's No-Feature trailer counts for its commits.");
  return judge({ noFeature: true });
}

/** Two valid lists can merge cleanly into an invalid one, as when both branches add the same ID. */
async function judgeTrialMerge(gate: Gate, { tip, range }: EventRange, verdict: Verdict): Promise<void> {
  // The pull request's own problems come first, and would show here again.
  if (verdict.findings.some((finding) => finding.rule === 'list-valid' && isBlocking(finding))) return;
  const merge = { ...range, head: tip, known: [...range.known, range.head] };
  const merged = await judgeRange(gate, merge, { presence: 'running', netOnly: true, mayLackList: true });
  const invalid = merged.verdict.findings.filter(({ rule }) => rule === 'list-valid');
  if (invalid.length === 0) return;
  verdict.subjects.set(tip, "GitHub's trial merge with the base branch");
  for (const finding of invalid) {
    verdict.findings.push({ ...finding, commit: tip, fix: `merge the base branch into this one, then ${finding.fix}` });
  }
}
