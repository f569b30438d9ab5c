import { context } from '@actions/github';
import { GateError } from '../support/errors.ts';
import { api, apiProblem } from './api.ts';

/** The pull request's title and body as they are now, without the hidden comments of a template. */
export async function readDescription(notes: string[]): Promise<string> {
  const { title, body } = await currentPullRequest(notes);
  return `${title ?? ''}\n\n${(body ?? '').replace(/<!--[\s\S]*?(?:-->|$)/g, '')}`;
}

async function currentPullRequest(notes: string[]): Promise<{ title?: string; body?: string | null }> {
  try {
    return (await api().rest.pulls.get({ ...context.repo, pull_number: context.issue.number })).data;
  } catch (error) {
    const problem = `The pull request's title and body could not be read from GitHub (${apiProblem(error)}).`;
    // A re-run gets the original event again, however the text was edited since.
    if (context.runAttempt > 1) throw new GateError(problem, 'give the job "pull-requests: read" and re-run it.');
    notes.push(`${problem} Those of the event were used.`);
    return context.payload.pull_request ?? {};
  }
}
