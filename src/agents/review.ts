// Judges the commits that an agent made, whether or not git's hooks saw them.
//
// It starts none of the project's commands. They may take longer than a hook has, and a hook runs outside the agent's
// sandbox and permissions. The agent is told to run them through `check` instead.
import { noteAccepted, readAccepted } from '../gate/checks/accepted.ts';
import { judgeRange } from '../gate/checks/range.ts';
import { judgeStaged } from '../gate/checks/staged.ts';
import type { Gate } from '../gate/history/context.ts';
import { transitionOf } from '../gate/history/transition.ts';
import { someHasGate } from '../gate/intact/presence.ts';
import { isBlocking, isOk, type Verdict } from '../gate/judge/verdict.ts';
import type { CommitHeader } from '../git/commits.ts';
import { findingsText, tally } from '../report/text.ts';
import { unique } from '../support/collections.ts';
import { digest } from '../support/digest.ts';
import { explain } from '../support/errors.ts';
import { truncate } from '../support/text.ts';
import { historiesOf } from './own-commits.ts';
import { inTime } from './time-limit.ts';

export interface Problem {
  /** The same for as long as there is nothing new to say. */
  key: string;
  text: string;
}

/** Claude Code shows only a preview of more than 10,000 characters. */
const MOST_CHARACTERS = 6000;

export async function reviewCommits(gate: Gate, commits: readonly CommitHeader[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const line of historiesOf(commits)) {
    const problem = await inTime(reviewLine(gate, line)).catch((error: unknown) => ({
      key: `unjudged ${line.at(-1)?.sha}`,
      text: `Your commits could not be judged. ${explain(error)}\nRun: ${checkCommand(gate, line)}`,
    }));
    if (problem) problems.push(problem);
  }
  return problems;
}

export function refusalText(verdict: Verdict): string {
  const findings = verdict.findings.filter(isBlocking);
  const text = findingsText({ ...verdict, findings });
  return text.length > MOST_CHARACTERS ? `${truncate(text, MOST_CHARACTERS)}\n\nIn all: ${tally(findings)}.` : text;
}

export const HOW_TO_MEND =
  'A later commit does not mend an earlier one. Use git commit --amend for the last commit, or git reset --soft to before the first bad one and commit again. If a commit is pushed already, leave it and say so in the handoff.';

async function reviewLine(gate: Gate, line: readonly CommitHeader[]): Promise<Problem | undefined> {
  const own = line.map(({ sha }) => sha);
  const known = unique(line.flatMap(({ parents }) => parents.filter((parent) => !own.includes(parent))));
  const head = own.at(-1);
  if (!head || !(await someHasGate(gate.repo, [head, ...known]))) return undefined;
  const options = { presence: 'invoked', midShift: true, mayLackList: true } as const;
  const { verdict } = await judgeRange(gate, { head, known }, options);
  if (!isOk(verdict)) {
    const refused = verdict.findings.filter(isBlocking);
    return {
      key: digest(refused.map(({ commit, rule, feature, file }) => `${commit} ${rule} ${feature ?? file}`).join()),
      text: `The gate refuses what you have committed:\n\n${refusalText(verdict)}\n\n${HOW_TO_MEND}`,
    };
  }

  const wasAccepted = readAccepted(gate.repo);
  for (const [index, commit] of line.entries()) {
    if (wasAccepted(commit) || !(await lacksRuns(gate, commit))) continue;
    return {
      key: `unchecked ${commit.sha} ${head}`,
      text: `Commit ${commit.sha.slice(0, 7)} did not go through git's hooks, so it has not passed the project's commands or the proof of any pass in it. Run this, and mend what it finds: ${checkCommand(gate, line.slice(index))}`,
    };
  }
  return undefined;
}

/** True if pre-commit would have run something whose green result is not remembered. */
async function lacksRuns(gate: Gate, commit: CommitHeader): Promise<boolean> {
  const verdict = await judgeStaged(gate, await transitionOf(gate, commit), { half: 'content', commands: 'recall' });
  if (!isOk(verdict) || verdict.commands.some(({ status }) => status === 'not-run')) return true;
  // The results may be forgotten before the session ends.
  noteAccepted(gate.repo, [commit]);
  return false;
}

/** From the first of the commits to the last. */
function checkCommand(gate: Gate, commits: readonly CommitHeader[]): string {
  const short = (sha: string | undefined): string => sha?.slice(0, 12) ?? 'HEAD';
  const [base, tip] = [commits[0]?.parents[0], short(commits.at(-1)?.sha)];
  return gate.command('check', commits.length > 1 && base ? `${short(base)}..${tip}` : tip);
}
