// Where real paths lie in a snapshot. Below its top folder, a snapshot repeats each real path in full, so that a
// relative path to a sibling project or to a parent's node_modules leads to a copy of it.
import { existsSync, lstatSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, normalize, sep } from 'node:path';

/** A real file or folder, and its copy. */
export interface Loan {
  from: string;
  to: string;
  /** It is another project, with a git folder, secrets and build output of its own that are not to be copied. */
  isProject?: boolean;
}

/** As `pathInside`, for paths that are normalised already. It runs for every dependency folder. */
export function isWithin(folder: string, path: string): boolean {
  return path.startsWith(folder) && (path === folder || path[folder.length] === sep || folder.endsWith(sep));
}

export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}

export class Layout {
  readonly top: string;
  /** The work tree and its place in the snapshot. */
  readonly project: Loan;
  readonly loans: Loan[] = [];
  /** The project, and the main work tree if that is another: dependencies that were installed for it name its source. */
  readonly workTrees: Loan[];

  constructor(top: string, root: string, mainWorkTree: string | undefined) {
    this.top = top;
    this.project = { from: root, to: this.placeOf(root) };
    this.workTrees = [this.project, ...(mainWorkTree ? [{ from: mainWorkTree, to: this.project.to }] : [])];
  }

  placeOf(real: string): string {
    // A Windows drive becomes a folder.
    return join(this.top, real.replace(/^([A-Za-z]):/, '$1'));
  }

  /** The copy of a real path, if the snapshot has a place for it. */
  copyOf(path: string, also: 'main work tree' | 'nothing' = 'nothing'): string | undefined {
    if (!isAbsolute(path)) return undefined;
    const moves = [...this.loans, ...(also === 'nothing' ? [this.project] : this.workTrees)];
    return moved(moves, normalize(path)) ?? moved(moves, realPathOf(path));
  }

  /** Points each absolute path in a script or a setting to its copy. */
  rewrite(text: string): string {
    const moves = [...this.loans, ...this.workTrees].flatMap(({ from, to }) =>
      SPELLINGS.map((spell) => [spell(from), spell(to)] as const),
    );
    const copies = new Map(moves.filter(([from]) => text.includes(from)));
    if (copies.size === 0) return text;
    const longestFirst = [...copies.keys()].sort((a, b) => b.length - a.length);
    const any = longestFirst.map((path) => path.replace(/[^\w\s/]/g, '\\$&')).join('|');
    // The path must not be the end of a longer one, nor the start of a longer name.
    const whole = new RegExp(`(?<=^|[\\s"'=:;!(,]|file://)(?:${any})(?=$|[/\\\\\\s"':;),])`, 'g');
    return text.replace(whole, (path) => copies.get(path) ?? path);
  }

  /** Makes a folder of the snapshot. False if a file or a link is in the way, as writing through a link could do harm. */
  makeFolder(path: string): boolean {
    if (path !== this.top && !this.makeFolder(dirname(path))) return false;
    const found = lstatSync(path, { throwIfNoEntry: false });
    if (!found) mkdirSync(path, { recursive: true });
    return found?.isDirectory() ?? true;
  }
}

/** As it is, as in a string literal, and as in a file URL. */
const SPELLINGS: ((path: string) => string)[] = [
  (path) => encodeURI(path.replaceAll(sep, '/')),
  (path) => path.replaceAll('\\', '\\\\'),
  (path) => path,
];

function moved(moves: readonly Loan[], path: string): string | undefined {
  const [nearest] = moves.filter(({ from }) => isWithin(from, path)).sort((a, b) => b.from.length - a.from.length);
  return nearest && nearest.to + path.slice(nearest.from.length);
}
