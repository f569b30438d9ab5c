// The hooks that a coding agent fires around its tool calls, in a session that has begun.
import { devNull } from 'node:os';
import { race, run } from '../measure.mjs';
import { committer, gate, gateHooks, ms, node, row, times } from '../projects.mjs';

export default async function () {
  const { folder } = await committer('agent-hooks', gateHooks);
  const hook = (hook_event_name, command) => {
    const event = { hook_event_name, session_id: 'one', cwd: folder, tool_name: 'Bash', tool_input: { command } };
    return gate(folder, ['agent', 'claude'], { input: JSON.stringify(event) });
  };
  const commit = () =>
    run(folder, 'git', ['commit', '-q', '--no-verify', '--allow-empty', '-m', 'Tidy\n\nNo-Feature: upkeep']);
  hook('SessionStart').work();
  const { empty, ...ours } = race(21, {
    empty: { work: () => run(folder, node, [devNull]) },
    'Before a tool, `npm test`': hook('PreToolUse', 'npm test'),
    'Before a tool, `git commit`': hook('PreToolUse', 'git add -A && git commit -m x'),
    'After a tool that made no commit': hook('PostToolUse', 'npm test'),
  });
  const after = race(21, {
    'After a commit, with up to 21 in the session': { ...hook('PostToolUse', 'git commit -m x'), prepare: commit },
  });
  for (const [name, time] of Object.entries({ ...ours, ...after }))
    row(name, ms(time), `empty Node ${ms(empty)}`, `${times(time / empty)} its time`);
}
