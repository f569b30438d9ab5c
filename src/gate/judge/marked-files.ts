// Finds the changed files that hold a line some rule looks for.

import type { Change, Rule } from '../../rules/rule.ts';
import { isDefined } from '../../support/collections.ts';
import { decode, hasLineMatching } from '../../support/text.ts';
import type { ChangedPath } from '../history/changed-paths.ts';
import type { FileScanner } from './file-scanner.ts';

const FILES_AT_ONCE = 64;

const VENDORED = /(?:^|\/)(?:node_modules|vendor|third_party|site-packages)\//;
/** Media, archives, compiled code and tools' output. Reading them would take most of an audit's time. */
const NOT_SOURCE = new RegExp(
  `\\.(?:${[
    'png|jpe?g|gif|webp|avif|bmp|ico|psd|mp[34]|m4a|wav|ogg|flac|webm|mov|glb|woff2?|[to]tf|eot|pdf|docx|xlsx|pptx',
    'zip|gz|tgz|jar|wasm|bin|exe|dll|so|dylib|class|pyc|sqlite3?|parquet|onnx',
    'min\\.js|map|log|tsbuildinfo',
  ].join('|')})$`,
  'i',
);

export function isOwnFile(path: string): boolean {
  return !VENDORED.test(path);
}

export function isScanned({ path, isFile, after }: Pick<ChangedPath, 'path' | 'isFile' | 'after'>): boolean {
  return isFile && after !== undefined && isOwnFile(path) && !NOT_SOURCE.test(path);
}

export async function markedFiles(
  scanner: FileScanner,
  changes: readonly ChangedPath[],
  applied: readonly Rule[],
): Promise<Change['markedFiles']> {
  const rules = applied.filter((rule) => rule.marker);
  const scan = async ({
    path,
    before,
    after = '',
    move,
  }: ChangedPath): Promise<Change['markedFiles'][number] | undefined> => {
    const earlier = move?.before ?? before;
    if (earlier.includes(after)) return undefined;
    const bytes = await scanner.bytes(path, after);
    const markers = rules.map((rule) => rule.marker?.(path)).filter(isDefined);
    if (!bytes || !hasLineMatching(bytes, markers)) return undefined;
    const texts = await Promise.all(earlier.map((oid) => scanner.text(path, oid)));
    // Without the earlier text, nobody can say that this change added the line.
    return texts.every(isDefined) ? { path, after: decode(bytes), before: texts.join('\n') } : undefined;
  };
  const files = rules.length > 0 ? changes.filter(isScanned) : [];
  const marked: Change['markedFiles'] = [];
  for (let start = 0; start < files.length; start += FILES_AT_ONCE) {
    marked.push(...(await Promise.all(files.slice(start, start + FILES_AT_ONCE).map(scan))).filter(isDefined));
  }
  return marked;
}
