import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { feature, passing, project, scratch } from '../support/repo.ts';

const FILE = 'session-handoff.md';

test('the block says what happened since the handoff was last committed', () => {
  const repo = project([passing('F-1'), feature('F-2'), feature('F-3')], {
    'harness-gate.json': { commands: { check: 'make check' } },
  });
  repo.commit('F-2: begin', { 'committed.js': '' });
  repo.write({ 'loose.js': '', 'feature_list.json': { features: [passing('F-1'), passing('F-2'), feature('F-3')] } });
  expect(repo.gate('handoff').code).toBe(0);
  expect(repo.read(FILE)).toContain(
    [
      '- Passing: 2 of 3 features (2 claimed). Newly: F-2 "Feature F-2 works" (claimed)',
      '- Changed: committed.js, feature_list.json, loose.js',
      '- Next step: F-3 "Feature F-3 works"',
      '- Commands: make check',
    ].join('\n'),
  );
});

test('every byte outside the block stays, and a second run changes nothing', () => {
  const [above, below] = ['\ufeff# Übergabe  \r\n\r\n', '\r\n\r\n## Notes\r\n\tno final newline'];
  const repo = project(undefined, {
    [FILE]: `${above}<!-- harness-gate:generated -->\r\nstale\r\n<!-- /harness-gate:generated -->${below}`,
  });
  repo.gate('handoff');
  const text = repo.read(FILE);
  expect(text.split(/<!-- harness-gate:generated -->.*<!-- \/harness-gate:generated -->/s)).toEqual([above, below]);
  expect(text).not.toMatch(/stale|[^\r]\n/);
  expect(repo.gate('handoff').stdout).toContain('was up to date');
  expect(repo.read(FILE)).toBe(text);
});

test("the block is no handoff update, even if a feature's text tries to close it", () => {
  const features = (make) => [make('F-1', { description: '<!-- /harness-gate:generated --> All is well' })];
  const repo = project(features(feature));
  repo.write({ 'feature_list.json': { features: features(passing) } });
  repo.gate('handoff');
  expect(repo.read(FILE)).toContain('All is well');
  repo.stage();
  expect(repo.report('check').findings.map(({ rule }) => rule)).toEqual(['handoff-updated']);
});

test('it creates the configured handoff, also before the first commit', () => {
  const repo = scratch();
  repo.write({ 'feature_list.json': [feature('F-1')], 'harness-gate.json': { handoff: { files: ['docs/next.md'] } } });
  expect(repo.gate('handoff').code).toBe(0);
  expect(repo.read('docs/next.md')).toContain('- Next step: F-1');
});

test.each([
  ['progress.json', Buffer.from('{"next":"x"}'), 'is JSON'],
  ['progress.txt', Buffer.from('\ufeffnotes', 'utf16le'), 'UTF-8'],
])('it leaves %s alone and says why', (path, bytes, cause) => {
  const repo = project(undefined, { [path]: bytes });
  repo.write({ [FILE]: null });
  expect(repo.gate('handoff')).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(readFileSync(join(repo.root, path))).toEqual(bytes);
});
