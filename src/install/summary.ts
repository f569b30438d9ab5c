import { gateFileKind, RUN_GATE } from '../gate/policy/manifest.ts';
import { visibleFiles } from '../git/work-tree.ts';
import { groupBy } from '../support/collections.ts';
import { folderOf } from '../support/paths.ts';
import { shellWord } from '../support/text.ts';
import type { Plan, Step } from './plan.ts';

/** What init did, or would do, and what is left for the user. */
export async function summaryOf(plan: Plan, applied: boolean): Promise<string> {
  const { steps } = plan;
  const notes = [...plan.notes, ...(applied ? await ignoredFiles(plan) : [])].map((note) => `\nNote: ${note}`);
  if (steps.length === 0) return ['Nothing to change: the gate is installed.', ...notes].join('\n');
  const rows = summaryRows(steps);
  const width = Math.max(...rows.map(({ target }) => target.length));
  const done = rows.map(({ verb, target, why }) => `  ${verb.padEnd(6)}  ${target.padEnd(width)}  ${why}`);
  if (!applied) return ['init would do this. Nothing was changed.', ...done, ...notes].join('\n');
  // A hook that was moved aside is not among the gate's own files, which need no citation.
  const movesSharedHook = steps.some(({ verb, shared, target }) => verb === 'move' && shared && gateFileKind(target));
  const commit = `git add -A && git commit -m "Install harness-gate"${movesSharedHook ? ' -m "No-Feature: set-up"' : ''}`;
  const next = [...(steps.some(({ shared }) => shared) ? [commit] : []), `${RUN_GATE} doctor`];
  return [
    'Installed harness-gate.',
    ...done,
    ...notes,
    '\nNext, in the root:',
    ...next.map((line) => `  ${line}`),
  ].join('\n');
}

/** Many files of the clone's own that change in one folder for one reason are one row. */
function summaryRows(steps: readonly Step[]): Step[] {
  const alike = groupBy(steps, ({ verb, target, why, shared }) =>
    [verb, shared ? target : folderOf(target), why].join(),
  );
  return [...alike.values()].map(([first, ...rest]) =>
    rest.length > 0 ? { ...first, target: `${folderOf(first.target)} (${rest.length + 1} files)` } : first,
  );
}

async function ignoredFiles(plan: Plan): Promise<string[]> {
  const visible = new Set(await visibleFiles(plan.repo));
  const ignored = plan.steps
    .filter(({ shared, target }) => shared && !visible.has(target))
    .map(({ target }) => shellWord(target));
  return ignored.length > 0 ? [`git ignores some of these files. To commit them: git add -f ${ignored.join(' ')}`] : [];
}
