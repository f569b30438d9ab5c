import { pendingParents } from '../../git/pending.ts';
import { stagedTree } from '../../git/work-tree.ts';
import { COMMIT_RULES, RULES, type RuleName } from '../../rules/index.ts';
import type { Gate } from '../history/context.ts';
import { noListError } from '../history/locate.ts';
import { type Transition, transitionOf } from '../history/transition.ts';
import { policyNotes, requirePolicy } from '../judge/invalid-config.ts';
import { judge } from '../judge/judge.ts';
import type { Verdict } from '../judge/verdict.ts';
import { withCommandsOnTree } from './commands.ts';

interface StagedOptions {
  message?: string;
  /** A commit is judged in two halves, as git has the message only after pre-commit. */
  half?: 'content' | 'message';
  commands: 'skip' | 'run' | 'remember';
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
  { message, half, commands }: StagedOptions,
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
  const excuse = change.onlyRecords
    ? 'only lists, handoffs or waivers change'
    : commands === 'skip'
      ? 'they are switched off'
      : undefined;
  return withCommandsOnTree(
    gate,
    { verdict, basis },
    {
      tree: staged.candidate.tree,
      extent: 'change',
      remember: commands === 'remember',
      excuse,
    },
  );
}
