import { context } from '@actions/github';
import { GateError } from '../support/errors.ts';
import { api, apiProblem } from './api.ts';

interface Description {
  title: string;
  /** The title and the body, as one message. */
  text: string;
}

/** The pull request's title and body as they are now, without the hidden comments of a template. */
export async function readDescription(): Promise<Description & { notes: string[] }> {
  try {
    const { data } = await api().rest.pulls.get({ ...context.repo, pull_number: context.issue.number });
    return { ...descriptionOf(data), notes: [] };
  } catch (error) {
    const problem = `The pull request's title and body could not be read from GitHub (${apiProblem(error)}).`;
    // A re-run gets the original event again, however the text was edited since.
    if (context.runAttempt > 1) throw new GateError(problem, 'give the job "pull-requests: read" and re-run it.');
    return {
      ...descriptionOf(context.payload.pull_request ?? {}),
      notes: [`${problem} Those of the event were used.`],
    };
  }
}

function descriptionOf({ title = '', body }: { title?: string; body?: string | null }): Description {
  return { title, text: `${title}\n\n${(body ?? '').replace(/<!--[\s\S]*?(?:-->|$)/g, '')}` };
}
