// Gathers what the rules need to know, and reads no more than the applied rules can use.

import { excusesCitation } from '../../features/exemptions.ts';
import type { Change, Hints, Rule } from '../../rules/rule.ts';
import { GateError } from '../../support/errors.ts';
import { LIMITS, megabytes } from '../../support/limits.ts';
import type { PathTest } from '../../support/paths.ts';
import { shellWord } from '../../support/text.ts';
import type { Gate } from '../history/context.ts';
import { filesOfTree } from '../history/files.ts';
import { findHandoffs, handoffToWrite } from '../history/handoffs.ts';
import type { Transition } from '../history/transition.ts';
import { housekeepingMatcher } from '../policy/housekeeping.ts';
import type { Policy } from '../policy/policy.ts';
import { deletedFiles } from './deleted-files.ts';
import { FileScanner } from './file-scanner.ts';
import { handoffConflicts, handoffEdits } from './handoff-edits.ts';
import type { ListChange } from './list-change.ts';
import { isOwnFile, markedFiles } from './marked-files.ts';
import { changedHandoffs, type Records, recordsFor } from './records.ts';

interface ChangeOptions {
  scope: Change['scope'];
  policy: Policy;
  weakenings: Change['weakenings'];
  /** The rules that will be applied. */
  rules: readonly Rule[];
  /** Decides instead of the message whether a citation is needed when nothing newly passes. */
  citationDue: boolean | undefined;
  /** A file that is only scanned may be missing from the clone, as an audit reports what it can. */
  mayLackFiles?: boolean;
}

export interface BuiltChange extends Change {
  /** Nothing but lists, handoffs and waivers is touched, and nothing newly passes. */
  onlyRecords: boolean;
  /** The files that were not scanned, because the clone lacks them. */
  skippedFiles: string[];
}

export async function buildChange(
  gate: Gate,
  transition: Transition,
  list: ListChange,
  options: ChangeOptions,
): Promise<BuiltChange> {
  const { candidate, paths, state } = transition;
  const { policy, rules } = options;
  const { features } = list;
  const { message } = candidate;
  if (message && Buffer.byteLength(message) > LIMITS.messageBytes) {
    const whose = candidate.sha ? ` of ${candidate.sha.slice(0, 7)}` : '';
    throw new GateError(
      `The commit message${whose} is over the limit of ${megabytes(LIMITS.messageBytes)}.`,
      'shorten it.',
    );
  }
  const { records, isHousekeeping } = await matchersFor(policy, list.paths);
  const { isRecord, mayBeHandoff } = records;
  const handoffs = await changedHandoffs(gate.repo, paths, records);
  const passes = features.newlyPassing.length > 0;
  const worksOnFeature = (): boolean =>
    candidate.parents.length < 2 &&
    features.before.length > 0 &&
    features.after.length > 0 &&
    !list.unreadable &&
    !paths.every((file) => isRecord(file.path) || isHousekeeping(file.path) || handoffs.includes(file)) &&
    !excusesCitation(message ?? '');
  const needsCitation = !list.isFirst && (passes || (options.citationDue ?? worksOnFeature()));

  const { when = 'newly-passing', sections = [] } = policy.config?.handoff ?? {};
  const outline = { scope: options.scope, features, needsCitation, handoff: { when, sections } };
  const readsHandoff = rules.some((rule) => rule.readsHandoff?.(outline));
  const scanner = new FileScanner(gate.repo, options.mayLackFiles ?? false);
  const ownFiles = paths.filter(({ path }) => isOwnFile(path) && !list.paths.includes(path));
  // A conflict in a handoff is an error of its own, and need not be a leftover as well.
  const findsConflicts = rules.some((rule) => rule.readsHandoffConflicts);
  const scanned = findsConflicts ? ownFiles.filter((file) => !handoffs.includes(file)) : ownFiles;
  const [edits, conflicts, marked, deleted] = await Promise.all([
    readsHandoff ? handoffEdits(gate.repo, handoffs) : [],
    findsConflicts ? handoffConflicts(gate.repo, handoffs) : [],
    markedFiles(scanner, scanned, rules),
    rules.length > 0 ? deletedFiles(scanner, ownFiles) : [],
  ]);
  const handoffToUpdate = async (): Promise<string> => {
    const { main } = await findHandoffs(filesOfTree(gate.repo, state.tree), policy, list.paths, mayBeHandoff);
    return handoffToWrite(gate.repo, policy, main);
  };
  const overdue = readsHandoff && needsCitation && !edits.some((edit) => edit.gainedText);
  const main = overdue ? await handoffToUpdate() : '';

  const citable = features.removed.length > 0 ? [...features.after, ...features.removed] : features.after;
  const readsMessage = message !== undefined && needsCitation && rules.some((rule) => rule.readsMessage);
  const renamed = readsMessage ? features.changed.filter(({ before, after }) => before.key !== after.key) : [];
  return {
    ...outline,
    listProblems: rules.some((rule) => rule.readsListProblems) ? await list.findProblems() : [],
    citations: readsMessage
      ? gate.versions.citationsIn(
          message,
          renamed.length > 0 ? [...citable, ...renamed.map(({ before }) => before)] : citable,
        )
      : undefined,
    handoff: { when, sections, main, edits, conflicts },
    addedFiles: ownFiles.filter(({ before, move }) => before.length === 0 && !move).map(({ path }) => path),
    deletedFiles: deleted,
    skippedFiles: [...scanner.missing],
    markedFiles: marked,
    weakenings: options.weakenings,
    requiredProof: policy.config?.proof?.require,
    hints: hintsFor(gate, transition, options.scope),
    // Against the first parent: a merge that changes nothing of its own still brings in code that was never run together.
    onlyRecords: !passes && transition.diff.length > 0 && transition.diff.every(({ path }) => isRecord(path)),
  };
}

interface Matchers {
  lists: string;
  records: Records;
  isHousekeeping: PathTest;
}

const compiledMatchers = new WeakMap<Policy, Matchers>();

/** Lists, handoffs and waivers: the files that tell of the work, and on which no command's result depends. */
export async function recordMatcher(policy: Policy, listPaths: readonly string[]): Promise<PathTest> {
  return (await matchersFor(policy, listPaths)).records.isRecord;
}

/** Globs are compiled once for a policy, not once for each commit. */
async function matchersFor(policy: Policy, listPaths: readonly string[]): Promise<Matchers> {
  const lists = listPaths.join('\0');
  let matchers = compiledMatchers.get(policy);
  if (matchers?.lists !== lists) {
    matchers = {
      lists,
      records: await recordsFor(policy, listPaths),
      isHousekeeping: await housekeepingMatcher(policy),
    };
    compiledMatchers.set(policy, matchers);
  }
  return matchers;
}

function hintsFor(gate: Gate, { candidate: { parents, sha } }: Transition, scope: Change['scope']): Hints {
  const parent = parents[0]?.slice(0, 12) ?? '';
  const now = sha?.slice(0, 12) ?? (scope === 'range' ? 'HEAD' : undefined);
  return {
    gate: gate.command,
    showEarlier: (path) => `git show ${shellWord(`${parent}:${path}`)}`,
    showChange: (path) => `git diff ${now ? `${parent} ${now}` : `--cached ${parent}`} -- ${shellWord(path)}`,
  };
}
