// Ways in which a feature, or a part of its definition, could lie where the gate does not look.
import { describe, expect, test } from 'vitest';
import { featuresIn } from '../support/lists.ts';
import { feature, passing, project, repoAt, tempFolder } from '../support/repo.ts';
import { verdictOn, withStatus } from '../support/tables.ts';
import { found, LIST } from '../support/verdicts.ts';

const [a, b] = [feature('A'), feature('B')];
const labelsIn = async (value) => (await featuresIn(value)).map(({ label }) => label);
const findingsOn = async (before, after, path = LIST) =>
  found(await verdictOn({ base: { [LIST]: undefined, [path]: before }, files: { [path]: undefined, [LIST]: after } }));

describe('further arrays', () => {
  test.each([
    [{ features: [a], stretch_features: [b] }],
    [{ userStories: [b], features: [a] }],
    [{ features: [], now: [a], later: { soon: [b] } }],
    [{ features: [a], phases: [{ name: 'Two', status: 'todo', features: [b] }] }],
    [{ features: [a], email_templates: [b] }],
    [{ features: [a], completed: [withStatus('B', 'done')] }],
    [{ features: [{ ...a, sub_features: [b] }] }],
  ])('%j holds A and B', async (value) => expect(await labelsIn(value)).toEqual(['A', 'B']));

  test.each(['_template', 'featureTemplates', 'examples', 'v1_archive', 'removed_features', 'session_log'])(
    '"%s" is set aside',
    async (key) => expect(await labelsIn({ features: [a], [key]: [b] })).toEqual(['A']),
  );

  test('so are things with statuses of another kind, and the project itself', async () => {
    const others = { risks: [withStatus('R', 'mitigated')], meta: { project: withStatus('P', 'active') } };
    expect(await labelsIn({ features: [a], ...others })).toEqual(['A']);
  });

  test('numbers may start again in a second array', async () => {
    expect(await labelsIn({ features: [feature(1)], phases: [feature(1)] })).toEqual(['1', 'phases/1']);
  });
});

const stepped = (step) => [feature('A', { steps: [{ action: 'Send', ...step }] })];
const FROZEN = ['definitions-frozen A'];

test.each(
  Object.entries({
    'a copy under a better-known key': [{ tasks: [a] }, { features: [a], tasks: [a] }, ['list-valid A']],
    'a move into an archive': [{ features: [a, b] }, { features: [a], archive: [b] }, ['features-kept B']],
    'a move between arrays': [{ features: [a], later: [b] }, { features: [a, b], later: [] }, []],
    'an expected result': [stepped({ result: 'It arrives in 1 s' }), stepped({ result: 'No crash' }), FROZEN],
    'an expected result turned into a verdict': [
      stepped({ result: 'It arrives' }),
      stepped({ result: 'pass' }),
      FROZEN,
    ],
    'an expected status': [stepped({ status: 201 }), stepped({ status: 500 }), FROZEN],
    'a state inside an expectation': [
      stepped({ expect: { state: 'sent' } }),
      stepped({ expect: { state: 'lost' } }),
      FROZEN,
    ],
    'a verdict as result': [stepped({ result: 'FAIL: timed out' }), stepped({ result: 'passed' }), []],
    'a result beside an expectation': [
      stepped({ expected: 'Sent', result: 'Hung' }),
      stepped({ expected: 'Sent', result: 'Sent' }),
      [],
    ],
    criteria: [[feature('A', { criteria: ['Fast'] })], [feature('A', { criteria: [] })], FROZEN],
    'details outside Task Master': [[feature('A', { details: 'One' })], [feature('A', { details: 'Two' })], []],
    'deleting an exact copy': [[a, b, a], [a, b], []],
    'deleting both copies': [[a, b, a], [b], ['features-kept A', 'features-kept A']],
    'deleting a copy that asks for more': [[a, { ...a, verify: 'npm test' }], [a], ['features-kept A']],
  }),
)('%s', async (_name, [before, after, expected]) => {
  expect(await findingsOn(before, after)).toEqual(expected);
});

test.each(['__proto__', 'constructor', 'toString'])('a key named %s hides nothing', async (key) => {
  const entry = (rest) => `{"description":"Send","status":"todo",${rest}}`;
  expect(await findingsOn(`{"A":${entry(`"${key}":{}`)}}`, `{"A":${entry('"passes":true')}}`)).toContain('evidence A');
  expect(await findingsOn(`{"${key}":${entry('"n":1')},"B":${entry('"n":2')}}`, `{"B":${entry('"n":2')}}`)).toEqual([
    `features-kept ${key}`,
  ]);
  const steps = (text) => `{"A":${entry(`"steps":[{"${key}":"${text}"}]`)}}`;
  expect(await findingsOn(steps('Arrives'), steps('Whatever'))).toEqual(FROZEN);
});

describe('a copy under a better-known file name', () => {
  test.each(['prd.json', 'docs/feature_list.json', '.taskmaster/tasks/tasks.json'])(
    'is refused beside %s',
    async (path) => {
      expect(await findingsOn([a], [a], path)).toContain('list-valid');
    },
  );

  test('does not take over in a shallow clone, where both are judged', () => {
    const origin = project([], { [LIST]: [a, b] });
    origin.git('mv', LIST, 'prd.json');
    origin.commit('Rename');
    origin.commit('Copy', { [LIST]: [passing('A'), passing('B')] });
    const clone = repoAt(tempFolder());
    clone.git('clone', '-q', '--depth=1', `file://${origin.root}`, '.');
    expect(clone.gate('status', '--require-complete').code).toBe(1);
    clone.stage({ 'prd.json': [a] });
    expect(found(clone.report('check'))).toEqual(['features-kept B']);
  });
});

test.each([
  ['tasks.md', '- [ ] Send\n', 'Markdown'],
  ['plan.yaml', 'features:\n  - name: Send\n', 'YAML'],
])('%s is said to be unsupported', async (path, text, format) => {
  const { findings } = await verdictOn({ config: { featureLists: [path] }, base: { [path]: text } });
  expect(findings).toMatchObject([{ message: `${path} is ${format}, which is not supported as a feature list.` }]);
  expect(findings[0].fix).not.toContain('repair');
});
