import { gateFileKind } from '../gate/policy/manifest.ts';
import { visibleFiles } from '../git/work-tree.ts';
import { shellWord } from '../support/text.ts';
import { RUN_GATE } from './launcher.ts';
import type { Plan } from './plan.ts';

/** What init did, or would do, and what is left for the user. */
export async function summaryOf(plan: Plan, applied: boolean): Promise<string> {
  const { steps } = plan;
  const notes = [...plan.notes, ...(applied ? await ignoredFiles(plan) : [])].map((note) => `\nNote: ${note}`);
  if (steps.length === 0) return ['Nothing to change: the gate is installed.', ...notes].join('\n');
  const width = Math.max(...steps.map(({ target }) => target.length));
  const done = steps.map(({ verb, target, why }) => `  ${verb.padEnd(6)}  ${target.padEnd(width)}  ${why}`);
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

async function ignoredFiles(plan: Plan): Promise<string[]> {
  const visible = new Set(await visibleFiles(plan.repo));
  const ignored = plan.steps
    .filter(({ verb, shared, target }) => shared && verb !== 'stage' && !visible.has(target))
    .map(({ target }) => shellWord(target));
  return ignored.length > 0 ? [`git ignores some of these files. To commit them: git add -f ${ignored.join(' ')}`] : [];
}
