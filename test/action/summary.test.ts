import { expect, test } from 'vitest';
import { judgeRange } from '../../src/gate/checks/range.ts';
import { withGate } from '../../src/gate/history/context.ts';
import { verdictMarkdown } from '../../src/report/markdown.ts';
import { feature, passing, project } from '../support/repo.ts';
import { list, waiver } from '../support/verdicts.ts';
import { handoff, onBranch, pullRequest, runAction } from './github.ts';

const at = (level, id, more = {}) => passing(id, { proof: { level, tests: [`a.test.js > ${id} works`], ...more } });
const sectionOf = (summary, title) => summary.split('\n### ').find((part) => part.startsWith(title)) ?? '';

/** The summary of one commit, as if the commands had added `ran` to its verdict. */
function summaryOf(before, after, { ran = () => ({}), provesAll = true, bytes = 65_000 } = {}) {
  const repo = project(before);
  const known = [repo.git('rev-parse', 'HEAD')];
  const head = repo.commit('F-1 F-2', { ...list(...after), ...handoff('More is built.') });
  return withGate({ cwd: repo.root }, async (gate) => {
    const { verdict, origin } = await judgeRange(gate, { head, known }, { presence: 'running' });
    return verdictMarkdown({ ...verdict, ...ran(verdict) }, { head, features: origin.features, provesAll }, bytes);
  });
}
const proved = ({ judged }) => ({ judged: new Set([...judged, 'fails-first']) });

test('a pull request starts with what its reviewer should look at', async () => {
  const origin = project([feature('F-1'), feature('F-2'), passing('F-3'), at('tested', 'F-4'), feature('F-5')]);
  const rest = [at('proven', 'F-4'), at('proven', 'F-5'), feature('F-6', { untestable: 'Needs a printer' })];
  const earlier = [passing('F-1'), at('proven', 'F-2', { builtEarlier: true })];
  onBranch(
    origin,
    [
      'F-1 F-2 F-5',
      { ...list(...earlier, feature('F-3'), ...rest), ...waiver('passes-forward', ['F-3']), ...handoff('Three pass.') },
    ],
    ['F-3', { ...list(...earlier, at('tested', 'F-3'), ...rest), ...handoff('Export works again.') }],
  );
  const { summary } = await runAction(origin, pullRequest(origin), { inputs: { 'run-commands': 'false' } });
  expect(summary).toContain('By their records: 3 proven, 1 tested, 1 claimed.');
  expect(/^### (.*)/m.exec(summary)[1]).toBe('For the reviewer');
  const items = [...sectionOf(summary, 'For the reviewer').matchAll(/^- \*\*(.+?):?\*\*.*?`(F-\d)`/gm)];
  expect(items.map(([, label, id]) => `${label} ${id}`)).toEqual([
    'Only claimed F-1',
    'Built earlier F-2',
    'Marked untestable F-6',
    'Reopened and passed again F-3',
    'Proof record edited F-3',
    'Proof record edited F-4',
    'Waiver of passes-forward F-3',
  ]);
  expect(sectionOf(summary, 'Newly passing')).toContain(
    '`F-5` `Feature F-5 works`: recorded as proven, which this run did not check\n  - Tests: `a.test.js > F-5 works`',
  );
});

test('a proven pass leaves nothing for the reviewer, and is stated as a fact', async () => {
  const summary = await summaryOf([feature('F-1')], [at('proven', 'F-1')], { ran: proved });
  expect(summary).not.toContain('For the reviewer');
  expect(summary).toContain('`Feature F-1 works`: **proven**');
});

test.each([
  ['another run was to check it', { ran: proved, provesAll: false }, 'which this run did not check'],
  [
    'a finding disputes it',
    {
      ran: (verdict) => ({
        ...proved(verdict),
        findings: [{ rule: 'feature-verified', feature: 'F-1', file: null, level: 'error' }],
      }),
    },
    'but see the findings',
  ],
])('a level is only a record where %s', async (_name, options, doubt) => {
  expect(await summaryOf([feature('F-1')], [at('proven', 'F-1')], options)).toContain(`recorded as proven, ${doubt}`);
});

test('an edit to a recorded test is put before the reviewer', async () => {
  const ran = ({ features }) => ({ editedProofs: features });
  const summary = await summaryOf([at('proven', 'F-1')], [at('proven', 'F-1')], { ran });
  expect(summary).toContain('**Recorded test edited:** `F-1` `Feature F-1 works`. Tests: `a.test.js > F-1 works`');
});

test('a long list of claims fits its room, and hides no waiver or other kind of item', async () => {
  const ids = Array.from({ length: 400 }, (_, index) => `F-${index + 1}`);
  const ran = () => ({ waivers: [{ rule: 'gate-intact', features: null, reason: 'Agreed.', file: 'w.json' }] });
  const summary = await summaryOf(
    ids.map((id) => feature(id)),
    ids.map((id) => passing(id)),
    { ran, bytes: 20_000 },
  );
  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(20_000);
  expect(sectionOf(summary, 'For the reviewer')).toMatch(/Waiver of gate-intact[\s\S]*… and \d+ more/);
});

test('the Action calls a pass proven once it has seen the test fail, and doubts a forged record', async () => {
  const summaryWith = async (assertion) => {
    const verify = 'node --test test/send.test.js';
    const origin = project([feature('F-1', { verify })], { 'src/send.js': 'exports.send = () => false;\n' });
    const proof = { level: 'proven', tests: ['test/send.test.js > F-1 sends'] };
    const source = `const { send } = require('../src/send.js');\nrequire('node:test')('F-1 sends', () => ${assertion});\n`;
    const work = { 'src/send.js': 'exports.send = () => true;\n', 'test/send.test.js': source };
    onBranch(origin, [
      'F-1: send',
      { ...work, ...list(passing('F-1', { verify, proof })), ...handoff('Sending works.') },
    ]);
    return (await runAction(origin, pullRequest(origin))).summary;
  };
  expect(await summaryWith("require('node:assert').ok(send())")).toContain('`Feature F-1 works`: **proven**');
  expect(await summaryWith('{}')).toContain('recorded as proven, but see the findings');
});
