import type { CommitHeader } from './commits.ts';

const [OURS, THEIRS, BEHIND_A_BASE] = [1, 2, 4];

/** Answers questions about commits that are listed already, which saves a git process for each merge. */
export class CommitGraph {
  readonly #commits: readonly CommitHeader[];
  readonly #places: Map<string, number>;

  /** `commits` has parents before children. */
  constructor(commits: readonly CommitHeader[]) {
    this.#commits = commits;
    this.#places = new Map(commits.map(({ sha }, place) => [sha, place]));
  }

  treeOf(sha: string): string | undefined {
    return this.#commits[this.#places.get(sha) ?? -1]?.tree;
  }

  /** As `git merge-base --all`. Undefined if the answer may lie among commits that are not listed. */
  mergeBases(commits: readonly string[]): string[] | undefined {
    // Marks spread from children to parents. A commit that gets the marks of both sides first is a best ancestor.
    const marks = new Map<string, number>();
    let unsettled = 0;
    const isOpen = (mark = BEHIND_A_BASE): number => (mark & BEHIND_A_BASE ? 0 : 1);
    const add = (sha: string, mark: number): void => {
      const earlier = marks.get(sha);
      marks.set(sha, (earlier ?? 0) | mark);
      unsettled += isOpen(marks.get(sha)) - isOpen(earlier);
    };
    for (const [index, sha] of commits.entries()) add(sha, index === 0 ? OURS : THEIRS);
    const bases: string[] = [];
    let place = Math.max(...commits.map((sha) => this.#places.get(sha) ?? -1));
    for (; place >= 0 && unsettled > 0; place--) {
      const { sha, parents } = this.#commits[place] as CommitHeader;
      const mark = marks.get(sha);
      if (mark === undefined) continue;
      unsettled -= isOpen(mark);
      const isBase = mark === (OURS | THEIRS);
      if (isBase) bases.push(sha);
      for (const parent of parents) add(parent, isBase ? mark | BEHIND_A_BASE : mark);
    }
    return unsettled === 0 ? bases : undefined;
  }
}

/** `tip` and its ancestors among `commits`, which has parents before children. */
export function withAncestors<One extends CommitHeader>(commits: readonly One[], tip: One): Set<One> {
  const wanted = new Set([tip.sha]);
  for (const { sha, parents } of commits.toReversed())
    if (wanted.has(sha)) for (const parent of parents) wanted.add(parent);
  return new Set(commits.filter(({ sha }) => wanted.has(sha)));
}
