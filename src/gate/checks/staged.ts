import { pendingParents } from '../../git/pending.ts';
import { stagedTree } from '../../git/work-tree.ts';
import { claimsIn } from '../../proof/claims.ts';
import { COMMIT_RULES, RULES, type RuleName } from '../../rules/index.ts';
import { GateError } from '../../support/errors.ts';
import type { Gate } from '../history/context.ts';
import { noListError } from '../history/locate.ts';
import { type Transition, transitionOf } from '../history/transition.ts';
import { policyNotes, requirePolicy } from '../judge/invalid-config.ts';
import { judge } from '../judge/judge.ts';
import type { Verdict } from '../judge/verdict.ts';
import { isOk } from '../judge/verdict.ts';
import { noteAccepted } from './accepted.ts';
import { withCommandsOnTree } from './commands.ts';
import type { RunRequest } from './plan.ts';

interface StagedOptions {
  message?: string;
  /** A commit is judged in two halves, as git has the message only after pre-commit. */
  half?: 'content' | 'message';
  /** `recall` starts nothing, and reports as not run whatever is not remembered. */
  commands: 'skip' | 'run' | 'remember' | 'recall';
  extent?: RunRequest['extent'];
}

/** With `handoff.when: "every-commit"`, the message also decides whether the handoff is due. */
function messageRules({ parents, state }: Transition): RuleName[] {
  const everyCommit = [...parents, state].some(({ policy }) => policy.config?.handoff?.when === 'every-commit');
  return COMMIT_RULES.filter((name) => RULES[name].readsMessage || (everyCommit && RULES[name].excusable));
}

/** The commit that is being made, without its message. */
export async function stagedChange(gate: Gate, amend: boolean): Promise<Transition> {
  const [parents, tree] = await Promise.all([pendingParents(gate.repo, amend), stagedTree(gate.repo)]);
  return transitionOf(gate, { tree, parents });
}

export async function judgeStaged(
  gate: Gate,
  staged: Transition,
  { message, half, commands, extent = 'change' }: StagedOptions,
): Promise<Verdict> {
  const transition = { ...staged, candidate: { ...staged.candidate, message } };
  const rules =
    half === 'message'
      ? messageRules(transition)
      : COMMIT_RULES.filter((name) => message !== undefined || !RULES[name].readsMessage);
  const judgement = await judge(gate, transition, {
    scope: 'commit',
    presence: 'invoked',
    rules: new Set(rules),
    citationDue: half === 'content' ? false : undefined,
  });
  const { list, change, basis } = judgement;
  requirePolicy(transition.state, judgement.findings);
  if (list.paths.length === 0) throw noListError(transition.state, 'staged or committed');

  const newlyPassing = change.features.newlyPassing.map(({ after }) => after);
  const verdict: Verdict = {
    // No message excuses a pass, so the first half has reported all that does not concern the message itself.
    findings: judgement.findings.filter(
      ({ rule }) => half !== 'message' || RULES[rule].readsMessage || newlyPassing.length === 0,
    ),
    commitsChecked: 1,
    subjects: new Map(),
    judged: new Set(judgement.applied),
    features: change.features.after,
    newlyPassing,
    waivers: [...basis.waivers],
    commands: [],
    notes: policyNotes(transition.state),
  };
  if (half === 'message') return verdict;
  const origin = { transition, features: change.features };
  // A merge can bring in a record and leave out the work behind it.
  const mergesRecords = staged.parents.length > 1 && change.features.after.some(({ proof }) => proof);
  const needsNoRun = change.onlyRecords && extent === 'change' && !mergesRecords && claimsIn(origin).length === 0;
  const recallOnly = commands === 'recall';
  if (recallOnly && needsNoRun) return verdict;
  const excuse = needsNoRun
    ? 'only lists, handoffs or waivers change'
    : commands === 'skip'
      ? 'they are switched off'
      : undefined;
  const { tree } = staged.candidate;
  const result = await withCommandsOnTree(
    gate,
    { verdict, basis, origin },
    { tree, extent, remember: commands !== 'run', recallOnly, excuse },
  );
  if (!isOk(result) || commands === 'skip' || recallOnly) return result;

  // git reads the index again after this hook, so whatever another agent staged meanwhile would go in unjudged.
  if (result.commands.some(({ status }) => status !== 'not-run') && (await stagedTree(gate.repo)) !== tree) {
    throw new GateError(
      'The staged files changed while the commands ran, so what would be committed was not judged.',
      'see what is staged with git status, and commit again. Agents that work at once each need a worktree of their own.',
    );
  }
  noteAccepted(gate.repo, [staged.candidate]);
  return result;
}
