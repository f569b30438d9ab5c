import { devNull } from 'node:os';
import { race, run } from '../measure.mjs';
import { committer, gate, gateHooks, ms, node, row, times } from '../projects.mjs';

export default async function () {
  const { folder } = await committer('start', gateHooks);
  const toolCall = (command) => ({
    input: JSON.stringify({ hook_event_name: 'PreToolUse', cwd: folder, tool_name: 'Bash', tool_input: { command } }),
  });
  const { empty, ...ours } = race(31, {
    empty: { work: () => run(folder, node, [devNull]) },
    '`status`, 200 features': gate(folder, ['status']),
    'Pre-tool hook, `npm test`': gate(folder, ['agent', 'claude'], toolCall('npm test')),
    'Pre-tool hook, `git commit --no-verify`': gate(
      folder,
      ['agent', 'claude'],
      toolCall('git commit --no-verify -m x'),
    ),
  });
  for (const [name, time] of Object.entries(ours))
    row(name, ms(time), `empty Node ${ms(empty)}`, `${times(time / empty)} its time`);
}
