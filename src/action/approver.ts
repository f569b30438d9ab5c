// Asks GitHub whether a person with write access has approved this very head commit.
import { context } from '@actions/github';
import { unique } from '../support/collections.ts';
import { squeeze } from '../support/text.ts';
import { api, apiProblem, commentsOn, statusOf } from './api.ts';

export interface Approval {
  by?: string;
  /** Why GitHub could not say. */
  problem?: string;
}

type Author = { login: string; type: string } | null | undefined;

/** The hash is in full, as a commit with a chosen short hash is cheap to make. */
export function approvalComment(head: string): string {
  return `/harness-gate approve ${head}`;
}

export async function findApproval(head: string): Promise<Approval> {
  let problem: string | undefined;
  const note = (error: unknown): undefined => {
    problem ??= apiProblem(error);
  };
  for (const approvers of [reviewers, commenters]) {
    const authors = (await approvers(head).catch(note)) ?? [];
    const people = authors.flatMap((author) => (author && author.type !== 'Bot' ? author.login : []));
    for (const login of unique(people)) if (await mayWrite(login).catch(note)) return { by: login };
  }
  return { problem };
}

/** Each person's latest deciding review counts. They come oldest first. */
async function reviewers(head: string): Promise<Author[]> {
  const { paginate, rest } = api();
  const query = { ...context.repo, pull_number: context.issue.number, per_page: 100 };
  const reviews = await paginate(rest.pulls.listReviews, query);
  const deciding = reviews.filter(({ state }) => state !== 'COMMENTED' && state !== 'PENDING');
  return [...new Map(deciding.map((review) => [review.user?.login, review])).values()]
    .filter((review) => review.state === 'APPROVED' && review.commit_id === head)
    .map((review) => review.user);
}

/** The first line only, so that quoting the command approves nothing. Others can edit a comment, so an edited one is void. */
async function commenters(head: string): Promise<Author[]> {
  const firstLine = (body = ''): string => squeeze(body.trimStart().split('\n', 1)[0] ?? '').toLowerCase();
  return (await commentsOn(context.issue.number))
    .filter((comment) => firstLine(comment.body) === approvalComment(head) && comment.updated_at === comment.created_at)
    .map((comment) => comment.user);
}

async function mayWrite(username: string): Promise<boolean> {
  try {
    const { data } = await api().rest.repos.getCollaboratorPermissionLevel({ ...context.repo, username });
    return data.permission === 'admin' || data.permission === 'write';
  } catch (error) {
    if (statusOf(error) === 404) return false;
    throw error;
  }
}
