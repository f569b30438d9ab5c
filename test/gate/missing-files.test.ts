import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { feature, project, repoAt, tempFolder } from '../support/repo.ts';
import { found, list } from '../support/verdicts.ts';

/** A history with two large files, after which a feature is removed. */
function history() {
  const repo = project();
  repo.commit('F-1: build', { server: 'x'.repeat(5000), client: 'y'.repeat(5000), 'app.js': 'debugger;\n' });
  repo.commit('F-1: tidy', { server: null, client: null, ...list(feature('F-1'), feature('F-2')) });
  return repo;
}

function expectAudited(repo) {
  expect(found(repo.report('audit'))).toEqual(['no-leftovers', 'features-kept F-3']);
  expect(repo.gate('audit').out).toMatch(/Skipped.*server/);
  expect(repo.gate('check', 'HEAD~2..HEAD', '--no-commands').code).toBe(2);
}

test('audit says which lost file it could not scan, where check refuses to judge', () => {
  const repo = history();
  const oid = repo.git('rev-parse', 'HEAD~:server');
  rmSync(join(repo.root, '.git/objects', oid.slice(0, 2), oid.slice(2)));
  expectAudited(repo);
});

test('and so in a partial clone whose remote is out of reach', () => {
  const origin = history();
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const clone = repoAt(tempFolder());
  clone.git('clone', '-q', '--filter=blob:limit=4000', `file://${origin.root}`, '.');
  rmSync(join(origin.root, '.git'), { recursive: true });
  expectAudited(clone);
});
