// The two rules that run commands. This file is on every commit's path, so the runner loads only when it is needed.

import { citationOf, type Feature } from '../../features/feature.ts';
import { textOnDisk } from '../../shift/disk.ts';
import type { Gate } from '../history/context.ts';
import { type Setting, toFindings } from '../judge/findings.ts';
import { isOk, type Verdict } from '../judge/verdict.ts';
import { CONFIG_FILE } from '../policy/manifest.ts';
import { levelOf } from '../policy/policy.ts';
import { DEFAULT_TIMEOUT_SECONDS, type ProjectCommand, projectCommands } from '../policy/project-commands.ts';

export interface CommandOptions {
  /** Undefined: the work tree as it is, where a failure does not stop the commands after it. */
  tree: string | undefined;
  /** The commit that has this tree, if there is one yet. */
  head?: string;
  /** The features whose verify commands are due. */
  verify: readonly Feature[];
  remember: boolean;
  /** Why nothing is to run, worded to follow "as". */
  excuse?: string;
  /** False: only verify commands. */
  project?: boolean;
}

export interface Job extends ProjectCommand {
  rule: 'commands-green' | 'feature-verified';
  feature?: Feature;
}

const NO_COMMANDS = {
  rule: 'commands-green',
  file: CONFIG_FILE,
  message: 'There is no command to run, so nothing shows that the project works.',
  fix:
    `give package.json a "check" or "build" script, or name the commands in ${CONFIG_FILE}:\n` +
    '"commands": { "check": "<the command that tests the project>" }\n' +
    'A project that has none says so with "commands": {}',
} as const;

/** Adds the findings, the commands' results, notes and the rules that were applied to `verdict`. */
export async function checkCommands(
  gate: Gate,
  verdict: Verdict,
  setting: Setting,
  options: CommandOptions,
): Promise<void> {
  const { policy } = setting;
  const rules = (['commands-green', 'feature-verified'] as const).filter(
    (rule) => levelOf(policy, rule) !== 'off' && (rule === 'feature-verified' || options.project !== false),
  );
  const jobs: Job[] = [];
  if (rules.includes('commands-green')) {
    const configured = policy.config?.commands !== undefined;
    const commands = projectCommands(policy, configured ? undefined : await packageJson(gate, options.tree));
    jobs.push(...commands.map((command) => ({ ...command, rule: 'commands-green' as const })));
    if (jobs.length === 0 && !configured && !options.excuse) {
      verdict.findings.push(...(await toFindings([NO_COMMANDS], setting)));
      verdict.judged.add('commands-green');
    }
  }
  for (const feature of rules.includes('feature-verified') ? options.verify : []) {
    if (!feature.verify) continue;
    const name = `verify ${citationOf(feature)}`;
    jobs.push({
      rule: 'feature-verified',
      feature,
      name,
      run: feature.verify,
      timeoutSeconds: DEFAULT_TIMEOUT_SECONDS,
    });
  }

  const excuse = options.excuse ?? (options.tree && !isOk(verdict) ? 'another rule has an error' : undefined);
  let skipped = jobs;
  if (excuse && jobs.length > 0) verdict.notes.push(`Commands were not run, as ${excuse}.`);
  else if (jobs.length > 0)
    skipped = await (await import('./run-jobs.ts')).runJobs(gate, verdict, setting, jobs, options);
  for (const { name, run } of skipped) verdict.commands.push({ name, run, status: 'not-run' });
  if (options.excuse) return;
  for (const rule of rules) {
    const isComplete = !skipped.some((job) => job.rule === rule);
    if (isComplete || verdict.findings.some((finding) => finding.rule === rule)) verdict.judged.add(rule);
  }
}

async function packageJson({ repo }: Gate, tree: string | undefined): Promise<string | undefined> {
  return tree ? repo.trees.text(tree, 'package.json') : textOnDisk(repo, 'package.json');
}
