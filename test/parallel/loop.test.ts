// Runs the loops of docs/parallel.md as they are printed, with a script in the agent's place.
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, feature, ROOT, repoAt, tempFolder } from '../support/repo.ts';

const [ONE, SEVERAL] = [...readFileSync(join(ROOT, 'docs/parallel.md'), 'utf8').matchAll(/```sh\n(.*?)```/gs)].map(
  ([, text]) => text,
);

const SHIFT = `id=$(harness-gate claim | sed -n 's/^Claimed: \\([^ ]*\\).*/\\1/p')`;
const BUILD = `harness-gate pass $id --evidence "Sent a message and saw it arrive." &&
  echo "- $id is built, and was not tried on a phone." >> session-handoff.md && git add -A && git commit -qm "$id: build it"`;
const BLOCK = 'harness-gate block $id --reason "Needs a key" && git commit -qam "Block $id"';

function runLoop(loop, agent, features) {
  const outside = repoAt(tempFolder());
  outside.write({
    'bin/harness-gate': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
    'bin/claude': `#!/bin/sh\n${SHIFT}\necho $id >> "${outside.root}/shifts"\n{ ${agent}\n} >/dev/null\n`,
    'project/feature_list.json': { features },
    'project/harness-gate.json': { commands: {} },
    shifts: '',
  });
  for (const name of ['harness-gate', 'claude']) chmodSync(join(outside.root, 'bin', name), 0o755);
  const repo = repoAt(join(outside.root, 'project'));
  const run = (script) => repo.run('sh', ['-c', script], { env: { PATH: `${outside.root}/bin:${process.env.PATH}` } });
  const setUp = run('git init -qb main && harness-gate init && git add -A && git commit -qm "Plan the work"');
  expect(setUp.code, setUp.out).toBe(0);
  return { ...run(loop), shifts: outside.read('shifts').trim().split('\n'), repo };
}

test.each([
  ['the list is complete', BUILD, 0, ['F-1', 'F-2']],
  ['only blocked work is left', BLOCK, 1, ['F-1', 'F-2']],
  ['a shift commits nothing', 'true', 1, ['F-1']],
  ['a shift fails', 'git commit -q --allow-empty -m "$id: start"; exit 1', 1, ['F-1']],
])('the loop for one agent stops when %s', (_, agent, code, shifts) => {
  const result = runLoop(ONE, agent, [feature('F-1'), feature('F-2')]);
  expect(result, result.out).toMatchObject({ code, shifts });
  expect(result.repo.report('status').claims).toEqual([]);
});

test('the loop for three agents builds each feature once, and leaves it all on main', { timeout: 180_000 }, () => {
  const features = [...['F-1', 'F-2', 'F-3', 'F-4'].map((id) => feature(id)), feature('F-5', { dependsOn: ['F-4'] })];
  const { code, out, shifts, repo } = runLoop(SEVERAL, BUILD, features);
  expect(code, out).toBe(0);
  expect(shifts.toSorted()).toEqual(features.map(({ id }) => id));
  expect(repo.report('audit')).toMatchObject({ passing: 5, findings: [] });
});
