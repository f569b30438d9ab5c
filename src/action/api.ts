import { getInput } from '@actions/core';
import { context, getOctokit } from '@actions/github';
import { retry } from '@octokit/plugin-retry';
import { messageOf } from '../support/errors.ts';
import { clip } from '../support/text.ts';
import { rateLimitWait } from './rate-limit.ts';

type Api = ReturnType<typeof getOctokit>;
type Refusal = Parameters<ReturnType<typeof retry>['retry']['retryRequest']>[0];
type Comments = Awaited<ReturnType<Api['rest']['issues']['listComments']>>['data'];

const RETRIES = 3;
/** The retry plugin would repeat a 429 without the wait that GitHub asks for, and never repeats a 403. */
const NOT_FOR_THE_PLUGIN = [400, 401, 403, 404, 410, 422, 429, 451];
/** For all requests of a run together. An hourly allowance that is spent is not waited for. */
let secondsLeftToWait = 180;

/** Marks a request that met a rate limit for the retry plugin to repeat, so it must come before that plugin. */
function waitForRateLimits(octokit: Pick<Api, 'hook'>): undefined {
  octokit.hook.error('request', (error, options) => {
    const seconds = 'response' in error && error.response ? rateLimitWait(error.response) : undefined;
    if (seconds === undefined || seconds > secondsLeftToWait || options.request.retryCount >= RETRIES) throw error;
    secondsLeftToWait -= seconds;
    throw (octokit as Api & ReturnType<typeof retry>).retry.retryRequest(error as Refusal, RETRIES, seconds);
  });
}

/** Made on demand, as most runs ask GitHub nothing and need no token. */
export function api(): Api {
  const token = getInput('token');
  if (!token) throw new Error('the input "token" is empty');
  return getOctokit(token, { retry: { retries: RETRIES, doNotRetry: NOT_FOR_THE_PLUGIN } }, waitForRateLimits, retry);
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
