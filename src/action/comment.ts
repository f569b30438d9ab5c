import { context } from '@actions/github';
import { api, apiProblem, commentsOn } from './api.ts';
import { annotate } from './log.ts';

const MARKER = '<!-- harness-gate -->';

/** The verdict never depends on the comment, as a fork's token cannot write one. */
export async function keepComment(markdown: string): Promise<void> {
  try {
    const { number } = context.issue;
    const { issues } = api().rest;
    const comment = { ...context.repo, body: `${MARKER}\n${markdown}` };
    const existing = await ownComment(number);
    if (existing === undefined) await issues.createComment({ ...comment, issue_number: number });
    else await issues.updateComment({ ...comment, comment_id: existing });
  } catch (error) {
    const advice = 'It needs "pull-requests: write", which forks and Dependabot do not get. See the job summary.';
    annotate('notice', `The comment could not be written (${apiProblem(error)}). ${advice}`, { title: 'harness-gate' });
  }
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
