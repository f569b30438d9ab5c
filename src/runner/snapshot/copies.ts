// Keeps a snapshot's copies of dependencies equal to the real ones.
//
// For each folder it records a signature of the real files and one of the copies. Only a folder where either has
// changed is copied again, which also mends whatever a command, a kill or a cleaner of temporary files did.
import { createHash } from 'node:crypto';
import { type Dirent, lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { entriesOf, signatureOf } from '../files.ts';
import { isVirtualEnv } from '../installs.ts';
import { remove, storeFolder } from '../store.ts';
import { inParallel, type Link, placeFile, placeLink } from './copy-files.ts';
import type { Layout, Loan } from './layout.ts';
import { isToolCache, isWorthLending, lendLink, lendNamedBy } from './lender.ts';
import { isManifest } from './outside.ts';
import { TICK_MS, touchedSince } from './touched.ts';

/** A folder, without what is in its subfolders. A loan of a single file has one of these too. */
interface Entry {
  real: string;
  copy: string;
  /** The inodes of the real folder and its copy. A folder that is moved into place brings files that look old. */
  identity: string;
  folders: string[];
  /** It has a link or a manifest that may lead to another loan, so it is read on every run. */
  leadsOut: boolean;
}

interface CopyLog {
  /** When the real files were last compared, and when their copies were last right. */
  comparedAt: number;
  copiedAt: number;
  folderLoans: Loan[];
  /** By the path of the copy. */
  entries: Record<string, Entry>;
}

interface Batch {
  to: string;
  entry: Entry;
  files: Loan[];
  links: Link[];
}

/** What is known about a folder before it is read. */
interface Visit extends Loan {
  loan: Loan;
  /** The folders that have changed, real or copied. Undefined: any may have. */
  touched: ReadonlySet<string> | undefined;
  /** Its parent has changed, so it may have been removed or replaced. */
  mayBeAnother: boolean;
}

export class Copies {
  readonly #layout: Layout;
  readonly #records: string;
  readonly #last: CopyLog;
  readonly #entries = new Map<string, Entry>();
  readonly #stale: Batch[] = [];
  readonly #store = storeFolder();
  readonly #comparedAt = Date.now();
  readonly #touched: Promise<ReadonlySet<string> | undefined>;
  #copiedAt = 0;

  /** `records` is a folder for its own files. It starts to look for changes at once, while git checks out the tree. */
  constructor(layout: Layout, records: string) {
    this.#layout = layout;
    this.#records = records;
    this.#last = readCopyLog(join(records, 'copies.json'));
    this.#touched = this.#survey().catch(() => undefined);
  }

  async update(signal: AbortSignal): Promise<void> {
    const touched = await this.#touched;
    const surveyed = new Map(this.#last.folderLoans.map(({ from, to }) => [to, from]));
    const folderLoans: Loan[] = [];
    // The list grows while it is walked, as links and manifests lead to further packages.
    for (const loan of this.#layout.loans) {
      if (!statSync(loan.from).isDirectory()) {
        this.#compareFile(loan);
        continue;
      }
      folderLoans.push(loan);
      const wasSurveyed = surveyed.get(loan.to) === loan.from;
      this.#compareFolder({ ...loan, loan, touched: wasSurveyed ? touched : undefined, mayBeAnother: true });
    }

    await inParallel(this.#stale, signal, async ({ to, entry, files, links }) => {
      if (entry.identity) remove(join(to, '__pycache__'));
      links.forEach(placeLink);
      for (const file of files) await placeFile(file, this.#layout);
      entry.copy = signatureOfCopy(to);
    });
    // After this pause, the next run does not take these writes for a command's.
    if (this.#stale.length > 0) await sleep(TICK_MS);
    this.#copiedAt = Date.now();
    const log: CopyLog = {
      comparedAt: this.#comparedAt,
      copiedAt: this.#copiedAt,
      folderLoans,
      entries: Object.fromEntries(this.#entries),
    };
    writeFileSync(join(this.#records, 'copies.json'), JSON.stringify(log));
  }

  /** Whether a command has written to the copies since the last call, as a code generator does. */
  async haveChanged(): Promise<boolean> {
    const tops = this.#layout.loans.map(({ to }) => to);
    const touched = await touchedSince(tops, this.#copiedAt, join(this.#records, 'copied'));
    let changed = false;
    for (const [path, entry] of this.#entries) {
      if (touched && !touched.has(path)) continue;
      const before = entry.copy;
      entry.copy = signatureOfCopy(path);
      changed ||= entry.copy !== before && !isOnlyReinstalled(path, entry);
    }
    return changed;
  }

  /** Which folders of the last run's loans have changed since, real or copied. */
  async #survey(): Promise<ReadonlySet<string> | undefined> {
    const { comparedAt, copiedAt, folderLoans } = this.#last;
    const [reals, copies] = [folderLoans.map(({ from }) => from), folderLoans.map(({ to }) => to)];
    const [real, copied] = await Promise.all([
      touchedSince(reals, comparedAt, join(this.#records, 'compared')),
      touchedSince(copies, copiedAt, join(this.#records, 'copied')),
    ]);
    return real && copied && new Set([...real, ...copied]);
  }

  #compareFile(loan: Loan): void {
    const { from, to } = loan;
    if (isManifest(basename(from))) lendNamedBy(this.#layout, from, dirname(from));
    const entry = { real: signatureOf(from), copy: signatureOfCopy(to), identity: '', folders: [], leadsOut: false };
    this.#note({ to, entry, files: [loan], links: [] });
  }

  #compareFolder(visit: Visit): void {
    const { from, to, loan, isProject } = visit;
    if (this.#entries.has(to) || from === this.#store) return;
    const last = this.#last.entries[to];
    const isSurelySame = last && visit.touched && !visit.mayBeAnother;
    const isNew = !isSurelySame && makeFolderAt(to);
    const identity = isSurelySame ? last.identity : identityOf(visit);
    const touched = !isNew && identity === last?.identity ? visit.touched : undefined;
    const isAsBefore = last && touched && !last.leadsOut && !touched.has(from) && !touched.has(to);
    if (isAsBefore) this.#entries.set(to, last);
    else this.#note(this.#read(visit, identity));

    for (const name of this.#entries.get(to)?.folders ?? []) {
      const inside = { from: from + sep + name, to: to + sep + name, isProject: isProject && name !== 'node_modules' };
      this.#compareFolder({ ...inside, loan, touched, mayBeAnother: !isAsBefore });
    }
  }

  /** It also removes from the copy what the real folder does not have. */
  #read({ from, to, loan, isProject = false }: Visit, identity: string): Batch {
    const entry: Entry = { real: '', copy: '', identity, folders: [], leadsOut: false };
    const batch: Batch = { to, entry, files: [], links: [] };
    const wanted = entriesOf(from).filter((found) => isWorthLending(from, found, isProject));
    let listing = '';
    for (const found of wanted) {
      const { name } = found;
      const paths = { from: from + sep + name, to: to + sep + name };
      listing += `/${name}/`;
      if (found.isDirectory()) entry.folders.push(name);
      else if (found.isSymbolicLink()) {
        const link = lendLink(this.#layout, loan, paths);
        batch.links.push(link);
        listing += link.target;
        entry.leadsOut ||= link.leadsOut;
      } else if (found.isFile()) {
        batch.files.push(paths);
        listing += signatureOf(paths.from);
        if (!isProject || !isManifest(name)) continue;
        lendNamedBy(this.#layout, paths.from, from);
        entry.leadsOut = true;
      }
    }

    // Python checks compiled files against their sources, and compiling them again for each run would be slow.
    const kept = new Set([...wanted.map(({ name }) => name), '__pycache__']);
    for (const { name } of entriesOf(to)) if (!kept.has(name)) remove(to + sep + name);
    entry.real = hash(listing);
    entry.copy = signatureOfCopy(to);
    return batch;
  }

  #note(batch: Batch): void {
    const { to, entry } = batch;
    const last = this.#last.entries[to];
    this.#entries.set(to, entry);
    if (last?.real !== entry.real || last.copy !== entry.copy) this.#stale.push(batch);
  }
}

function readCopyLog(file: string): CopyLog {
  const empty: CopyLog = { comparedAt: 0, copiedAt: 0, folderLoans: [], entries: {} };
  try {
    return { ...empty, ...JSON.parse(readFileSync(file, 'utf8')) };
  } catch {
    // There is none yet, or a kill cut it short. Everything is then copied.
    return empty;
  }
}

/** `uv run` installs the project again whenever it has moved, which rewrites only launchers and the installer's records. */
function isOnlyReinstalled(folder: string, { folders }: Entry): boolean {
  if (folder.endsWith('.dist-info') || isVirtualEnv(folder)) return true;
  if (['bin', 'Scripts'].includes(basename(folder))) return isVirtualEnv(dirname(folder));
  const isNewPackage = (entry: Dirent): boolean =>
    entry.isDirectory() &&
    !folders.includes(entry.name) &&
    !isToolCache(folder, entry.name) &&
    !entry.name.endsWith('.dist-info');
  return basename(folder) === 'site-packages' && !entriesOf(folder).some(isNewPackage);
}

/** Returns whether it had to. */
function makeFolderAt(path: string): boolean {
  if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return false;
  remove(path);
  mkdirSync(path);
  return true;
}

function identityOf({ from, to }: Loan): string {
  return [from, to].map((path) => lstatSync(path, { throwIfNoEntry: false })?.ino).join();
}

function signatureOfCopy(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return signatureOf(path);
  let listing = '';
  for (const entry of entriesOf(path)) {
    if (isToolCache(path, entry.name)) continue;
    listing += `/${entry.name}/${entry.isDirectory() ? '' : signatureOf(path + sep + entry.name)}`;
  }
  return hash(listing);
}

function hash(text: string): string {
  return createHash('sha1').update(text).digest('base64');
}
