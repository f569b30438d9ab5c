// Looks for causes of a failure that lie in this machine and not in the commit.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { mainWorkTree } from '../git/work-trees.ts';
import { unique } from '../support/collections.ts';
import { RECORDED_PATHS_FILE } from '../support/file-names.ts';
import type { Clues } from '../support/outcome.ts';
import { nameOf } from '../support/paths.ts';
import { lines } from '../support/text.ts';
import { spellingOf } from './environment.ts';
import { entriesOf } from './files.ts';
import { isCache, nearestModules } from './installs.ts';
import type { Site } from './site.ts';
import { isReport } from './snapshot/leftovers.ts';

const MOST_FILES = 500;
const MOST_NAMED = 3;
const MOST_LISTED = 20;

/** The settings of editors, agents and hooks, which no command needs. */
const FOR_PEOPLE = /^\.(?:idea|vscode|claude|codex|cursor|gemini|husky)\//;

/** The first that the project has decides. */
const NODE_INSTALLERS = {
  'pnpm-lock.yaml': 'pnpm install',
  'yarn.lock': 'yarn install',
  'bun.lock': 'bun install',
  'package-lock.json': 'npm ci',
  'package.json': 'npm install',
};
const PYTHON_INSTALLERS = {
  'uv.lock': 'uv sync',
  'poetry.lock': 'poetry install',
  'requirements.txt': 'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt',
  'pyproject.toml': 'python3 -m venv .venv && .venv/bin/pip install -e .',
};

/** `said` is the command with its output. */
export async function findClues(repo: Repository, site: Site, said: string): Promise<Clues> {
  const lacking = await site.lacks();
  return {
    ignored: lacking && ignoredSuspects(repo.root, site.cwd, lacking, said),
    install: missingInstall(repo),
    node: otherNode(repo, site.env),
  };
}

function ignoredSuspects(root: string, cwd: string, lacking: readonly string[], said: string): Clues['ignored'] {
  const suspects = lacking.filter((path) => {
    const name = nameOf(path.replace(/\/$/, ''));
    return !isCache(name) && !isReport(name) && !FOR_PEOPLE.test(path) && !existsSync(join(root, path, '.git'));
  });
  const mentioned = missingPathsIn(said, cwd);
  const matches = suspects
    .flatMap((path) => filesAt(root, path))
    .map((file) => ({ file, length: endingsOf(stemOf(file)).find((ending) => mentioned.has(ending))?.length ?? 0 }));
  const longest = matches.reduce((most, { length }) => Math.max(most, length), 1);
  const named = matches.filter(({ length }) => length === longest).map(({ file }) => file);
  return { named: named.slice(0, MOST_NAMED), others: suspects.slice(0, MOST_LISTED) };
}

/** The stems of what reads as a path or as a Python module, and is not in the snapshot. */
function missingPathsIn(said: string, cwd: string): Set<string> {
  const text = said.replaceAll(cwd, '.').replaceAll('\\', '/');
  const words = (text.match(/[\p{L}\p{N}_./-]{2,300}/gu) ?? []).map((word) => word.replace(/\.+$/, ''));
  const modules = [...text.matchAll(/'([\w.]+)'/g)].map(([, name = '']) => name.replaceAll('.', '/'));
  const paths = unique([...words.filter((word) => /[./]/.test(word)), ...modules]);
  return new Set(
    paths
      .map((path) => path.replace(/^\.{0,2}\/(?:\.\.\/)*/, ''))
      .filter((path) => !existsSync(join(cwd, path)))
      .map(stemOf),
  );
}

/** A path as an import would name it: with no extension, and a folder standing for its index file. */
function stemOf(path: string): string {
  return path.replace(/(?<=[^/.])(?:\.d)?\.\w+$/, '').replace(/\/(?:index|__init__|mod)$/, '');
}

/** An import is relative, so it may name only the end of a path. The longest comes first. */
function endingsOf(path: string): string[] {
  const names = path.split('/');
  return names.map((_, index) => names.slice(index).join('/'));
}

/** The files nearest to the top come first, and a large folder is cut short. */
function filesAt(root: string, path: string): string[] {
  const found = [path];
  for (const folder of found) {
    if (!folder.endsWith('/') || found.length > MOST_FILES) continue;
    for (const entry of entriesOf(join(root, folder)).slice(0, MOST_FILES))
      if (!isCache(entry.name)) found.push(`${folder}${entry.name}${entry.isDirectory() ? '/' : ''}`);
  }
  return found.filter((file) => !file.endsWith('/'));
}

function missingInstall(repo: Repository): string | undefined {
  const { root } = repo;
  const main = mainWorkTree(repo);
  const has = (name: string, folder = root): boolean => existsSync(join(folder, name));
  const installer = (table: Record<string, string>): string | undefined =>
    Object.entries(table).find(([file]) => has(file))?.[1];

  const needsModules =
    has('package.json') &&
    (/"(?:dev)?dependencies"\s*:\s*\{\s*"/i.test(readFileSync(join(root, 'package.json'), 'utf8')) ||
      (main !== undefined && nearestModules(main) !== undefined));
  if (needsModules && !nearestModules(root) && !has('.pnp.cjs')) return installer(NODE_INSTALLERS);
  const needsEnvironment = main !== undefined && has('.venv', main) && !has('.venv') && !process.env.VIRTUAL_ENV;
  return needsEnvironment ? installer(PYTHON_INSTALLERS) : undefined;
}

/** init records its Node on the second line of this file. */
function otherNode(repo: Repository, env: NodeJS.ProcessEnv): Clues['node'] {
  const record = join(repo.commonDir, RECORDED_PATHS_FILE);
  if (!existsSync(record) || !existsSync(join(repo.root, 'package.json'))) return undefined;
  const expected = lines(readFileSync(record, 'utf8'))[1];
  const found = (env[spellingOf(env, 'PATH')] ?? '')
    .split(delimiter)
    .map((folder) => join(folder, process.platform === 'win32' ? 'node.exe' : 'node'))
    .find((path) => existsSync(path));
  if (!expected || !found || (existsSync(expected) && realpathSync(expected) === realpathSync(found))) return undefined;
  return { found, expected };
}
