import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { feature, project, ROOT } from '../support/repo.ts';
import { list, waiver } from '../support/verdicts.ts';

const many = Array.from({ length: 300 }, (_, index) => feature(`F-${index + 1}`));

test('JSON obeys the report schema, and points at the line', () => {
  const repo = project();
  repo.stage({ ...list(feature('F-1'), feature('F-2', { passes: true })), ...waiver('features-kept', ['F-3']) });
  const report = repo.report('check');
  const validate = new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(readFileSync(join(ROOT, 'schemas/report.schema.json'), 'utf8')),
  );
  expect(validate(report), JSON.stringify(validate.errors)).toBe(true);
  const { line, ...finding } = report.findings.find(({ rule }) => rule === 'evidence');
  expect(finding).toMatchObject({
    level: 'error',
    waived: false,
    commit: null,
    feature: 'F-2',
    file: 'feature_list.json',
  });
  expect(repo.read('feature_list.json').split('\n')[line - 1]).toContain('"passes": true');
});

test('text groups a long run, JSON keeps each finding, and an audit stays short', () => {
  const repo = project(many);
  for (let count = 1; count <= 12; count++) repo.commit('F-1', { 'a.js': `debugger;\n`.repeat(count) });
  const worst = repo.commit('Cut the list', list(many[0]));
  expect(repo.report('check', 'HEAD').findings).toHaveLength(299);
  expect(repo.gate('check', 'HEAD').out).toContain('The same for 296 more: F-5, F-6');

  const { code, stdout } = repo.gate('audit');
  expect(code).toBe(1);
  expect(stdout).toMatch(/features-kept +299 in 1 commit/);
  expect(stdout).toContain(`Worst commits\n${worst.slice(0, 7)} Cut the list`);
  expect(stdout.split('\n').length).toBeLessThan(30);
});

test("users' text stays text on a terminal and in the page", () => {
  const hostile = '<script>alert(1)</script>"><img src=x>\x1b[2J';
  const repo = project([feature(hostile, { description: hostile })]);
  repo.commit(hostile, list(feature(hostile, { description: hostile, passes: true, evidence: `ran ${hostile}` })));
  expect(repo.gate('audit').out + repo.gate('check', 'HEAD').out).not.toContain('\x1b');

  const page = repo.gate('audit', '--format', 'html').stdout;
  expect(page).toContain('&#60;script&#62;alert(1)');
  expect(page).not.toMatch(/<script|<img|https?:/);
});
