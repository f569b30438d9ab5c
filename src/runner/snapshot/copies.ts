// Keeps a snapshot's copies of dependencies equal to the real ones. They are true copies, never links, so nothing that
// a command does to them reaches the real files.
//
// For each folder it records a signature of the real files and one of the copies. Only a folder where either has
// changed is copied again, which also mends whatever a command, a kill or a cleaner of temporary files did.
import { createHash } from 'node:crypto';
import {
  constants,
  type Dirent,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, resolve, sep } from 'node:path';
import { entriesOf, isCache, isEnvFile, isOutOfReach, signatureOf } from '../installs.ts';
import { remove, storeFolder } from '../store.ts';
import { isWithin, type Layout, type Loan, realPathOf } from './layout.ts';
import { isManifest, packageAround, pathsNamedBy } from './outside.ts';

type Signatures = [real: string, copy: string];

/** One folder to copy again, without its subfolders. A loan of a single file is its own only file. */
interface Batch {
  key: string;
  real: string;
  files: Loan[];
  links: { to: string; target: string; isFolder: boolean }[];
}

/** Files in which installers write absolute paths: launchers, their own records, and Python's editable installs. */
const NAMES_PATHS =
  /[\\/](?:(?:\.bin|bin|Scripts)[\\/][^\\/]+|node_modules[\\/]\.[^\\/]+|[^\\/]+\.(?:pth|egg-link)|_[^\\/]*editable[^\\/]*\.py|site-packages[\\/]_[^\\/]+\.py|direct_url\.json)$/;
const MOST_REWRITTEN_BYTES = 4 * 1024 * 1024;
const WORKERS = 8;

export class Copies {
  readonly #layout: Layout;
  readonly #recordFile: string;
  readonly #recorded: Record<string, Signatures>;
  /** By copied folder or single file. */
  readonly #current = new Map<string, Signatures>();
  readonly #stale: Batch[] = [];
  readonly #projects = new Set<Loan>();

  constructor(layout: Layout, recordFile: string) {
    this.#layout = layout;
    this.#recordFile = recordFile;
    this.#recorded = readRecord(recordFile);
  }

  /** Lends installed dependencies. A link to them becomes a copy of what it leads to. */
  lend(path: string): void {
    const loan = { from: realPathOf(path), to: this.#layout.placeOf(path) };
    if (existsSync(path) && !this.#isLent(loan.to) && this.#layout.makeFolder(dirname(loan.to)))
      this.#layout.loans.push(loan);
  }

  /** Lends the packages outside the work tree that a manifest names. */
  lendNamedBy(file: string, realFolder: string): void {
    for (const path of pathsNamedBy(file, realFolder))
      if (!isWithin(this.#layout.project.from, path)) this.#lendPackage(path);
  }

  /** Returns whether anything had to be copied. */
  async update(signal: AbortSignal): Promise<boolean> {
    // The list grows while it is walked, as links and manifests lead to further packages.
    for (const loan of this.#layout.loans) {
      if (statSync(loan.from).isDirectory()) this.#compareFolder(loan, loan.from, loan.to, this.#projects.has(loan));
      else this.#compareFile(loan);
    }
    const batches = this.#stale.values();
    const work = async (): Promise<void> => {
      for (const batch of batches) if (!signal.aborted) await this.#copy(batch);
    };
    // Every worker must have stopped before anyone clears up after an error.
    for (const result of await Promise.allSettled(Array.from({ length: WORKERS }, work)))
      if (result.status === 'rejected') throw result.reason;
    signal.throwIfAborted();
    if (this.#stale.length === 0) return false;
    writeFileSync(this.#recordFile, JSON.stringify(Object.fromEntries(this.#current)));
    return true;
  }

  /** Whether a command has written to the copies since the last call, as a code generator does. */
  haveChanged(): boolean {
    let changed = false;
    for (const [key, [real, copy]] of this.#current) {
      const now = signatureOfCopy(key);
      changed ||= now !== copy;
      this.#current.set(key, [real, now]);
    }
    return changed;
  }

  #isLent(copy: string): boolean {
    return this.#layout.loans.some(({ to }) => isWithin(to, copy));
  }

  #lendPackage(path: string): void {
    const whole = packageAround(path, this.#layout.project.from);
    if (whole === undefined) return;
    const count = this.#layout.loans.length;
    this.lend(whole);
    const loan = this.#layout.loans[count];
    if (loan && basename(whole) !== 'node_modules') this.#projects.add(loan);
  }

  #compareFile(loan: Loan): void {
    if (isManifest(basename(loan.from))) this.lendNamedBy(loan.from, dirname(loan.from));
    this.#note({ key: loan.to, real: signatureOf(loan.from), files: [loan], links: [] }, signatureOfCopy(loan.to));
  }

  /** `isProject`: the folder is part of another project's own files, and not of something installed. */
  #compareFolder(loan: Loan, from: string, to: string, isProject: boolean): void {
    if (this.#current.has(to) || from === storeFolder()) return;
    if (!lstatSync(to, { throwIfNoEntry: false })?.isDirectory()) {
      remove(to);
      mkdirSync(to);
    }
    const entries = entriesOf(from).filter((entry) => isWorthLending(from, entry, isProject));
    const batch: Batch = { key: to, real: '', files: [], links: [] };
    let listing = '';
    for (const entry of entries) {
      const [real, copy] = [from + sep + entry.name, to + sep + entry.name];
      if (entry.isFile()) {
        batch.files.push({ from: real, to: copy });
        listing += `${entry.name}/${signatureOf(real)}/`;
        if (isProject && isManifest(entry.name)) this.lendNamedBy(real, from);
      } else if (entry.isSymbolicLink()) {
        const target = this.#targetOf(loan, real);
        batch.links.push({ to: copy, target, isFolder: process.platform === 'win32' && isFolder(real) });
        listing += `${entry.name}/${target}/`;
      } else listing += `${entry.name}/`;
    }

    const wanted = new Set(entries.map(({ name }) => name));
    const present = entriesOf(to).filter(({ name }) => {
      // Python checks these against their sources, and compiling them again for each run would be slow.
      if (wanted.has(name) || name === '__pycache__') return true;
      remove(to + sep + name);
      return false;
    });
    this.#note({ ...batch, real: hash(listing) }, signatureOfFolder(to, present));
    for (const entry of entries) {
      if (!entry.isDirectory()) continue;
      const { name } = entry;
      this.#compareFolder(loan, from + sep + name, to + sep + name, isProject && name !== 'node_modules');
    }
  }

  #note(batch: Batch, copy: string): void {
    const recorded = this.#recorded[batch.key];
    this.#current.set(batch.key, [batch.real, copy]);
    if (recorded?.[0] !== batch.real || recorded[1] !== copy) this.#stale.push(batch);
  }

  /** Where the copy of a link must point. Only a link to something that is no package, such as Python, stays real. */
  #targetOf(loan: Loan, link: string): string {
    const written = readlinkSync(link);
    const target = resolve(dirname(link), written);
    if (!isAbsolute(written) && isWithin(loan.from, target)) return written;
    const layout = this.#layout;
    const real = realPathOf(target);
    const isInstalled = real.includes(`${sep}node_modules${sep}`);
    const known = layout.copyOf(target, isInstalled ? 'nothing' : 'main work tree');
    if (known === undefined) this.#lendPackage(real);
    return known ?? layout.copyOf(real) ?? target;
  }

  async #copy({ key, real, files, links }: Batch): Promise<void> {
    if (files[0]?.to !== key) remove(`${key}${sep}__pycache__`);
    for (const { to, target, isFolder } of links) {
      remove(to);
      // Windows lets anyone make a junction, but only to a folder. Other systems ignore the type.
      symlinkSync(target, to, isFolder ? 'junction' : 'file');
    }
    for (const { from, to } of files) {
      // Writing over the old copy could write through a link that a command put in its place.
      remove(to);
      try {
        await copyFile(from, to, constants.COPYFILE_FICLONE);
      } catch (error) {
        // What cannot be read, or has just been uninstalled, is missing for commands in the work tree too.
        if (isOutOfReach(error)) continue;
        throw error;
      }
      if (NAMES_PATHS.test(to)) this.#repoint(to);
    }
    this.#current.set(key, [real, signatureOfCopy(key)]);
  }

  #repoint(file: string): void {
    const { size, mode } = statSync(file);
    if (size > MOST_REWRITTEN_BYTES) return;
    const bytes = readFileSync(file);
    const text = bytes.toString();
    const rewritten = bytes.includes(0) ? text : this.#layout.rewrite(text);
    if (rewritten === text) return;
    // The copy may be read-only.
    remove(file);
    writeFileSync(file, rewritten, { mode });
  }
}

function readRecord(file: string): Record<string, Signatures> {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    // There is none yet, or a kill cut it short. Everything is then copied.
    return {};
  }
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Inside a package, a folder with the name of a cache may be part of it. */
function isToolCache(folder: string, name: string): boolean {
  return name === '__pycache__' || (folder.endsWith(`${sep}node_modules`) && isCache(name));
}

function isWorthLending(folder: string, entry: Dirent, isProject: boolean): boolean {
  const { name } = entry;
  if (isToolCache(folder, name)) return false;
  if (!isProject) return true;
  const isTaggedCache = entry.isDirectory() && existsSync(`${folder}${sep}${name}${sep}CACHEDIR.TAG`);
  return name !== '.git' && !isEnvFile(name) && !isCache(name) && !isTaggedCache;
}

function signatureOfCopy(path: string): string {
  const isFile = !lstatSync(path, { throwIfNoEntry: false })?.isDirectory();
  return isFile ? signatureOf(path) : signatureOfFolder(path, entriesOf(path));
}

function signatureOfFolder(folder: string, entries: readonly Dirent[]): string {
  let listing = '';
  for (const entry of entries) {
    if (isToolCache(folder, entry.name)) continue;
    listing += `${entry.name}/${entry.isDirectory() ? '' : signatureOf(folder + sep + entry.name)}/`;
  }
  return hash(listing);
}

function hash(text: string): string {
  return createHash('sha1').update(text).digest('base64');
}
