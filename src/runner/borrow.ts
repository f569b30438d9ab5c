// Gives a snapshot the files that commands need and git does not track.
import {
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  type Stats,
  statSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { nameOf, pathMatcher, repoPath } from '../support/paths.ts';
import { wayInto } from './environment.ts';

interface Loan {
  root: string;
  snapshot: string;
}

type Kind = Pick<Stats, 'isDirectory' | 'isFile' | 'isSymbolicLink'>;

/** Other dot folders at the top of node_modules are caches, which tools write to. */
const PACKAGE_STORES = ['.bin', '.pnpm', '.prisma', '.bun', '.deno', '.store'];
const ENV_FILE = /^\.env(?:\..+)?$/;

export function isVirtualEnv(folder: string): boolean {
  return existsSync(join(folder, 'pyvenv.cfg'));
}

/** `ignored` and `untracked` are as git lists them: a folder once, with a slash. */
export async function borrow(
  loan: Loan,
  ignored: readonly string[],
  untracked: readonly string[],
  include: readonly string[],
): Promise<void> {
  const bare = (path: string): string => path.replace(/\/$/, '');
  const hasPlace = (path: string): boolean => existsSync(dirname(join(loan.snapshot, path)));
  const isInstalled = (path: string): boolean =>
    ['node_modules', '.venv'].includes(nameOf(path)) || isVirtualEnv(join(loan.root, path));
  for (const path of [...ignored, ...untracked].map(bare)) {
    if (isInstalled(path) && hasPlace(path)) linkInstalled(loan, path);
  }

  const patterns = include.map(repoPath).map(bare);
  const isIncluded = await pathMatcher(patterns);
  const mayHoldIncluded = (folder: string): boolean =>
    patterns.some((pattern) => {
      const fixed = pattern.replace(/[*?[{(].*/, '');
      return fixed.startsWith(`${folder}/`) || (fixed !== pattern && folder.startsWith(fixed));
    });
  const visit = (path: string, listed: boolean): void => {
    const [from, to] = [join(loan.root, path), join(loan.snapshot, path)];
    const kind = statSync(from, { throwIfNoEntry: false });
    // What the commit holds always wins.
    if (!kind || (!kind.isDirectory() && lstatSync(to, { throwIfNoEntry: false }))) return;
    const wanted = isIncluded(path) || (listed && ENV_FILE.test(nameOf(path)) && hasPlace(path));
    if (wanted && !existsSync(to)) {
      mkdirSync(dirname(to), { recursive: true });
      transfer(loan, from, to, kind, copy);
    } else if (lstatSync(from).isDirectory() && (wanted || (mayHoldIncluded(path) && !isInstalled(path)))) {
      for (const name of readdirSync(from)) visit(`${path}/${name}`, false);
    }
  };
  for (const path of ignored) visit(bare(path), true);
}

/** Hard links, as through a symbolic link a workspace package would resolve to the work tree and `npm ci` would empty the real folder. */
function linkInstalled(loan: Loan, path: string): void {
  const [from, to] = [join(loan.root, path), join(loan.snapshot, path)];
  if (!statSync(from, { throwIfNoEntry: false })?.isDirectory() || lstatSync(to, { throwIfNoEntry: false })) return;
  mkdirSync(to);
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const isBookkeeping = entry.name.startsWith('.') && !PACKAGE_STORES.includes(entry.name);
    if (isBookkeeping && entry.isDirectory() && nameOf(path) === 'node_modules') continue;
    // npm rewrites .package-lock.json in place, which would reach the real one through a link.
    transfer(loan, join(from, entry.name), join(to, entry.name), entry, isBookkeeping ? copy : link);
  }
}

function transfer(loan: Loan, from: string, to: string, kind: Kind, place: typeof copy): void {
  if (kind.isFile()) place(from, to);
  else if (kind.isDirectory()) {
    mkdirSync(to);
    for (const entry of readdirSync(from, { withFileTypes: true }))
      transfer(loan, join(from, entry.name), join(to, entry.name), entry, place);
  } else if (kind.isSymbolicLink()) {
    const target = readlinkSync(from);
    const way = wayInto(loan.root, target);
    // Windows lets anyone make a junction, which is what npm links workspaces with. Other systems ignore the type.
    symlinkSync(way === undefined ? target : join(loan.snapshot, way), to, 'junction');
  }
}

function copy(from: string, to: string): void {
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
}

function link(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch {
    // Another file system, or another user's file.
    copy(from, to);
  }
}
