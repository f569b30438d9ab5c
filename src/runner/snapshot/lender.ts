// Decides what a snapshot borrows: the dependencies that it is given, and the packages that those lead to.
import { type Dirent, existsSync, lstatSync, readlinkSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, resolve, sep } from 'node:path';
import { isCache, isEnvFile } from '../installs.ts';
import type { Link } from './copy-files.ts';
import { isWithin, type Layout, type Loan, realPathOf } from './layout.ts';
import { packageAround, pathsNamedBy } from './outside.ts';

/** A link to dependencies becomes a copy of what it leads to. */
export function lend(layout: Layout, path: string, isProject = false): void {
  const to = layout.placeOf(path);
  const isLent = layout.loans.some((loan) => isWithin(loan.to, to));
  if (existsSync(path) && !isLent && layout.makeFolder(dirname(to)))
    layout.loans.push({ from: realPathOf(path), to, isProject });
}

/** Lends the packages outside the work tree that a manifest names. */
export function lendNamedBy(layout: Layout, file: string, realFolder: string): void {
  for (const path of pathsNamedBy(file, realFolder))
    if (!isWithin(layout.project.from, path)) lendPackage(layout, path);
}

/** Lends the package outside the work tree that a tracked link leads to. */
export function lendLinkedBy(layout: Layout, link: string, realFolder: string): void {
  // Where links are switched off, git writes a plain file.
  if (!lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const written = readlinkSync(link);
  const path = resolve(realFolder, written);
  if (!isAbsolute(written) && !isWithin(layout.project.from, path)) lendPackage(layout, path);
}

function lendPackage(layout: Layout, path: string): void {
  const whole = packageAround(path, layout.project.from);
  if (whole !== undefined) lend(layout, whole, basename(whole) !== 'node_modules');
}

/**
 * The copy of a link in a loan. If it leads out of the loan, what it leads to is lent as well. Only a link to a lone
 * file, such as the Python of a virtual environment, or to a folder above the work tree still leads to the real thing.
 */
export function lendLink(layout: Layout, loan: Loan, { from, to }: Loan): Link & { leadsOut: boolean } {
  const isFolder = process.platform === 'win32' && existsSync(from) && statSync(from).isDirectory();
  const written = readlinkSync(from);
  const target = resolve(dirname(from), written);
  if (!isAbsolute(written) && isWithin(loan.from, target)) return { to, target: written, isFolder, leadsOut: false };
  const real = realPathOf(target);
  const known = layout.copyOf(target, real.includes(`${sep}node_modules${sep}`) ? 'nothing' : 'main work tree');
  if (known === undefined) lendPackage(layout, real);
  const isPlainFolder = !known && !layout.copyOf(real) && existsSync(real) && statSync(real).isDirectory();
  if (isPlainFolder && !isWithin(real, layout.project.from)) lend(layout, real, true);
  return { to, target: known ?? layout.copyOf(real) ?? target, isFolder, leadsOut: true };
}

/** Inside a package, a folder with the name of a cache may be part of it. */
export function isToolCache(folder: string, name: string): boolean {
  return name === '__pycache__' || (folder.endsWith(`${sep}node_modules`) && isCache(name));
}

/** `isProject`: the folder holds another project's own files, and not something installed. */
export function isWorthLending(folder: string, entry: Dirent, isProject: boolean): boolean {
  const { name } = entry;
  if (isToolCache(folder, name)) return false;
  if (!isProject) return true;
  const isTaggedCache = entry.isDirectory() && existsSync(`${folder}${sep}${name}${sep}CACHEDIR.TAG`);
  return name !== '.git' && !isEnvFile(name) && !isCache(name) && !isTaggedCache;
}
