// version-1.json holds a project as version 1 of the gate left it, after init, archive, pass, reopen, waive and handoff.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/repo.ts';

const FILES = JSON.parse(readFileSync(join(import.meta.dirname, 'version-1.json'), 'utf8'));
const waiverPaths = Object.keys(FILES).filter((path) => path.includes('/waivers/'));

function storedProject() {
  const repo = scratch();
  repo.commit('Start', FILES);
  return repo;
}

test('its config, list, handoff and waivers are read whole', () => {
  const repo = storedProject();
  expect(repo.report('status', '--verify')).toMatchObject({
    ok: true,
    total: 3,
    passing: 2,
    proof: { claimed: 2 },
    next: { id: 'F-3' },
  });
  const { ok, waivers } = repo.report('audit');
  expect(ok).toBe(true);
  expect(waivers).toMatchObject(waiverPaths.map((file) => ({ file, ...JSON.parse(FILES[file]) })));
});

test('the next shift passes a feature as before, and loses nothing that was written', () => {
  const repo = storedProject();
  expect(repo.gate('pass', 'F-3', '--evidence', 'exported again and saw both messages').code).toBe(0);
  expect(repo.gate('handoff').code).toBe(0);
  repo.stage({ 'session-handoff.md': `${repo.read('session-handoff.md')}Export is mended.\n` });
  expect(repo.report('check', '-m', 'F-3: mend export').findings).toEqual([]);

  const [before, after] = [FILES['feature_list.json'], repo.read('feature_list.json')].map(
    (text) => JSON.parse(text).features,
  );
  expect(after.slice(0, 2)).toEqual(before.slice(0, 2));
  const [written] = FILES['session-handoff.md'].split('<!-- harness-gate:generated -->');
  expect(repo.read('session-handoff.md').split('<!-- harness-gate:generated -->')).toEqual([
    written,
    expect.any(String),
  ]);
});
