// An editable Python install imports from the work tree by absolute path, wherever the command runs.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { ignored, visibleFiles } from '../git/work-tree.ts';
import { isDefined, unique } from '../support/collections.ts';
import { folderOf, nameOf, repoPath } from '../support/paths.ts';
import { lines } from '../support/text.ts';
import { isVirtualEnv } from './borrow.ts';
import { wayInto } from './environment.ts';

const PROJECT_FILE = /^(?:pyproject\.toml|setup\.py|setup\.cfg)$/;
const SOURCE = /\.(?:py[iwx]?|pxd)$/;
const POINTER = /\.(?:pth|egg-link)$|^_.*editable.*\.py$/;
/** These keep their environments where only they know. */
const MANAGED = /\b(?:poetry|pipenv|pdm|hatch|rye|pixi|conda|mamba|micromamba)\s+(?:run|test)\b/;
const SITE_FOLDERS = 'import site; print(*site.getsitepackages(), site.getusersitepackages(), sep="\\n")';

/** Those of the `dirty` paths that the commands could import from the work tree, even in a snapshot. */
export async function importableFromWorkTree(
  repo: Repository,
  dirty: readonly string[],
  runs: readonly string[],
): Promise<string[]> {
  const files = await visibleFiles(repo);
  const expanded = dirty.flatMap((path) => (path.endsWith('/') ? files.filter((file) => file.startsWith(path)) : path));
  const sources = [...files, ...expanded].filter((path) => SOURCE.test(path));
  if (sources.length === 0) return [];
  const projects = files.filter((path) => PROJECT_FILE.test(nameOf(path))).map(folderOf);
  const installed = (await siteFolders(repo, [...files, ...dirty], runs)).flatMap((site) => targetsIn(repo.root, site));
  const targets = unique([...installed, ...(runs.some((run) => MANAGED.test(run)) ? projects : [])]);

  return targets.flatMap((target) => {
    const topOf = (path: string): string => path.slice(0, path.indexOf('/', target.length) + 1);
    const packages = new Set(sources.filter((path) => path.startsWith(target)).map(topOf));
    // Data beside the code counts too. A project's root also holds files that are nothing to Python.
    const isPackageData = (path: string): boolean =>
      (target !== '' && !projects.includes(target)) || (topOf(path) !== '' && packages.has(topOf(path)));
    return expanded.filter(
      (path) =>
        path === `${target.slice(0, -1)}.py` || (path.startsWith(target) && (SOURCE.test(path) || isPackageData(path))),
    );
  });
}

async function siteFolders(repo: Repository, paths: readonly string[], runs: readonly string[]): Promise<string[]> {
  const folders = [...(await ignored(repo)), ...paths.filter((path) => nameOf(path) === 'pyvenv.cfg').map(folderOf)];
  const environments = [
    ...folders.map((path) => join(repo.root, path)).filter(isVirtualEnv),
    ...runs.flatMap((run) => run.match(/(?<![\w.])\/[^\s"'=:]+(?=\/bin\/)/g) ?? []),
    process.env.VIRTUAL_ENV,
    process.env.CONDA_PREFIX,
  ].filter(isDefined);
  const ofEnvironments = environments.flatMap((folder) => [
    join(folder, 'Lib', 'site-packages'),
    ...namesIn(join(folder, 'lib'))
      .filter((name) => /^py/.test(name))
      .map((name) => join(folder, 'lib', name, 'site-packages')),
  ]);
  const onPath = ['python3', 'python'].flatMap((python) =>
    lines(spawnSync(python, ['-c', SITE_FOLDERS], { cwd: repo.root, encoding: 'utf8', timeout: 10_000 }).stdout ?? ''),
  );
  return unique([...ofEnvironments, ...onPath]);
}

/** The folders of the repository that a site-packages folder points to: '' for the root, else with a slash. */
function targetsIn(root: string, site: string): string[] {
  return namesIn(site)
    .filter((name) => POINTER.test(name))
    .flatMap((name) => readFileSync(join(site, name), 'utf8').split(/['"\r\n]/))
    .map((piece) => wayInto(root, piece.trim()))
    .filter(isDefined)
    .map((way) => (way === '' ? '' : `${repoPath(way).replace(/(?:\/__init__)?\.py$/, '')}/`));
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}
