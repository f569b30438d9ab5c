// Copies the ignored files that commands need for one run only: .env files, and what `snapshot.include` names.
import { constants, copyFileSync, existsSync, lstatSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { nameOf, pathMatcher, repoPath } from '../../support/paths.ts';
import { entriesOf } from '../files.ts';
import { isEnvFile } from '../installs.ts';
import { isWithin, type Layout, type Loan, realPathOf } from './layout.ts';
import type { Lease } from './lease.ts';

/** `ignored` are paths from the root of the work tree. Returns what it lent. */
export async function lendBriefly(
  layout: Layout,
  lease: Lease,
  ignored: readonly string[],
  include: readonly string[],
): Promise<Loan[]> {
  const patterns = include.map((pattern) => repoPath(pattern).replace(/\/$/, ''));
  const isIncluded = await pathMatcher(patterns);
  const fixedParts = patterns.map((pattern) => ({ pattern, fixed: pattern.replace(/[*?[{(].*/, '') }));
  const isNamedIn = (folder: string): boolean => fixedParts.some(({ fixed }) => fixed.startsWith(`${folder}/`));
  const mayMatchIn = (folder: string): boolean =>
    fixedParts.some(({ pattern, fixed }) => fixed !== pattern && `${folder}/`.startsWith(fixed));

  const loans: Loan[] = [];
  const visit = (path: string, isListed: boolean): void => {
    const loan = { from: join(layout.project.from, path), to: join(layout.project.to, path) };
    if (!existsSync(loan.from)) return;
    const isEnv = isListed && isEnvFile(nameOf(path)) && existsSync(dirname(loan.to));
    const isWanted = isEnv || isIncluded(path);
    // What the commit holds always wins.
    if (isWanted && layout.makeFolder(dirname(loan.to)) && !lstatSync(loan.to, { throwIfNoEntry: false })) {
      lease.lendBriefly(loan.to);
      copyFollowingLinks(layout, loan, []);
      loans.push(loan);
      return;
    }
    const isDependency = layout.loans.some(({ to }) => to === loan.to);
    if (lstatSync(loan.from).isDirectory() && (isNamedIn(path) || (!isDependency && (isWanted || mayMatchIn(path)))))
      for (const { name } of entriesOf(loan.from)) visit(`${path}/${name}`, false);
  };
  for (const path of ignored) visit(path.replace(/\/$/, ''), true);
  return loans;
}

/** A link becomes a copy of what it leads to, so that no write can go through it. `above` stops links that loop. */
function copyFollowingLinks(layout: Layout, { from, to }: Loan, above: readonly string[]): void {
  if (!existsSync(from)) return;
  const kind = statSync(from);
  if (kind.isFile()) copyFileSync(from, to, constants.COPYFILE_FICLONE);
  const real = realPathOf(from);
  if (!kind.isDirectory() || [...above, layout.top].some((folder) => isWithin(real, folder))) return;
  layout.makeFolder(to);
  for (const { name } of entriesOf(from))
    copyFollowingLinks(layout, { from: join(from, name), to: join(to, name) }, [...above, real]);
}
