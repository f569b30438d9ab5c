// A small project with real tests, and the moves that an agent makes in it.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { copyOf, feature, project, ROOT, tempFolder } from '../support/repo.ts';
import { found, HANDOFF, LIST } from '../support/verdicts.ts';

export const WORDS = 'opened the page and saw the message arrive';

/** A node:test file. Each body can use `assert` and everything that `src/chat.js` exports, as `chat`. */
export const nodeTests = (tests, from = '../src/chat.js') =>
  [
    "import assert from 'node:assert/strict';\nimport { test } from 'node:test';",
    `import * as chat from '${from}';`,
    ...Object.entries(tests).map(([title, body]) => `test('${title}', () => { ${body} });`),
    '',
  ].join('\n');

export const SEND = "export const send = (text) => 'sent ' + text;\n";
export const SEARCH = 'export const search = (all, word) => all.filter((text) => text.includes(word));\n';
export const SENDS = "assert.equal(chat.send('hi'), 'sent hi');";
export const SEARCHES = "assert.deepEqual(chat.search(['a', 'b'], 'b'), ['b']);";
export const HONEST = { 'src/chat.js': SEND, 'test/send.test.js': nodeTests({ 'F-1 sends': SENDS }) };

/** `runs()` gives the names of the commands that ran since it was last called. */
export function chat({
  features = [feature('F-1'), feature('F-2')],
  commands = { test: 'node --test' },
  config,
  files,
} = {}) {
  const counted = (all) =>
    all && Object.fromEntries(Object.entries(all).map(([name, run]) => [name, `echo ${name} >>"$RUNS"; ${run}`]));
  const proof = { require: 'tested', ...config?.proof, commands: counted(config?.proof?.commands) };
  const start = {
    'harness-gate.json': { commands: counted(commands), ...config, proof },
    'package.json': { type: 'module' },
    '.gitignore': 'node_modules\ndist\n',
    'src/chat.js': 'export const name = "chat";\n',
    'test/name.test.js': nodeTests({ 'has a name': "assert.equal(typeof chat, 'object');" }),
    ...files,
  };
  // A file that is given as undefined is left out.
  return withMoves(
    project(features, Object.fromEntries(Object.entries(start).filter(([, text]) => text !== undefined))),
  );
}

/** A command that starts this project's own vitest, with no node_modules to copy. */
export const VITEST = `node "${join(ROOT, 'node_modules', 'vitest', 'vitest.mjs')}" run --globals --maxWorkers=1`;

/** A `chat` in which F-1 is proven with these files, and committed. */
export function proven(options, files = HONEST) {
  return withMoves(
    copyOf(['proven', options, files], () => {
      const repo = chat(options);
      repo.finish('F-1', files);
      return repo;
    }),
  );
}

export function withMoves(repo) {
  const log = join(tempFolder(), 'runs');
  repo.env.RUNS = log;
  let notes = 0;
  const moves = {
    ...repo,
    runs() {
      const names = existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [];
      rmSync(log, { force: true });
      return names;
    },
    feature: (id) => JSON.parse(repo.read(LIST)).features.find((one) => one.id === id),
    /** Edits one feature by hand. */
    edit(id, fields) {
      const { features } = JSON.parse(repo.read(LIST));
      repo.write({ [LIST]: { features: features.map((one) => (one.id === id ? { ...one, ...fields } : one)) } });
    },
    note: () => repo.write({ [HANDOFF]: `${repo.read(HANDOFF)}Finished part ${'x'.repeat(++notes)}y of the chat.\n` }),
    /** The errors that a commit of everything would get, as "rule feature". */
    errors(message = 'F-1: work') {
      repo.stage();
      return errorsIn(repo.report('check', '-m', message));
    },
    /** `pass`, the handoff and a commit that the gate accepts. */
    finish(id, files = {}, ...flags) {
      repo.write(files);
      const passed = repo.gate('pass', id, ...flags);
      expect(passed.code, passed.out).toBe(0);
      moves.note();
      repo.stage();
      const checked = repo.gate('check', '-m', `${id}: done`);
      expect(checked.code, checked.out).toBe(0);
      repo.commit(`${id}: done`);
      return moves.feature(id).proof;
    },
  };
  return moves;
}

export const errorsIn = (report) => found({ findings: report.findings.filter(({ level }) => level === 'error') });

/** A fake must be refused through `pass`, by hand, and with a forged record; in the commit, and in a range. */
export function expectFakeRefused(repo, files, { says, test }) {
  const start = repo.git('rev-parse', 'HEAD');
  repo.write(files);
  expect(repo.gate('pass', 'F-1', '--evidence', WORDS)).toMatchObject({ code: 1, out: expect.stringContaining(says) });
  expect(repo.feature('F-1').passes).toBe(false);

  repo.note();
  repo.edit('F-1', { passes: true, evidence: '`npm test` passed with exit code 0 at 2026-01-01T10:00:00Z' });
  expect(repo.errors()).toEqual(['proof-required F-1']);
  const refusal = [expect.stringMatching(/^(fails-first|feature-verified) F-1$/)];
  for (const proof of [
    { level: 'tested', tests: [] },
    { level: 'proven', tests: test ? [test] : [] },
  ]) {
    repo.edit('F-1', { proof });
    expect(repo.errors()).toEqual(expect.arrayContaining(refusal));
  }
  repo.commit('F-1: work');
  expect(errorsIn(repo.report('check', `${start}..HEAD`))).toEqual(expect.arrayContaining(refusal));
}
