// The tree of a before-run: the one that is being judged, with only its source put back.

import { GITLINK } from '../git/check-out.ts';
import type { Repository } from '../git/repository.ts';
import type { Replacement, TreeFile } from '../git/tree-files.ts';
import { treeWith } from '../git/tree-files.ts';
import { groupBy, unique } from '../support/collections.ts';
import { decode } from '../support/text.ts';
import type { Lab } from './lab.ts';
import type { TestResult } from './reports/report.ts';
import { belongsToTests, setUpMatcher, sourceMatcher } from './roles.ts';
import { checkScriptsOf } from './scripts.ts';
import { takesStandIns, withStandIns } from './stand-ins/index.ts';
import type { SourceChange } from './stand-ins/source-change.ts';
import { withoutTypeChecks } from './stand-ins/type-checks.ts';
import { titleOfTest } from './test-names.ts';
import { fingerprintsIn } from './written-tests.ts';

const LARGEST_STOOD_IN_FILE = 4 * 1024 * 1024;

export interface BeforeTree {
  tree: string;
  /** The paths that were put back. With none, the work changed no source. */
  reverted: string[];
  /** The check scripts that differ from the old ones, and stayed. */
  scripts: string[];
  /** The work changed no source, so the settings of tools were put back instead. */
  isSetUp: boolean;
}

export interface Reversal {
  /** The tree to take the source from. Undefined takes all source away. */
  base: string | undefined;
  /** The commands that will run. Their check scripts stay. */
  commands: readonly string[];
  /** The tests that will run. Where there are any, names that the old source lacks get stand-ins. */
  tests: readonly TestResult[];
}

export async function beforeTree(lab: Lab, tree: string, { base, commands, tests }: Reversal): Promise<BeforeTree> {
  const { repo } = lab.gate;
  const [now, then] = [await lab.filesOf(tree), base ? await lab.filesOf(base) : new Map<string, TreeFile>()];
  const isSource = await sourceMatcher(lab.policy, lab.isRecord);
  const isCheckScript = await checkScriptsOf(repo, tree, commands);
  const testFiles = await plainTestFiles(repo, now, tests);
  const differing = unique([...now.keys(), ...then.keys()]).filter((path) => {
    const [after, before] = [now.get(path), then.get(path)];
    // The old commit of a submodule may be missing from this clone.
    const isSubmodule = [after, before].some((file) => file?.mode === GITLINK);
    return after?.oid !== before?.oid && !isSubmodule && !testFiles.has(path);
  });
  // The work of a set-up feature, such as a CI workflow, is all in files that otherwise stay.
  const isSetUp = base !== undefined && !differing.some(isSource);
  // Which work delivered a feature that was built earlier is not known, so a plain command loses the settings too.
  const takesSettings = isSetUp || (base === undefined && tests.length === 0);
  const isSetting = takesSettings ? await setUpMatcher(lab.policy, lab.isRecord, commands) : undefined;
  const changed = differing.filter((path) => isSource(path) || isSetting?.(path));
  const reverted = changed.filter((path) => !isCheckScript(path));
  const replacements = new Map<string, Replacement>(reverted.map((path) => [path, then.get(path)]));
  if (tests.length > 0 && reverted.length > 0) {
    const texts = [...(await standIns(repo, reverted, now, then)), ...(await uncheckedTests(repo, now, tests))];
    for (const [path, text] of texts)
      replacements.set(path, { mode: (now.get(path) ?? then.get(path))?.mode ?? '100644', text });
  }
  return { tree: await treeWith(repo, tree, replacements), reverted, scripts: changed.filter(isCheckScript), isSetUp };
}

async function textOf(repo: Repository, file: TreeFile | undefined): Promise<string | undefined> {
  const bytes = file?.mode.startsWith('100') && (await repo.objects.read(file.oid, LARGEST_STOOD_IN_FILE)).bytes;
  return bytes ? decode(bytes) : undefined;
}

/** A file in which a runner found tests stays whatever its name, unless those tests stand beside the code. */
async function plainTestFiles(
  repo: Repository,
  files: Map<string, TreeFile>,
  tests: readonly TestResult[],
): Promise<Set<string>> {
  const plain = new Set<string>();
  for (const [path, inFile] of groupBy(tests, (test) => test.file)) {
    if (path === undefined || belongsToTests(path) || path.endsWith('.rs')) continue;
    const file = files.get(path);
    const fingerprintOf = await fingerprintsIn(repo, path, file?.oid);
    const isInSource = (await textOf(repo, file))?.includes('import.meta.vitest');
    // A doctest is not found among the written tests, so its file counts as source too.
    if (!isInSource && inFile.some((test) => fingerprintOf?.(titleOfTest(test)))) plain.add(path);
  }
  return plain;
}

async function standIns(
  repo: Repository,
  paths: readonly string[],
  now: Map<string, TreeFile>,
  then: Map<string, TreeFile>,
): Promise<Map<string, string>> {
  const changes: SourceChange[] = [];
  for (const path of paths.filter(takesStandIns)) {
    const [before, after] = await Promise.all([textOf(repo, then.get(path)), textOf(repo, now.get(path))]);
    // A link, or a file too large to read, is only put back.
    if ((before !== undefined) === then.has(path) && (after !== undefined) === now.has(path))
      changes.push({ path, before, after });
  }
  return withStandIns(changes);
}

/** ts-jest and ts-node refuse a test whose types no longer fit, and then an empty test would look like a real one. */
async function uncheckedTests(
  repo: Repository,
  files: Map<string, TreeFile>,
  tests: readonly TestResult[],
): Promise<Map<string, string>> {
  const unchecked = new Map<string, string>();
  if (tests.every(({ runner }) => runner === 'vitest' || runner === 'playwright')) return unchecked;
  for (const [path, file] of files) {
    if (!/\.[cm]?tsx?$/.test(path) || !belongsToTests(path)) continue;
    const text = withoutTypeChecks(path, (await textOf(repo, file)) ?? '');
    if (text !== undefined) unchecked.set(path, text);
  }
  return unchecked;
}
