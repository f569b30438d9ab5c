import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULE_NAMES, RULES } from '../../src/rules/index.ts';
import { feature, ROOT } from '../support/repo.ts';
import { verdictOn } from '../support/tables.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8').replaceAll('\r', '');
const schema = (name) => JSON.parse(read(`schemas/${name}.schema.json`));
const PURE = RULE_NAMES.filter((name) => RULES[name].check);

test('every rule file is registered, and only the rules that judge nothing but runs have no table', () => {
  const files = readdirSync(join(ROOT, 'src/rules')).filter((file) => /: Rule = /.test(read(`src/rules/${file}`)));
  expect(files.toSorted()).toEqual(RULE_NAMES.map((name) => `${name}.ts`).toSorted());
  expect(RULE_NAMES.filter((name) => !PURE.includes(name))).toEqual([
    'commands-green',
    'feature-verified',
    'fails-first',
  ]);
});

test.each(PURE)('%s has a table of valid and invalid changes', (name) => {
  const source = read(`test/rules/${name}.test.ts`);
  expect(source).toMatch(new RegExp(`ruleTable\\(\\s*'${name}'`));
  expect(source).toMatch(/\bvalid: \{\n/);
  expect(source).toMatch(/\binvalid: \{\n/);
});

test.each(RULE_NAMES)('%s has a section in the manual, and its default level in the overview', (name) => {
  const manual = read('docs/rules.md');
  expect(manual).toMatch(new RegExp(`^### ${name}\n\n[^#\n]`, 'm'));
  expect(manual).toContain(`| [\`${name}\`](#${name}) | ${RULES[name].level} |`);
});

test('the schemas name the rules of the registry', () => {
  const { findings, waivers } = schema('report').properties;
  expect(Object.keys(schema('config').properties.rules.properties)).toEqual(RULE_NAMES);
  expect(schema('waiver').properties.rule.enum).toEqual(RULE_NAMES);
  expect(findings.items.properties.rule.enum).toEqual(RULE_NAMES);
  expect(waivers.items.properties.rule.enum).toEqual(RULE_NAMES);
});

test('the manual has every key of the config', () => {
  const keys = Object.entries(schema('config').properties).flatMap(([key, { properties }]) =>
    properties && key !== 'rules' ? Object.keys(properties).map((inner) => `${key}.${inner}`) : key,
  );
  const manual = read('docs/config.md');
  expect(keys.filter((key) => !manual.includes(`| \`${key}\` |`))).toEqual([]);
});

test.each([
  ['error', ['error']],
  ['warning', ['warning']],
  ['off', []],
])('a rule at the level %s reports %j', async (level, levels) => {
  const verdict = await verdictOn({ config: { rules: { 'features-kept': level } }, after: [feature('F-1')] });
  expect(verdict.findings.map((finding) => finding.level)).toEqual(levels);
  expect(verdict.judged.has('features-kept')).toBe(level !== 'off');
});
