// Makes git merge lists and handoffs with the gate's driver. All of it is local to a clone: git never reads a driver's
// command from a committed file, so committed attributes would gain nothing.
import { join } from 'node:path';
import { LIST_PLACES } from '../features/discover.ts';
import type { Gate } from '../gate/history/context.ts';
import { RUN_GATE } from '../gate/policy/manifest.ts';
import type { Policy } from '../gate/policy/policy.ts';
import { setLocally, setting } from '../git/set-up.ts';
import { handoffFolders, NOTES_FOLDER } from '../handoff/find.ts';
import { projectOnDisk } from '../shift/merge-project.ts';
import { unique } from '../support/collections.ts';
import { type Markers, withBlock } from '../support/marked-block.ts';
import { isGlob } from '../support/paths.ts';
import type { Plan } from './plan.ts';

const DRIVER = 'harness-gate';
const SETTING = `merge.${DRIVER}.driver`;
const MARKERS: Markers = { begin: '# harness-gate:merge', end: '# /harness-gate:merge' };

/** A crash exits with 1 and a missing or older gate with 2 or 127, so a conflict needs a code of its own. */
export const DRIVER_EXITS = { merged: 0, leftToGit: 2, conflict: 3 } as const;

/**
 * What git runs, in a shell. Unless the gate merged the file or found a conflict, git's own merge takes over. The
 * launcher's complaint about a missing gate is hidden, and the gate's own words go where git's messages go.
 */
const COMMAND = [
  `${RUN_GATE} merge-driver --marker-size %L -- %O %A %B %P >&2 2>/dev/null;`,
  `case $? in ${DRIVER_EXITS.merged}) ;; ${DRIVER_EXITS.conflict}) exit 1 ;;`,
  '*) git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1 ;; esac',
].join(' ');

const literally = (path: string): string => path.replace(/[*?[\\]/g, '\\$&');
const inAnyCase = (text: string): string => text.replace(/[a-z]/g, (letter) => `[${letter.toUpperCase()}${letter}]`);

/** The patterns may match too much, as the driver leaves any other file to git. */
function patternsFor({ handoffFiles, config }: Policy, lists: readonly string[]): string[] {
  const byName = (folder: string): string[] => [
    ...['hand*off', 'progress'].flatMap((word) =>
      ['md', 'txt', 'json'].map((type) => `${folder}*${inAnyCase(`${word}*.${type}`)}`),
    ),
    `${folder}${inAnyCase(NOTES_FOLDER)}**`,
  ];
  // Attributes have no braces or groups, and a plain path in the config also covers what lies below it.
  const configured = (glob: string): string[] =>
    isGlob(glob)
      ? [glob.replace(/\{[^}/]*\}|[@+?!]?\([^)/]*\)/g, '*')]
      : [glob.replace(/\/$/, ''), `${glob.replace(/\/$/, '')}/**`];
  return unique([
    ...(lists.length > 0 ? lists : LIST_PLACES).map(literally),
    ...(handoffFiles?.filter((glob) => !glob.startsWith('!')).flatMap(configured) ??
      handoffFolders(lists).map(literally).flatMap(byName)),
    ...(handoffFiles && config?.handoff?.perBranch ? [`${NOTES_FOLDER}**`] : []),
  ]);
}

/** A pattern from the root. One with a space or a quote in it must be quoted. */
function attributeLine(pattern: string, attribute: string): string {
  return `${/[\s"]/.test(pattern) ? JSON.stringify(`/${pattern}`) : `/${pattern}`} ${attribute}`;
}

/** A clone's attributes outrank the project's, so the drivers that it chose for such files are repeated after ours. */
function chosenDrivers(attributes: string): string[] {
  const choices = attributes.matchAll(/^([^#\s]\S*\.(?:md|txt|json))[ \t](?:.*[ \t])?(merge=\S+)/gim);
  return [...choices].map(([, pattern, driver]) => `${pattern} ${driver}`);
}

/** Adds no step if the clone is set up already. `lists` are the paths of the feature lists. */
export async function planMergeDriver(plan: Plan, policy: Policy, lists: readonly string[]): Promise<void> {
  const { repo } = plan;
  const why = 'merges lists feature by feature, and handoffs section by section';
  const file = join(repo.commonDir, 'info', 'attributes');
  if ((await setting(repo, SETTING)) !== COMMAND) {
    plan.steps.push({
      verb: 'set',
      target: SETTING,
      why,
      shared: false,
      apply: () => setLocally(repo, SETTING, COMMAND),
    });
  }
  const allLists = unique([...lists, ...(await projectOnDisk(repo)).lists]).sort();
  const lines = patternsFor(policy, allLists).map((pattern) => attributeLine(pattern, `merge=${DRIVER}`));
  const chosen = chosenDrivers(plan.read('.gitattributes') ?? '');
  plan.write(
    file,
    withBlock(plan.read(file) ?? '', MARKERS, [...lines, ...chosen].join('\n')),
    'which files the merge driver is for',
  );
}

/** For a clone whose lists have not been read. */
export async function planMergeDriverForClone(plan: Plan, { repo }: Gate): Promise<void> {
  const { policy, lists } = await projectOnDisk(repo);
  await planMergeDriver(plan, policy, lists);
}
