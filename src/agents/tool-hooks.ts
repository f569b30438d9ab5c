// The hooks before and after a tool call. For an ordinary call they read a few files, and start no process.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Effect, gitCallsIn } from './guard/effects.ts';
import { folderOfCall, guardEffects, toolEffects } from './guard/tool-call.ts';
import type { HookCall } from './hook-call.ts';
import { readVisit, visitFile } from './session.ts';
import { gatedRootAt, headLogStamp, type WorkTree, workTreeAt } from './work-trees.ts';

export async function beforeTool(call: HookCall): Promise<string | undefined> {
  const effects = await effectsOf(call);
  const gitCalls = gitCallsIn(effects);
  const pushes = gitCalls.some(({ subcommand }) => subcommand === 'push');
  const denial =
    (await guardEffects(effects)) ??
    (pushes ? await (await import('./push.ts')).guardPushes(gitCalls, call.protocol) : undefined);
  if (denial) return `harness-gate: ${denial}`;
  for (const tree of treesUsedBy(call, effects)) {
    if (existsSync(visitFile(tree, call.session))) continue;
    // A record that cannot be written is no reason to disturb every tool call. The end of the turn reports it.
    await (await import('./visits.ts')).enter(tree, call.session).catch(() => undefined);
  }
  return undefined;
}

/** What is newly wrong with the agent's commits. */
export async function afterTool(call: HookCall): Promise<string | undefined> {
  // Reading the command again matters only if it may have committed in another folder.
  const mayLeave = /\b(?:cd|pushd|sl|\w+-location)\b|\s-C/i.test(JSON.stringify(call.event.tool_input ?? ''));
  const news: string[] = [];
  for (const tree of treesUsedBy(call, mayLeave ? await effectsOf(call) : [])) {
    const stamp = headLogStamp(tree);
    if (stamp !== undefined && stamp === readVisit(visitFile(tree, call.session))?.judgedAt) continue;
    news.push(...(await (await import('./new-problems.ts')).untoldProblems(tree, call.session)));
  }
  return news.length > 0 ? `harness-gate: ${news.join('\n\n')}` : undefined;
}

function effectsOf({ event, cwd, protocol }: HookCall): Promise<Effect[]> {
  return toolEffects(event, cwd, protocol.usesPowerShell && process.platform === 'win32');
}

/** Where the call runs, writes or commits. A work tree that it only reads may be another agent's. */
function treesUsedBy({ event, cwd, session }: HookCall, effects: readonly Effect[]): WorkTree[] {
  const folders = [
    cwd,
    ...effects.flatMap((effect) => ('edit' in effect ? dirname(effect.edit.file) : [])),
    ...gitCallsIn(effects).flatMap((call) => (call.movesRefs ? call.cwd : [])),
    folderOfCall(event, cwd),
  ];
  const trees = [...new Set(folders)].flatMap((folder) => workTreeAt(folder) ?? []);
  // A work tree stays the agent's after a commit has deleted the gate's files from it.
  return [...new Map(trees.map((tree) => [tree.root, tree])).values()].filter(
    (tree) => gatedRootAt(tree.root) !== undefined || existsSync(visitFile(tree, session)),
  );
}
