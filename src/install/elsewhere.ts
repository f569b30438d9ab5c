// Looks for a list or a handoff that the project keeps where the gate does not look, so that init starts no second one.
import { isArchived, LIST_NAMES } from '../features/discover.ts';
import { STATUS_KEYS } from '../features/fields.ts';
import { type FeatureList, fixFor, readList } from '../features/read.ts';
import { meaningOf } from '../features/states.ts';
import type { Policy } from '../gate/policy/policy.ts';
import { mainHandoff } from '../handoff/find.ts';
import { contentOnDisk } from '../shift/disk.ts';
import { GateError } from '../support/errors.ts';
import { nameOf } from '../support/paths.ts';
import { listSome, shellWord } from '../support/text.ts';
import type { Plan } from './plan.ts';

/** What lies in these folders is a sample, test data or someone else's. */
const NOT_THE_PROJECTS =
  /(?:^|\/)[._]*(?:tests?|testdata|fixtures?|mocks?|examples?|samples?|templates?|skills|node_modules|vendor|third[-_]party|dist|build|public|locales?|i18n)_*\/|[._-](?:example|sample|template|schema)\.\w+$/i;
const isOwn = (path: string): boolean => !NOT_THE_PROJECTS.test(path) && !isArchived(path);

const FEATURES_NAME = /(?:feature|prd)[^/]*\.json$/i;
const TASKS_NAME = /(?:tasks?|stories|backlog|plan|roadmap|requirements|tests)\.json$/i;
const OTHER_FORMAT = /^(?:feature[-_]?list\.(?:md|ya?ml|toml)|prd\.ya?ml)$/i;
/** The task lists of spec-kit, Kiro and OpenSpec. */
const SPEC_TASKS = /^(?:\.kiro\/specs|specs|openspec\/changes)\/[^/]+\/tasks\.md$/;
const MOST_READ = 200;

const NEW_LIST = 'init --new-list starts an empty list all the same';

/** The one list that is surely the project's plan. Where there is doubt, it throws an error that asks. */
export async function listElsewhere(
  plan: Plan,
  policy: Policy,
  files: readonly string[],
): Promise<FeatureList | undefined> {
  const own = files.filter(isOwn);
  const read = async (path: string) => {
    const content = contentOnDisk(plan.repo, path);
    return content && readList(path, content, policy.statuses);
  };
  const sure: FeatureList[] = [];
  const possible: string[] = [];
  for (const path of own.filter((one) => FEATURES_NAME.test(one) || TASKS_NAME.test(one)).slice(0, MOST_READ)) {
    const list = await read(path);
    const hasListName = LIST_NAMES.includes(nameOf(path).toLowerCase());
    if (!list || 'cause' in list) {
      if (hasListName) possible.push(path);
      continue;
    }
    const entries = list.features.map(({ entry }) => entry);
    const hasPasses = entries.some(({ passes }) => typeof passes === 'boolean');
    const hasStatus = entries.some((entry) => STATUS_KEYS.some((key) => meaningOf(entry[key], list.statuses)));
    // An application's own data can be called tasks.json and have a status too.
    if (hasPasses || (hasStatus && FEATURES_NAME.test(path))) sure.push(list);
    else if (hasStatus || hasListName) possible.push(path);
  }
  if (sure.length === 1) return sure[0];

  const doubtful = sure.length > 0 ? sure.map(({ path }) => path) : possible;
  if (doubtful[0]) {
    throw new GateError(
      `${listSome(doubtful)} may be the feature list, so init did not start another.`,
      `name the list, as in init --list ${shellWord(doubtful[0])}. If it is not there, ${NEW_LIST}.`,
    );
  }
  for (const path of own.filter((one) => OTHER_FORMAT.test(nameOf(one)) || SPEC_TASKS.test(one))) {
    const list = await read(path);
    if (!list || !('cause' in list) || !list.unsupported) continue;
    if (!SPEC_TASKS.test(path)) throw new GateError(`${path} ${list.cause}.`, `${fixFor(list)}. Or ${NEW_LIST}.`);
    plan.notes.push(`${path} ${list.cause}. The gate judges only the features that you add to the new list.`);
    break;
  }
  return undefined;
}

const HANDOFF_NAME =
  /^(?:(?:claude|codex|gemini|agent|session|dev|project|current)[-_]?)?(?:hand-?off|progress)(?:[-_](?:log|notes))?\.(?:md|txt)$/i;
/** A "progress.md" here describes a progress bar. */
const MANUAL_PAGE = /(?:^|\/)(?:components?|widgets?|ui|api|reference|elements?|src)\//i;
const DEEPEST_HANDOFF = 3;

/** Of several, one that lies nearest to the root. */
export function handoffElsewhere(files: readonly string[]): string | undefined {
  const depthOf = (path: string): number => path.split('/').length;
  const found = files.filter((path) => HANDOFF_NAME.test(nameOf(path)) && isOwn(path) && !MANUAL_PAGE.test(path));
  const nearest = Math.min(DEEPEST_HANDOFF, ...found.map(depthOf));
  return mainHandoff(found.filter((path) => depthOf(path) === nearest));
}
