// Which recorded tests a change may have harmed. This reads files and runs nothing.

import { isDeepStrictEqual } from 'node:util';
import type { Feature } from '../features/feature.ts';
import { isPassing } from '../features/feature.ts';
import type { ChangedPath } from '../gate/history/changed-paths.ts';
import type { Repository } from '../git/repository.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import { objectIn } from '../support/json.ts';
import { nameOf } from '../support/paths.ts';
import { decode } from '../support/text.ts';
import { isRunnerConfig, mayBeCheckScript, mayHoldTests } from './roles.ts';
import { checkScriptsOf } from './scripts.ts';
import type { RecordedTest } from './test-names.ts';
import { recordedTests } from './test-names.ts';
import type { Fingerprints } from './written-tests.ts';
import { fingerprintsIn, mentionsFile } from './written-tests.ts';

/**
 * `gone` and `edited` are about the test's own lines. `nearby` says that its file changed elsewhere, and `set-up` that
 * something changed which decides whether it runs.
 */
export type Touch = 'gone' | 'edited' | 'nearby' | 'set-up';

export interface GuardedTest extends RecordedTest {
  touch: Touch | undefined;
  /** The file that holds it after the change, where that is known. */
  home: string | undefined;
}

/** A passing feature's record, and what one change did to it. */
export interface GuardedProof {
  feature: Feature;
  /** The commit before the change, at which the record held. */
  since: string;
  tests: GuardedTest[];
  /** A script that its verify command names was edited. For a plain command, that script is the test. */
  hasEditedScript: boolean;
}

export function isOwnLinesTouched({ touch }: GuardedTest): boolean {
  return touch === 'gone' || touch === 'edited';
}

export function isEdited({ tests, hasEditedScript }: GuardedProof): boolean {
  return hasEditedScript || tests.some(isOwnLinesTouched);
}

/** For the work tree as it is, where there is no change to blame. */
export function untouchedProofs(features: readonly Feature[]): GuardedProof[] {
  return features
    .filter((feature) => isPassing(feature) && feature.proof)
    .map((feature) => ({
      feature,
      since: 'HEAD',
      tests: recordedTests(feature).map((test) => ({ ...test, touch: undefined, home: undefined })),
      hasEditedScript: false,
    }));
}

/** `paths` are the changes from the commit `since` to `tree`. `commands` are those that are no verify command. */
export async function guardedProofs(
  repo: Repository,
  features: readonly Feature[],
  { since, tree, paths }: { since: string; tree: string; paths: readonly ChangedPath[] },
  commands: readonly string[],
): Promise<GuardedProof[]> {
  const homes = new Set(features.flatMap(recordedTests).map(({ file }) => file));
  const files = await readTestFiles(
    repo,
    paths.filter(({ path, isFile }) => isFile && (homes.has(path) || mayHoldTests(path))),
  );
  const edits = paths.filter(({ path, before, after }) => before.length > 0 && after && mayBeCheckScript(path));
  const runs = [...commands, ...features.flatMap(({ verify }) => verify ?? [])];
  const isAnyScript = edits.length > 0 ? await checkScriptsOf(repo, tree, runs) : undefined;
  const editsScript = edits.some(({ path }) => isAnyScript?.(path));
  const setUp = editsScript || (await changesSetUp(repo, paths)) ? 'set-up' : undefined;

  const proofs: GuardedProof[] = [];
  for (const feature of features) {
    const tests: GuardedTest[] = [];
    for (const test of recordedTests(feature)) {
      const { touch = setUp, home } = await touchOn(repo, tree, test, files);
      tests.push({ ...test, touch, home });
    }
    const isPlain = tests.length === 0 && feature.verify !== undefined && editsScript;
    const isScript = isPlain ? await checkScriptsOf(repo, tree, [feature.verify ?? '']) : undefined;
    proofs.push({ feature, since, tests, hasEditedScript: edits.some(({ path }) => isScript?.(path)) });
  }
  return proofs;
}

interface TestFile {
  path: string;
  /** One for each version that it comes from. A version that cannot be read is undefined. */
  before: (Fingerprints | undefined)[];
  after: Fingerprints | undefined;
}

async function readTestFiles(repo: Repository, changes: readonly ChangedPath[]): Promise<TestFile[]> {
  const files: TestFile[] = [];
  // Where nothing but new files arrive, no recorded test can have changed, and no parser has to load.
  for (const { path, before, after } of changes.some(({ before }) => before.length > 0) ? changes : []) {
    const earlier = await Promise.all(before.map((oid) => fingerprintsIn(repo, path, oid)));
    files.push({ path, before: earlier, after: await fingerprintsIn(repo, path, after) });
  }
  return files;
}

async function touchOn(
  repo: Repository,
  tree: string,
  { file, title }: RecordedTest,
  files: readonly TestFile[],
): Promise<{ touch?: Touch; home: string | undefined }> {
  const versionsIn = ({ before }: TestFile): string[] =>
    before.flatMap((fingerprintOf) => fingerprintOf?.(title) ?? []);
  const recorded = files.find(({ path }) => path === file);
  let origin = recorded && versionsIn(recorded).length > 0 ? recorded : files.find((one) => versionsIn(one).length > 0);
  if (origin && origin !== recorded && !recorded && file !== undefined) {
    // The title is also in a file that the record does not name. That is this test only if it has left its own file.
    const fingerprintOf = await fingerprintsIn(repo, file, await repo.trees.oidOf(tree, file));
    if (fingerprintOf?.(title)) origin = undefined;
  }
  if (!origin) {
    // Its own lines are not known, as its title is made while it runs or its language is not read.
    const isUnread = (one: TestFile): boolean => one.before.includes(undefined) && mentionsFile(title, one.path);
    return { touch: recorded || files.some(isUnread) ? 'nearby' : undefined, home: undefined };
  }

  const arrivals = files.filter((one) => one.after?.(title) && versionsIn(one).length === 0);
  const home = origin.after?.(title) || !origin.after ? origin : arrivals[0];
  if (!home) return { touch: 'gone', home: origin.path };
  if (!versionsIn(origin).includes(home.after?.(title) ?? '')) return { touch: 'edited', home: home.path };
  // In another file a runner may no longer find it.
  return { touch: home === origin ? 'nearby' : 'set-up', home: home.path };
}

/** Manifests change with every dependency, so only the parts that a test runner reads are compared. */
function setUpIn(path: string, text: string): unknown {
  if (path.endsWith('.json')) {
    const { scripts, jest, workspaces, commands, proof, reports } = objectIn(text) ?? {};
    return [scripts, jest, workspaces, commands, proof, reports];
  }
  return text
    .split(/^(?=\[)/m)
    .filter((section) => /^\[+(?:tool[.:])?(?:pytest|test|lib|bin|workspace\]|features)/.test(section));
}

const MANIFESTS = ['package.json', 'pyproject.toml', 'setup.cfg', 'tox.ini', 'Cargo.toml', CONFIG_FILE];

async function changesSetUp(repo: Repository, paths: readonly ChangedPath[]): Promise<boolean> {
  if (paths.some(({ path }) => isRunnerConfig(path))) return true;
  for (const { path, before, after } of paths.filter(
    ({ path, isFile }) => isFile && MANIFESTS.includes(nameOf(path)),
  )) {
    const setUpAt = async (oid: string | undefined): Promise<unknown> =>
      setUpIn(path, decode((oid && (await repo.objects.read(oid)).bytes) || Buffer.alloc(0)));
    if (!isDeepStrictEqual(await setUpAt(before[0]), await setUpAt(after))) return true;
  }
  return false;
}
