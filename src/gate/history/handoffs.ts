// Which files are the handoffs, in a commit or on disk.
import { DEFAULT_HANDOFF, handoffFolders, handoffMatcher, mainHandoff } from '../../handoff/find.ts';
import { unique } from '../../support/collections.ts';
import type { PathTest } from '../../support/paths.ts';
import { isGlob } from '../../support/paths.ts';
import { inNumberOrder } from '../../support/text.ts';
import type { Policy } from '../policy/policy.ts';
import type { Files } from './files.ts';
import { filesIn } from './files.ts';

export interface Handoffs {
  /** The one to read first and to write to. It may not exist yet. */
  main: string;
  /** Those that exist. */
  found: string[];
  isHandoff: PathTest;
}

/** `matcher` saves compiling the config's globs again, where the caller has done that. */
export async function findHandoffs(
  files: Files,
  { handoffFiles }: Policy,
  lists: readonly string[],
  matcher?: PathTest,
): Promise<Handoffs> {
  const isHandoff = matcher ?? (await handoffMatcher(handoffFiles, lists));
  const logFolders = handoffFolders(lists).map((folder) => `${folder}progress/`);
  const folders = handoffFiles?.map(folderBeforeGlob) ?? [...handoffFolders(lists), ...logFolders];
  const listIn = async (some: string[]): Promise<string[]> =>
    (await Promise.all(unique(some).map((folder) => filesIn(files, folder)))).flat();
  const hasLogFolder = async (): Promise<boolean> =>
    (await Promise.all(logFolders.map((folder) => files.entriesIn(folder)))).some((entries) => [...entries].length > 0);

  let found = (await listIn(folders)).filter(isHandoff);
  // A configured glob and a progress/ folder can both reach deeper than one listing.
  if (found.length === 0 && (handoffFiles || (await hasLogFolder()))) found = (await files.all()).filter(isHandoff);
  return { main: mainHandoff(latestFirst(found)) ?? nameForFirst(handoffFiles), found, isHandoff };
}

function folderBeforeGlob(pattern: string): string {
  return pattern.replace(/[^/]*(?:[*?[{].*)?$/, '');
}

/** Logs that differ in a date or a number come last, the latest of them first. */
function latestFirst(paths: readonly string[]): string[] {
  const numbered = paths
    .filter((path) => /\d/.test(path))
    .sort((left, right) => (inNumberOrder(left) < inNumberOrder(right) ? 1 : -1));
  return [...paths.filter((path) => !/\d/.test(path)), ...numbered];
}

/** The name to suggest while there is no handoff. */
function nameForFirst(configured: readonly string[] | undefined): string {
  return (
    configured?.find((pattern) => !isGlob(pattern)) ??
    configured?.[0]?.replace(/\*\*\//g, '').replace(/\*/g, 'handoff') ??
    DEFAULT_HANDOFF
  );
}
