// The packages of one tree: their scripts, and which of them are workspaces.

import type { Repository } from '../../../git/repository.ts';
import { isObject, type JsonObject, objectIn, stringsIn } from '../../../support/json.ts';
import { folderOf, nameOf, repoPath } from '../../../support/paths.ts';
import { filesOfTree } from '../../history/files.ts';
import { scriptsIn } from '../../policy/project-commands.ts';
import { isCommandFile } from './files.ts';

export interface Package {
  folder: string;
  file: string;
  name: unknown;
  scripts: Map<string, string>;
  workspaces: unknown;
}

/** pnpm's workspaces need no package.json in the root. */
const BARE_ROOT: Package = {
  folder: '',
  file: 'package.json',
  name: undefined,
  scripts: new Map(),
  workspaces: undefined,
};

export class Packages {
  readonly #repo: Repository;
  readonly #tree: string;
  readonly #packages = new Map<string, Promise<Package | undefined>>();
  readonly #workspaces = new Map<string, Promise<Package[]>>();
  #folders: Promise<string[]> | undefined;

  constructor(repo: Repository, tree: string) {
    this.#repo = repo;
    this.#tree = tree;
  }

  text(path: string): Promise<string | undefined> {
    return this.#repo.trees.text(this.#tree, path);
  }

  async pnpmSettings(folder: string): Promise<JsonObject | undefined> {
    const text = await this.text(`${folder}pnpm-workspace.yaml`);
    return text === undefined ? undefined : (await import('../yaml-facts.ts')).parseYaml(text);
  }

  in(folder: string): Promise<Package | undefined> {
    const found = this.#packages.get(folder) ?? this.#read(folder);
    this.#packages.set(folder, found);
    return found;
  }

  /** The package that a package manager finds from a folder: its own, or the nearest above. */
  async around(folder: string): Promise<Package> {
    return (await this.in(folder)) ?? (folder === '' ? BARE_ROOT : this.around(folderOf(folder.slice(0, -1))));
  }

  /** The workspaces that a program finds from a package: those of the nearest root that declares any. */
  workspacesAround(start: Package, program: string): Promise<Package[]> {
    const key = `${program} ${start.folder}`;
    const found =
      this.#workspaces.get(key) ?? this.#rootOf(start).then((root) => this.#findWorkspaces(root ?? start, program));
    this.#workspaces.set(key, found);
    return found;
  }

  /** Where a package of another tree is in this one. Undefined if it was deleted together with its folder. */
  async homeOf({ folder, name }: Package): Promise<string | undefined> {
    if (folder === '' || (await this.#repo.trees.list(this.#tree, folder)).size > 0) return folder;
    return (await this.#all(() => true)).find((other) => name !== undefined && other.name === name)?.folder;
  }

  async #read(folder: string): Promise<Package | undefined> {
    const file = `${folder}package.json`;
    const text = await this.text(file);
    const { name, workspaces } = objectIn(text) ?? {};
    return text === undefined ? undefined : { folder, file, name, workspaces, scripts: scriptsIn(text) };
  }

  async #rootOf(start: Package): Promise<Package | undefined> {
    if (start.workspaces || (await this.pnpmSettings(start.folder))) return start;
    return start.folder === '' ? undefined : this.#rootOf(await this.around(folderOf(start.folder.slice(0, -1))));
  }

  async #all(isWanted: (folder: string) => boolean): Promise<Package[]> {
    this.#folders ??= filesOfTree(this.#repo, this.#tree)
      .all()
      .then((paths) => paths.filter((path) => nameOf(path) === 'package.json' && isCommandFile(path)).map(folderOf));
    const found = await Promise.all((await this.#folders).filter(isWanted).map((folder) => this.in(folder)));
    return found.filter((one) => one !== undefined);
  }

  /** With no patterns at all, pnpm and Nx take every package that they find. */
  async #findWorkspaces({ folder: root, workspaces }: Package, program: string): Promise<Package[]> {
    const lerna = program === 'lerna' ? objectIn(await this.text(`${root}lerna.json`))?.packages : undefined;
    const pnpm = ['npm', 'yarn', 'bun'].includes(program) ? undefined : await this.pnpmSettings(root);
    const own = isObject(workspaces) ? workspaces.packages : workspaces;
    const patterns = stringsIn(lerna ?? (pnpm ? (pnpm.packages ?? []) : (own ?? '**')));
    const globs = (negated: boolean): string[] =>
      patterns
        .filter((pattern) => pattern.startsWith('!') === negated)
        .map((pattern) => repoPath(`./${pattern.replace(/^!/, '')}/package.json`));
    const { default: picomatch } = await import('picomatch');
    const matches = picomatch(globs(false), { ignore: globs(true) });
    return this.#all(
      (folder) => folder !== root && folder.startsWith(root) && matches(`${folder.slice(root.length)}package.json`),
    );
  }
}
