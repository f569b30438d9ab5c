// Starts git for queries and object streams. These are on every commit's path, where loading simple-git would be felt.

import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { debug } from '../support/debug.ts';
import { GateError } from '../support/errors.ts';

export interface GitPlace {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export class GitFailure extends GateError {}

/** Keeps GIT_INDEX_FILE and its like, without which `commit -a` would look empty, and pins what could change an answer. */
export function gitPlace(cwd: string, inherited: NodeJS.ProcessEnv): GitPlace {
  const { GIT_GLOB_PATHSPECS: _glob, GIT_ICASE_PATHSPECS: _icase, ...env } = inherited;
  return {
    cwd,
    env: {
      ...env,
      GIT_LITERAL_PATHSPECS: '1',
      GIT_NO_REPLACE_OBJECTS: '1',
      GIT_OPTIONAL_LOCKS: '0',
      GIT_FLUSH: '0',
      LANGUAGE: 'C',
    },
  };
}

/** `ended` resolves with the exit code if it is one of `answers`. */
export function startGit(
  place: GitPlace,
  args: readonly string[],
  answers: readonly number[] = [0],
): { child: ChildProcessWithoutNullStreams; ended: Promise<number> } {
  debug('git', args, place.cwd);
  const child = spawn('git', args, { ...place, windowsHide: true });
  const command = args.find((arg, index) => arg !== '-c' && args[index - 1] !== '-c');
  let complaint = '';
  child.stderr.on('data', (chunk: Buffer) => {
    complaint = (complaint + chunk.toString()).slice(-2000);
  });
  // If git leaves before it has read its input, its exit code says why.
  child.stdin.on('error', () => {});
  const ended = new Promise<number>((resolve, reject) => {
    child.on('error', (error) =>
      reject(new GateError(`git could not start: ${error.message}`, 'install git and put it on PATH.')),
    );
    child.on('close', (code) => {
      if (code !== null && answers.includes(code)) resolve(code);
      else reject(new GitFailure(`git ${command} failed: ${complaint.trim() || `exit code ${code}`}`));
    });
  });
  return { child, ended };
}

export interface QueryOptions {
  input?: string;
  /** Exit code 1 means "none", not a failure. */
  mayBeEmpty?: boolean;
}

export async function queryGit(place: GitPlace, args: readonly string[], options: QueryOptions = {}): Promise<string> {
  const { child, ended } = startGit(place, args, options.mayBeEmpty ? [0, 1] : [0]);
  const chunks: Buffer[] = [];
  child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
  if (options.input === undefined) child.stdin.destroy();
  else child.stdin.end(options.input);
  await ended;
  return Buffer.concat(chunks).toString();
}

/** The records of `-z` output, or of lines. */
export function records(output: string, separator: '\0' | '\n'): string[] {
  return output.split(separator).filter((record) => record !== '');
}
