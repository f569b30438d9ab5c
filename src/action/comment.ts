import { setTimeout } from 'node:timers/promises';
import { context } from '@actions/github';
import { api, apiProblem, commentsOn, statusOf } from './api.ts';
import { annotate } from './log.ts';

const MARKER = '<!-- harness-gate -->';

/** The verdict never depends on the comment, as a fork's token cannot write one. */
export async function keepComment(markdown: string): Promise<void> {
  try {
    await writeComment(`${MARKER}\n${markdown}`, 2);
  } catch (error) {
    const advice = 'It needs "pull-requests: write", which forks and Dependabot do not get. See the job summary.';
    annotate('notice', `The comment could not be written (${apiProblem(error)}). ${advice}`, { title: 'harness-gate' });
  }
}

/** GitHub may make a comment and still answer 5xx, so each new try first looks for the comment. */
async function writeComment(body: string, retries: number): Promise<unknown> {
  const { number } = context.issue;
  const { issues } = api().rest;
  const existing = await ownComment(number);
  if (existing !== undefined) return issues.updateComment({ ...context.repo, body, comment_id: existing });
  return issues
    .createComment({ ...context.repo, body, issue_number: number, request: { retries: 0 } })
    .catch(async (error: unknown) => {
      if (retries === 0 || (statusOf(error) ?? 500) < 500) throw error;
      await setTimeout(1000);
      return writeComment(body, retries - 1);
    });
}

/** Anyone can post the marker, and could rewrite the report afterwards if it went into their comment. */
async function ownComment(pullRequest: number): Promise<number | undefined> {
  const marked = (await commentsOn(pullRequest)).filter(({ body }) => body?.startsWith(MARKER));
  const byBot = marked.find(({ user }) => user?.type === 'Bot');
  if (byBot || marked.length === 0) return byBot?.id;
  // Only a personal token has a user.
  const self = await api()
    .rest.users.getAuthenticated()
    .catch(() => undefined);
  return self && marked.find(({ user }) => user?.login === self.data.login)?.id;
}
