// Every file of a tree, and new trees that differ from one in some files. The real index is never touched.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { queryGit, records } from './process.ts';
import type { Repository } from './repository.ts';
import { PRIVATE_INDEX } from './work-tree.ts';

export interface TreeFile {
  /** As git writes it, such as 100644 for a file, 120000 for a link and 160000 for a submodule. */
  mode: string;
  oid: string;
}

/** By path. */
export function filesInTree(repo: Repository, tree: string): Promise<Map<string, TreeFile>> {
  return listTree(repo, ['-r', tree]);
}

/** What the root and these folders hold, with the folders on the way to them opened too. Each ends in a slash. */
export function entriesInFolders(
  repo: Repository,
  tree: string,
  folders: readonly string[],
): Promise<Map<string, TreeFile>> {
  return listTree(repo, [tree, '--', '.', ...folders.filter(Boolean)]);
}

async function listTree(repo: Repository, args: readonly string[]): Promise<Map<string, TreeFile>> {
  const files = new Map<string, TreeFile>();
  for (const record of records(await repo.query(['ls-tree', '-z', '--full-tree', ...args]), '\0')) {
    const tab = record.indexOf('\t');
    const [mode = '', , oid = ''] = record.slice(0, tab).split(' ');
    files.set(record.slice(tab + 1), { mode, oid });
  }
  return files;
}

/** What a path becomes: an object that git has, or a new text. Undefined removes it. */
export type Replacement = TreeFile | { mode: string; text: string } | undefined;

export async function treeWith(
  repo: Repository,
  tree: string,
  replacements: ReadonlyMap<string, Replacement>,
): Promise<string> {
  if (replacements.size === 0) return tree;
  const folder = mkdtempSync(join(tmpdir(), 'harness-gate-tree-'));
  const place = { ...repo.place, env: { ...repo.place.env, GIT_INDEX_FILE: join(folder, 'index') } };
  const git = (args: string[], input?: string): Promise<string> =>
    queryGit(place, [...PRIVATE_INDEX, '-c', 'core.sparseCheckout=false', ...args], { input });
  try {
    const texts = [...replacements.values()].flatMap((file) => (file && 'text' in file ? [file.text] : []));
    const sources = texts.map((text, index) => {
      writeFileSync(join(folder, `text-${index}`), text);
      return `${join(folder, `text-${index}`)}\n`;
    });
    const [written] = await Promise.all([
      git(['hash-object', '-w', '--no-filters', '--stdin-paths'], sources.join('')),
      git(['read-tree', tree]),
    ]);
    const oids = records(written, '\n').reverse();
    const entries = [...replacements].map(([path, file]) =>
      // Mode 0 removes a path. git still wants a hash of the right length there.
      file ? `${file.mode} ${'text' in file ? oids.pop() : file.oid}\t${path}\0` : `0 ${repo.trees.empty}\t${path}\0`,
    );
    await git(['update-index', '-z', '--index-info'], entries.join(''));
    // A partial clone need not have every file, and fetches those that a snapshot wants.
    return (await git(['write-tree', '--missing-ok'])).trim();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
