// Finds the changed files that hold a line some rule looks for.

import type { Repository } from '../../git/repository.ts';
import type { Change, Rule } from '../../rules/rule.ts';
import { isDefined } from '../../support/collections.ts';
import { decode } from '../../support/text.ts';
import type { ChangedPath } from '../history/changed-paths.ts';

const LARGEST_SCANNED_FILE = 2 * 1024 * 1024;
const FILES_AT_ONCE = 64;

const VENDORED = /(?:^|\/)(?:node_modules|vendor|third_party|site-packages)\//;
const NOT_SOURCE = /\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|tgz|jar|woff2?|ttf|mp[34]|wasm|bin|min\.js|map)$/i;

export function isOwnFile(path: string): boolean {
  return !VENDORED.test(path);
}

export function isScanned({ path, isFile, after }: Pick<ChangedPath, 'path' | 'isFile' | 'after'>): boolean {
  return isFile && after !== undefined && isOwnFile(path) && !NOT_SOURCE.test(path);
}

export async function markedFiles(
  repo: Repository,
  changes: readonly ChangedPath[],
  applied: readonly Rule[],
): Promise<Change['markedFiles']> {
  const rules = applied.filter((rule) => rule.marker);
  const textOf = async (oid: string): Promise<string> => {
    const { bytes } = await repo.objects.read(oid, LARGEST_SCANNED_FILE);
    return !bytes || bytes.includes(0) ? '' : decode(bytes);
  };
  const scan = async ({
    path,
    before,
    after = '',
    move,
  }: ChangedPath): Promise<Change['markedFiles'][number] | undefined> => {
    const earlier = move?.before ?? before;
    if (earlier.includes(after)) return undefined;
    const text = await textOf(after);
    if (!rules.some((rule) => rule.marker?.(path)?.test(text))) return undefined;
    return { path, after: text, before: (await Promise.all(earlier.map(textOf))).join('\n') };
  };
  const files = rules.length > 0 ? changes.filter(isScanned) : [];
  const marked: Change['markedFiles'] = [];
  for (let start = 0; start < files.length; start += FILES_AT_ONCE) {
    marked.push(...(await Promise.all(files.slice(start, start + FILES_AT_ONCE).map(scan))).filter(isDefined));
  }
  return marked;
}
