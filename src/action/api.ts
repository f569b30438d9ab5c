import { getInput } from '@actions/core';
import { context, getOctokit } from '@actions/github';
import { messageOf } from '../support/errors.ts';
import { clip } from '../support/text.ts';

type Api = ReturnType<typeof getOctokit>;
type Comments = Awaited<ReturnType<Api['rest']['issues']['listComments']>>['data'];

/** Made on demand, as most runs ask GitHub nothing and need no token. */
export function api(): Api {
  const token = getInput('token');
  if (!token) throw new Error('the input "token" is empty');
  return getOctokit(token);
}

export function commentsOn(pullRequest: number): Promise<Comments> {
  const { paginate, rest } = api();
  return paginate(rest.issues.listComments, { ...context.repo, issue_number: pullRequest, per_page: 100 });
}

export function statusOf(error: unknown): number | undefined {
  return (error as { response?: { status: number } }).response?.status;
}

export function apiProblem(error: unknown): string {
  const status = statusOf(error);
  return clip(`${status ? `HTTP ${status}: ` : ''}${messageOf(error)}`, 200);
}
