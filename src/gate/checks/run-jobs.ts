// Runs the commands that are due, and words what came of each.
import { describeFeature } from '../../features/feature.ts';
import { keysPresent, VERIFY_KEYS } from '../../features/fields.ts';
import { type Outcome, withRunner } from '../../runner/index.ts';
import { clip, listSome, shellWord } from '../../support/text.ts';
import type { Gate } from '../history/context.ts';
import { type Found, type Setting, toFindings } from '../judge/findings.ts';
import { isBlocking, type Verdict } from '../judge/verdict.ts';
import { CONFIG_FILE } from '../policy/manifest.ts';
import type { CommandOptions, Job } from './commands.ts';

/** Returns the jobs that an error in a project command left no reason to run. */
export function runJobs(
  { repo }: Gate,
  verdict: Verdict,
  setting: Setting,
  jobs: readonly Job[],
  { tree, head, remember }: CommandOptions,
): Promise<Job[]> {
  const include = setting.policy.config?.snapshot?.include ?? [];
  return withRunner(repo, { tree, head, remember, include, runs: jobs.map((job) => job.run) }, async (run) => {
    for (const [index, job] of jobs.entries()) {
      const outcome = await run(job);
      verdict.commands.push({ name: job.name, run: job.run, status: outcome.status });
      const found = describe(job, outcome);
      const [finding] = found ? await toFindings([found], setting) : [];
      if (!finding) continue;
      if (outcome.status === 'green') verdict.findings.push({ ...finding, level: 'warning', waiver: undefined });
      else {
        verdict.findings.push(finding);
        if (tree && !job.feature && isBlocking(finding)) return jobs.slice(index + 1);
      }
    }
    return [];
  });
}

function describe(job: Job, outcome: Outcome): Found | undefined {
  const { rule, feature, name, run } = job;
  const place = { rule, feature, at: feature && keysPresent(feature.entry, VERIFY_KEYS).slice(0, 1) };
  const whose = feature ? `The verify command of ${describeFeature(feature)}` : `The command "${clip(name, 60)}"`;
  const subject = `${whose} (${clip(run, 120)})`;
  if (outcome.status === 'failed') {
    const { problem, output, forcedBy } = outcome;
    const where =
      forcedBy.length > 0
        ? ` It ran in a snapshot of the commit, as the work tree differs in ${listSome(forcedBy)}.`
        : '';
    return {
      ...place,
      message: `${subject} ${problem}.${where}`,
      fix: fixFor(job, outcome),
      output: output || undefined,
    };
  }
  if (outcome.status === 'not-run') {
    const { leaking } = outcome;
    return {
      ...place,
      message:
        `${subject} was not run: an editable Python install would import ${listSome(leaking)} from the work tree, ` +
        'which is not what is being committed.',
      fix: `set those changes aside, or stage them:\ngit add -- ${leaking.slice(0, 50).map(shellWord).join(' ')}`,
    };
  }
  if (outcome.status === 'remembered' || outcome.changed.length === 0) return undefined;
  return {
    ...place,
    message: `${subject} changed tracked files: ${listSome(outcome.changed)}. Those changes are not part of the commit.`,
    fix: 'run it yourself and stage what it changes, or make it only check, or stop tracking what it generates.',
  };
}

function fixFor({ run, feature }: Job, { problem, log, forcedBy }: Extract<Outcome, { status: 'failed' }>): string {
  const steps = [`make this succeed${feature ? ', or leave the feature open' : ''}:\n${run}`];
  if (problem.startsWith('timed out') && !feature)
    steps.push(`It must end by itself. If it only needs longer, raise its "timeoutSeconds" in ${CONFIG_FILE}.`);
  if (forcedBy.length > 0) {
    steps.push(
      'If it succeeds in the work tree, stage what it needs with git add, ' +
        `or name the ignored files that it needs under "snapshot": { "include": [] } in ${CONFIG_FILE}.`,
    );
  }
  if (log) steps.push(`Full log: ${log}`);
  return steps.join('\n');
}
