import { existsSync, realpathSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { openRepository, type Repository } from '../../git/repository.ts';
import { GateError } from '../../support/errors.ts';
import { pathInside, repoPath } from '../../support/paths.ts';
import { shellWord } from '../../support/text.ts';
import { LAUNCHER } from '../policy/manifest.ts';
import { ListVersions } from './list-versions.ts';
import { States } from './states.ts';

/** One run of the gate in one repository. */
export interface Gate {
  repo: Repository;
  versions: ListVersions;
  states: States;
  /** A command of the gate, as it must be typed here. */
  command(...args: string[]): string;
}

interface GateOptions {
  /** From --list. */
  list?: string;
  cwd?: string;
  /** How the gate is started, where that is not for this machine to say. */
  program?: string;
  /** The job adds trees to the repository, and must be able to where the git folder is read-only. */
  writesTrees?: boolean;
}

export const NPM_EXEC = 'npm exec --no -- harness-gate';

export async function withGate<Result>(options: GateOptions, job: (gate: Gate) => Promise<Result>): Promise<Result> {
  const cwd = options.cwd ?? process.cwd();
  const opened = await openRepository(cwd);
  const repo = options.writesTrees ? await (await import('../../git/writable.ts')).writableRepository(opened) : opened;
  const list = options.list === undefined ? undefined : listPath(repo.root, cwd, options.list);
  const versions = new ListVersions(repo);
  let program = options.program;
  const command = (...args: string[]): string => {
    program ??= programAt(repo.root, cwd);
    return [program, ...[...args, ...(options.list ? ['--list', options.list] : [])].map(shellWord)].join(' ');
  };
  try {
    return await job({ repo, versions, states: new States(repo, versions, list), command });
  } finally {
    repo.objects.close();
  }
}

/** From the current folder, like any path argument; or from the root, as in the config, if only that exists. */
function listPath(root: string, cwd: string, given: string): string {
  const fromHere = resolve(cwd, repoPath(given));
  const found = [fromHere, resolve(root, repoPath(given))].find((path) => existsSync(path));
  const path = pathInside(root, found ? realpathSync(found) : fromHere);
  if (path === undefined) throw new GateError(`${given} is outside the repository.`, 'give --list a path inside it.');
  return path;
}

/** Never `npx`, which would fetch whatever the registry has under this name. */
function programAt(root: string, cwd: string): string {
  if (existsSync(join(root, 'node_modules', '.bin', 'harness-gate'))) return NPM_EXEC;
  // npm and husky put node_modules/.bin on PATH for their own children only.
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  if (folders.some((folder) => existsSync(join(folder, 'harness-gate')))) return 'harness-gate';
  if (pathInside(root, realpathSync(cwd)) === '' && existsSync(join(root, LAUNCHER))) return `sh ${LAUNCHER}`;
  const script = realpathSync(process.argv[1] ?? '.');
  return `node ${shellWord(pathInside(root, script) ?? repoPath(script))}`;
}
