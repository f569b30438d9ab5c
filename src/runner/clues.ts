// Looks for causes of a failure that lie in this machine and not in the commit.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { mainWorkTree } from '../git/stand-alone.ts';
import type { Clues } from '../support/outcome.ts';
import { nameOf } from '../support/paths.ts';
import { lines } from '../support/text.ts';
import { spellingOf } from './environment.ts';
import { entriesOf, isCache, nearestModules } from './installs.ts';
import type { Site } from './site.ts';
import { isReport } from './snapshot/leftovers.ts';

const MOST_FILES = 500;
const MOST_NAMED = 3;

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
    ignored: lacking && ignoredSuspects(repo.root, lacking, said),
    install: missingInstall(repo),
    node: otherNode(repo, site.env),
  };
}

function ignoredSuspects(root: string, lacking: readonly string[], said: string): Clues['ignored'] {
  const suspects = lacking.filter((path) => {
    const name = nameOf(path.replace(/\/$/, ''));
    return !isCache(name) && !isReport(name) && !existsSync(join(root, path, '.git'));
  });
  const files = suspects.flatMap((path) => filesAt(root, path));
  // Every run of names in the text, such as "generated/client" out of "../generated/client.js".
  const mentioned = new Set(
    (said.replaceAll('\\', '/').match(/[\p{L}\p{N}_./-]+/gu) ?? []).flatMap((word) => endingsOf(stemOf(word))),
  );
  // A longer match is a better one. A bare word, such as "client", is too common to count unless it is imported.
  const score = (file: string): number =>
    endingsOf(stemOf(file)).find((ending) => mentioned.has(ending) && isTelling(ending, file, said))?.length ?? 0;
  const scored = files.map((file) => ({ file, score: score(file) })).sort((a, b) => b.score - a.score);
  const named = scored.filter((entry) => entry.score > 0 && entry.score === scored[0]?.score);
  return { named: named.slice(0, MOST_NAMED).map(({ file }) => file), others: suspects.slice(0, 20) };
}

/** A path as an import would name it: with no extension, and a folder standing for its index file. */
function stemOf(path: string): string {
  return path
    .replace(/\.+$/, '')
    .replace(/(?<=[^/.])(?:\.d)?\.\w+$/, '')
    .replace(/\/(?:index|__init__|mod)$/, '');
}

function endingsOf(path: string): string[] {
  const names = path.split('/').slice(-8);
  return names.map((_, index) => names.slice(index).join('/'));
}

function isTelling(ending: string, file: string, said: string): boolean {
  const name = nameOf(file);
  const imported = [`./${ending}'`, `./${ending}"`, `'${ending}'`, `.${ending}'`, `\`${ending}\``];
  return (
    ending.includes('/') || imported.some((form) => said.includes(form)) || (isWholeName(file) && mentions(said, name))
  );
}

/** Many folders have an index file, so its name alone tells nothing. */
function isWholeName(file: string): boolean {
  return !/\/(?:index|__init__|mod)\.\w+$/.test(file);
}

/** As a name of its own or a relative path, and not as the end of some other path. */
function mentions(said: string, name: string): boolean {
  return said
    .split(name)
    .slice(0, -1)
    .some((before) => /(?:^|[\s'"`(=]|\.\/)$/.test(before.slice(-2)));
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
  const record = join(repo.commonDir, 'harness-gate-paths');
  if (!existsSync(record) || !existsSync(join(repo.root, 'package.json'))) return undefined;
  const expected = lines(readFileSync(record, 'utf8'))[1];
  const found = (env[spellingOf(env, 'PATH')] ?? '')
    .split(delimiter)
    .map((folder) => join(folder, process.platform === 'win32' ? 'node.exe' : 'node'))
    .find((path) => existsSync(path));
  if (!expected || !found || (existsSync(expected) && realpathSync(expected) === realpathSync(found))) return undefined;
  return { found, expected };
}
