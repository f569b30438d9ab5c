import { context } from '@actions/github';
import { NPM_EXEC, withGate } from '../gate/history/context.ts';
import { isOk } from '../gate/judge/verdict.ts';
import { readCommit } from '../git/commits.ts';
import { GitFailure } from '../git/process.ts';
import { openRepository } from '../git/repository.ts';
import { GateError } from '../support/errors.ts';
import { annotateFindings } from './annotations.ts';
import { type EventRange, isDeletion, rangeOfEvent } from './event.ts';
import { type Inputs, readInputs } from './inputs.ts';
import { publishDeletion, publishFailure, publishVerdict } from './publish.ts';
import { reachVerdict } from './verdict.ts';

const cwd = process.env.GITHUB_WORKSPACE ?? process.cwd();

/** Returns the exit code. */
async function run(): Promise<number> {
  let comment = false;
  try {
    const inputs = readInputs();
    comment = inputs.comment && inputs.shard.index === 1 && context.payload.pull_request !== undefined;
    if (!isDeletion()) return await judgeEvent(inputs, comment);
    await publishDeletion();
    return 0;
  } catch (error) {
    await publishFailure(error, comment);
    return 2;
  }
}

async function judgeEvent(inputs: Inputs, comment: boolean): Promise<number> {
  const { event, program } = await prepare();
  return withGate({ cwd, program }, async (gate) => {
    const { verdict, review } = await reachVerdict(gate, event, inputs);
    await annotateFindings(gate.repo, verdict.findings, event);
    await publishVerdict(verdict, review, comment);
    return isOk(verdict) ? 0 : 1;
  });
}

/** On a repository handle of its own, as a fetch outdates what a handle has read. */
async function prepare(): Promise<{ event: EventRange; program: string }> {
  const repo = await openRepository(cwd).catch((error: unknown) => {
    if (error instanceof GitFailure || !(error instanceof GateError)) throw error;
    throw new GateError(
      error.message,
      'run actions/checkout before this step, without "path", where git is installed.',
    );
  });
  try {
    const event = await rangeOfEvent(repo);
    // Fixes are typed in the author's clone, where the gate is either a dependency or on PATH.
    const manifest = await repo.trees.text((await readCommit(repo, event.range.head)).tree, 'package.json');
    return { event, program: /"harness-gate"\s*:/.test(manifest ?? '') ? NPM_EXEC : 'harness-gate' };
  } finally {
    repo.objects.close();
  }
}

// Until a verdict is reached, any way of ending fails the job.
process.exitCode = 2;
run().then((code) => {
  process.exitCode = code;
});
