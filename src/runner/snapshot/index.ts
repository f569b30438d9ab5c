// A snapshot: a private copy of one tree, with the project's dependencies, that is brought up to date for each run.
import { mkdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { checkOut, checkOutState, onlyInWorkTree, SYMBOLIC_LINK } from '../../git/check-out.ts';
import type { Repository } from '../../git/repository.ts';
import { mainWorkTree } from '../../git/work-trees.ts';
import { surplus } from '../../support/collections.ts';
import { debug } from '../../support/debug.ts';
import { GateError, messageOf } from '../../support/errors.ts';
import { nameOf } from '../../support/paths.ts';
import { entriesOf } from '../files.ts';
import { installsAmong, isEnvFile, nearestModules } from '../installs.ts';
import type { RunTarget } from '../request.ts';
import type { Effects, Left, Site } from '../site.ts';
import { storeFolder } from '../store.ts';
import { Copies } from './copies.ts';
import { retire } from './folders.ts';
import { isWithin, Layout, type Loan } from './layout.ts';
import { type Lease, takeLease } from './lease.ts';
import { findLeftovers, type Leftovers, removeLeftovers } from './leftovers.ts';
import { lend, lendLinkedBy, lendNamedBy } from './lender.ts';
import { isManifest } from './outside.ts';
import { activeEnvironment, isPythonProjectFile, withImportsRedirected } from './python.ts';
import { lendBriefly } from './short-loans.ts';
import { checkOutSources, type Source } from './source.ts';
import { snapshotEnvironment } from './variables.ts';

type Target = RunTarget & { tree: string };

interface Occasion {
  forcedBy: string[];
  /** What remembered runs left. If all of it is still there, it stays. */
  wanted: readonly Left[];
  signal: AbortSignal;
}

export async function openSnapshot(repo: Repository, target: Target, occasion: Occasion): Promise<Site> {
  const lease = await takeLease(repo.root, occasion.signal);
  // A before-tree has a side of its own, so the two never share build output and each changes little between runs.
  const side = join(lease.folder, target.before ? 'b' : 'a');
  const prepare = (): Promise<Site> => new Snapshot(repo, target, occasion, lease, side).prepare();
  try {
    return await prepare().catch((error: unknown) => {
      occasion.signal.throwIfAborted();
      // A command may have left it in any state, such as with files that belong to another user.
      debug('starting the snapshot afresh after', [messageOf(error)], side);
      for (const folder of [`${side}.records`, side]) retire(folder);
      return prepare();
    });
  } catch (error) {
    lease.end();
    occasion.signal.throwIfAborted();
    throw new GateError(
      `The snapshot could not be made: ${messageOf(error)}`,
      `make room in ${storeFolder()}, or set TMPDIR to another folder. A partial clone must be able to fetch its missing files.`,
    );
  }
}

class Snapshot implements Site {
  readonly cwd: string;
  readonly forcedBy: string[];
  readonly isSpoiled = false;
  env: NodeJS.ProcessEnv = {};
  reliesOn: string[] = [];

  readonly #target: Target;
  readonly #occasion: Occasion;
  readonly #lease: Lease;
  readonly #side: string;
  readonly #repo: Repository;
  readonly #layout: Layout;
  readonly #copies: Copies;
  #sources: Source[] = [];
  #shortLoans: Loan[] = [];
  #leftovers = new Map<string, string>();

  constructor(repo: Repository, target: Target, occasion: Occasion, lease: Lease, side: string) {
    this.#repo = repo;
    this.#target = target;
    this.#occasion = occasion;
    this.#lease = lease;
    this.#side = side;
    this.#layout = new Layout(side, repo.root, mainWorkTree(repo));
    this.#copies = new Copies(this.#layout, `${side}.records`);
    this.cwd = this.#layout.project.to;
    this.forcedBy = occasion.forcedBy;
  }

  async prepare(): Promise<Site> {
    const [layout, lease, records] = [this.#layout, this.#lease, `${this.#side}.records`];
    mkdirSync(records, { recursive: true });
    this.#sources = await checkOutSources({ layout, lease, records }, this.#repo, this.#target);
    const names = new Set(this.#sources.flatMap(({ state }) => state.files.map(({ path }) => nameOf(path))));
    const isPython = [...names].some(isPythonProjectFile);
    const environment = isPython ? activeEnvironment(this.#repo.root) : undefined;

    const absent = this.#sources.flatMap((source) => source.absent.map((path) => source.prefix + path));
    await this.#lendDependencies(absent, environment);
    this.#clearLeftovers();
    const { include } = this.#target;
    if (include.length > 0 || absent.some((path) => isEnvFile(nameOf(path))))
      this.#shortLoans = await lendBriefly(layout, lease, await this.#ignored(), include);
    // A command that writes to one of these has built something, like any other.
    const lentFiles = findLeftovers(
      this.#shortLoans.map(({ to }) => to),
      new Set(),
    ).files;
    this.#leftovers = new Map([...this.#leftovers, ...lentFiles]);

    this.reliesOn = [...layout.loans, ...this.#shortLoans].map(({ from }) => from);
    this.env = snapshotEnvironment(layout, names.has('Cargo.toml'));
    if (environment) this.env.VIRTUAL_ENV = layout.copyOf(environment);
    if (isPython) this.env = withImportsRedirected(this.env, layout, join(records, 'python'));
    return this;
  }

  holds(left: readonly Left[]): boolean {
    return intact(left, this.#leftovers) !== undefined;
  }

  async settle(): Promise<Effects> {
    const { isolated } = this.#target;
    const [states, hasGenerated] = await Promise.all([
      Promise.all(this.#sources.map(checkOutState)),
      // Looking through every dependency again takes time, and only proof needs to know.
      isolated && this.#copies.haveChanged(),
    ]);
    const changed: string[] = [];
    for (const [index, now] of states.entries()) {
      const source = this.#sources[index] as Source;
      // A file that was committed with the wrong line ends differs as soon as it is checked out.
      const own = surplus(now.changed, source.state.changed);
      changed.push(...own.map((path) => source.prefix + path));
      source.state.others = now.others;
      if (own.length === 0) continue;
      await checkOut(source, source.tree, this.#lease.lock.file);
      source.state = await checkOutState(source);
    }

    const { files, built } = this.#findLeftovers();
    const left = [...files].filter(([path, signature]) => this.#leftovers.get(path) !== signature);
    this.#leftovers = files;
    const builds = left.some(([path]) => built.has(path)) || hasGenerated === true;
    return { changed, builds, left: isolated && !hasGenerated ? Object.fromEntries(left) : 'unknown' };
  }

  async lacks(): Promise<string[]> {
    const lent = [...this.#lent(), ...this.#shortLoans.map(({ to }) => to)];
    const ignored = await this.#ignored();
    return ignored.filter((path) => !lent.some((copy) => isWithin(copy, resolve(this.cwd, path))));
  }

  close(): void {
    this.#lease.end();
  }

  async #ignored(): Promise<string[]> {
    const lists = this.#sources.map(async (source) =>
      (await onlyInWorkTree(source, 'ignored')).map((path) => source.prefix + path),
    );
    return (await Promise.all(lists)).flat();
  }

  async #lendDependencies(absent: readonly string[], environment: string | undefined): Promise<void> {
    const { root } = this.#repo;
    const layout = this.#layout;
    for (const path of installsAmong(root, absent)) lend(layout, path);
    const isUntracked = (path: string): boolean =>
      !isWithin(root, path) || absent.some((listed) => isWithin(resolve(root, listed), path));
    for (const path of [nearestModules(root), environment]) if (path && isUntracked(path)) lend(layout, path);
    for (const { repo, folder, state } of this.#sources) {
      for (const { path, mode } of state.files) {
        if (mode === SYMBOLIC_LINK) lendLinkedBy(layout, join(folder, path), dirname(join(repo.root, path)));
        else if (isManifest(nameOf(path))) lendNamedBy(layout, join(folder, path), dirname(join(repo.root, path)));
      }
    }
    await this.#copies.update(this.#occasion.signal);
  }

  #clearLeftovers(): void {
    const { files, caches } = this.#findLeftovers();
    this.#leftovers = intact(this.#occasion.wanted, files) ?? new Map();
    removeLeftovers(this.#untracked(), new Set([...this.#lent(), ...caches, ...this.#leftovers.keys()]));
  }

  #findLeftovers(): Leftovers {
    return findLeftovers(this.#untracked(), this.#lent());
  }

  #lent(): Set<string> {
    return new Set(this.#layout.loans.map(({ to }) => to));
  }

  /** All in the snapshot that is not tracked: in the project, and beside each folder that leads to it. */
  #untracked(): string[] {
    const paths = this.#sources.flatMap(({ folder, state }) => state.others.map((path) => resolve(folder, path)));
    for (let path = this.cwd; path !== this.#layout.top; path = dirname(path)) {
      for (const { name } of entriesOf(dirname(path)))
        if (name !== basename(path)) paths.push(join(dirname(path), name));
    }
    return paths;
  }
}

/** The files that these runs left between them, provided that each is still as it was left. */
function intact(left: readonly Left[], present: ReadonlyMap<string, string>): Map<string, string> | undefined {
  if (left.includes('unknown')) return undefined;
  const files = new Map(left.flatMap((one) => Object.entries(one)));
  return [...files].every(([path, signature]) => present.get(path) === signature) ? files : undefined;
}
