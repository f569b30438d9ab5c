// Which files are the handoffs, in a commit or on disk.
import { readBranches } from '../../git/branches.ts';
import type { Repository } from '../../git/repository.ts';
import {
  DEFAULT_HANDOFF,
  handoffFolders,
  handoffMatcher,
  isNoteName,
  mainHandoff,
  NOTES_FOLDER,
  noteOfBranch,
} from '../../handoff/find.ts';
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
  /** Those that exist, apart from the notes. */
  found: string[];
  /** With `handoff.perBranch`, the notes that branches have written. */
  notes: string[];
  isHandoff: PathTest;
}

/** A file that the config names by its path is a handoff of its own, even in the notes' folder. */
function isNote({ config, handoffFiles }: Policy, path: string): boolean {
  return config?.handoff?.perBranch === true && isNoteName(path) && !handoffFiles?.includes(path);
}

/** Whether a path is a handoff or a branch's note. */
export async function handoffTest(policy: Policy, lists: readonly string[]): Promise<PathTest> {
  const isNamed = await handoffMatcher(policy.handoffFiles, lists);
  return (path) => isNamed(path) || isNote(policy, path);
}

/** The file that this work tree should write to: its branch's note with `handoff.perBranch`, or else the main one. */
export async function handoffToWrite(repo: Repository, { config }: Policy, main: string): Promise<string> {
  if (!config?.handoff?.perBranch) return main;
  const { current, defaults } = await readBranches(repo);
  return current === undefined || defaults.includes(current) ? main : noteOfBranch(current);
}

async function filesBelow(files: Files, folder: string): Promise<string[]> {
  const below = [...(await files.entriesIn(folder))].map(([name, { kind }]) =>
    kind === 'folder' ? filesBelow(files, `${folder}${name}/`) : kind === 'file' ? [folder + name] : [],
  );
  return (await Promise.all(below)).flat();
}

/** `matcher` saves compiling the config's globs again, where the caller has done that. */
export async function findHandoffs(
  files: Files,
  policy: Policy,
  lists: readonly string[],
  matcher?: PathTest,
): Promise<Handoffs> {
  const { handoffFiles, config } = policy;
  const isHandoff = matcher ?? (await handoffTest(policy, lists));
  const isShared: PathTest = (path) => isHandoff(path) && !isNote(policy, path);
  const notes = config?.handoff?.perBranch
    ? (await filesBelow(files, NOTES_FOLDER)).filter((path) => isNote(policy, path)).sort()
    : [];
  const logFolders = handoffFolders(lists).map((folder) => `${folder}progress/`);
  const listIn = async (some: string[]): Promise<string[]> =>
    (await Promise.all(unique(some).map((folder) => filesIn(files, folder)))).flat();
  const hasLogFolder = async (): Promise<boolean> =>
    (await Promise.all(logFolders.map((folder) => files.entriesIn(folder)))).some((entries) => [...entries].length > 0);

  let found = (await listIn(handoffPlaces(policy, lists))).filter(isShared);
  // A configured glob and a progress/ folder can both reach deeper than one listing.
  if (found.length === 0 && (handoffFiles || (await hasLogFolder()))) found = (await files.all()).filter(isShared);
  return { main: mainHandoff(latestFirst(found)) ?? nameForFirst(handoffFiles), found, notes, isHandoff };
}

/** The folders in which handoffs usually lie. */
export function handoffPlaces({ handoffFiles }: Policy, lists: readonly string[]): string[] {
  const folders = handoffFolders(lists);
  return handoffFiles?.map(folderBeforeGlob) ?? [...folders, ...folders.map((folder) => `${folder}progress/`)];
}

function folderBeforeGlob(pattern: string): string {
  return pattern.replace(/[^/]*(?:[*?[{].*)?$/, '');
}

/** Logs that differ in a date or a number come last, the latest of them first. */
export function latestFirst(paths: readonly string[]): string[] {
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
