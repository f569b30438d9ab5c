// From the event that started the job to the range that it stands for.
import { context } from '@actions/github';
import type { Range } from '../gate/checks/range.ts';
import { type CommitHeader, readCommit } from '../git/commits.ts';
import { fetchBranch, fetchHistory } from '../git/fetch.ts';
import { GitFailure } from '../git/process.ts';
import type { Repository } from '../git/repository.ts';
import { GateError } from '../support/errors.ts';
import { clip } from '../support/text.ts';

export interface EventRange {
  kind: 'pull-request' | 'merge-queue' | 'push' | 'manual';
  range: Range;
  /** The commit that commands run on: GitHub's trial merge if that is checked out, else the head. */
  tip: string;
}

export function isDeletion(): boolean {
  return context.eventName === 'push' && (context.payload.deleted === true || isNoCommit(context.payload.after));
}

/** Undefined for a tag. */
export function pushedBranch(): string | undefined {
  return /^refs\/heads\/(.+)/.exec(context.payload.ref ?? context.ref)?.[1];
}

/** Fetches whatever history the range needs. */
export async function rangeOfEvent(repo: Repository): Promise<EventRange> {
  const reader = READERS.get(context.eventName);
  if (!reader) {
    throw new GateError(
      `The event "${clip(context.eventName ?? '', 60)}" names no commits to judge.`,
      `run the gate on one of: ${[...READERS.keys()].join(', ')}.`,
    );
  }
  try {
    return await reader(repo);
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    throw new GateError(
      `The history to judge is not in the checkout and could not be fetched. ${error.message}`,
      'give actions/checkout "fetch-depth: 0", or leave its "persist-credentials" on so that the gate can fetch. ' +
        'The commits that a force-push replaced can only be fetched.',
    );
  }
}

const READERS = new Map<string, (repo: Repository) => Promise<EventRange>>([
  ['pull_request', pullRequest],
  ['pull_request_target', pullRequest],
  ['merge_group', mergeGroup],
  ['push', push],
  ['workflow_dispatch', manual],
  ['schedule', manual],
]);

/** The payload's `base.sha` can lag behind the branch, and would bring other people's commits into the range. */
async function pullRequest(repo: Repository): Promise<EventRange> {
  const { pull_request: pull } = context.payload;
  const head = commitIn(pull?.head?.sha, 'pull_request.head.sha');
  const checkout = await readCommit(repo, 'HEAD');
  const mergedInto = trialMergeBase(checkout, head);
  const base = mergedInto ?? (await fetchBranch(repo, required(pull?.base?.ref, 'pull_request.base.ref')));
  await fetchHistory(repo, [base, head]);
  return { kind: 'pull-request', range: { head, known: [base], base }, tip: mergedInto ? checkout.sha : head };
}

/** Only the merge that GitHub made for this very head counts: it can be stale, and anyone can write a look-alike. */
function trialMergeBase({ sha, parents }: CommitHeader, head: string): string | undefined {
  return sha === context.sha && parents.length === 2 && parents[1] === head ? parents[0] : undefined;
}

async function mergeGroup(repo: Repository): Promise<EventRange> {
  const { merge_group: group } = context.payload;
  const base = commitIn(group?.base_sha, 'merge_group.base_sha');
  const head = commitIn(group?.head_sha, 'merge_group.head_sha');
  await fetchHistory(repo, [base, head]);
  return { kind: 'merge-queue', range: { head, known: [base], base }, tip: head };
}

async function push(repo: Repository): Promise<EventRange> {
  const { payload } = context;
  // For an annotated tag, `after` is the tag object.
  const pushed = commitIn(payload.after, 'after');
  const replaced = pushedBranch() && !isNoCommit(payload.before) ? [commitIn(payload.before, 'before')] : [];
  await fetchHistory(repo, [pushed, ...replaced]);
  const { sha: head } = await readCommit(repo, pushed);
  const known = [...replaced, ...(await trunkBeside(repo))];
  return { kind: 'push', range: { head, known, before: replaced[0] }, tip: head };
}

/** A branch is judged against the default branch, and the default branch by its last commit. */
async function manual(repo: Repository): Promise<EventRange> {
  const head = commitIn(context.sha, 'GITHUB_SHA');
  await fetchHistory(repo, [head]);
  const trunk = await trunkBeside(repo);
  const known = trunk.length > 0 ? trunk : (await readCommit(repo, head)).parents.slice(0, 1);
  return { kind: 'manual', range: { head, known }, tip: head };
}

/** The default branch's tip, unless the run is for that branch. Any other branch may hold commits that nobody judged. */
async function trunkBeside(repo: Repository): Promise<string[]> {
  const trunk: string | undefined = context.payload.repository?.default_branch;
  return trunk === undefined || trunk === pushedBranch() ? [] : [await fetchBranch(repo, trunk)];
}

function isNoCommit(sha: unknown): boolean {
  return /^0+$/.test(String(sha));
}

function commitIn(value: unknown, field: string): string {
  return required(/^[0-9a-f]{40,64}$/.test(String(value)) ? value : undefined, field);
}

function required(value: unknown, field: string): string {
  if (typeof value === 'string' && value !== '') return value;
  throw new GateError(
    `The ${context.eventName} event has no usable "${field}", so the range is unknown.`,
    'if the event comes from a file of your own, add that field to it.',
  );
}
