// Tables of changes, each judged in a real repository.
import { describe, expect, test } from 'vitest';
import { judgeRange } from '../../src/gate/checks/range.ts';
import { judgeStaged, stagedChange } from '../../src/gate/checks/staged.ts';
import { withGate } from '../../src/gate/history/context.ts';
import { RULES } from '../../src/rules/index.ts';
import { feature, scratch } from './repo.ts';
import { HANDOFF, LIST, waiver as waiverFile } from './verdicts.ts';

export { HANDOFF, LIST };
export const CONFIG = 'harness-gate.json';
export const WAIVER = '.harness-gate/waivers/one.json';

export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
export const unnamed = (description, extra = {}) => ({ description, passes: false, ...extra });
export const withStatus = (id, status, extra = {}) => feature(id, { passes: undefined, status, ...extra });
export const waiver = (rule, ...features) => waiverFile(rule, features.length > 0 ? features : undefined, 'one');

export function bytesOf(content) {
  return Buffer.from(typeof content === 'string' || Buffer.isBuffer(content) ? content : json(content));
}

/**
 * Writes a new line of commits to `branch` with one process, and returns their SHAs. A null file is deleted.
 * `then` is a shell command to run afterwards.
 */
export function importCommits(repo, commits, branch = 'main', then = ':') {
  const data = (content) => [`data ${bytesOf(content).length}\n`, content, '\n'];
  const stream = commits.flatMap(({ message = 'Work on F-1', files = {} }, index) => [
    `commit refs/heads/${branch}\nmark :${index + 1}\ncommitter Test <test@example.com> ${1e9 + index} +0000\n`,
    ...data(message),
    ...Object.entries(files).flatMap(([path, content]) => {
      if (content === undefined) return [];
      return content === null ? [`D ${path}\n`] : [`M 644 inline ${path}\n`, ...data(content)];
    }),
    `\nget-mark :${index + 1}\n`,
  ]);
  const input = Buffer.concat(stream.map(bytesOf));
  const script = `git -c fastimport.unpackLimit=0 fast-import --quiet --force && ${then}`;
  return repo.shell(script, [], { input }).split('\n');
}

export function stagedVerdict(repo, message) {
  return withGate({ cwd: repo.root, program: 'harness-gate' }, async (gate) =>
    judgeStaged(gate, await stagedChange(gate, false), { message, commands: 'skip' }),
  );
}

export function rangeVerdict(repo, base, head, options = {}) {
  return withGate({ cwd: repo.root, program: 'harness-gate' }, async (gate) => {
    const { verdict } = await judgeRange(gate, { head, known: [base] }, { presence: 'invoked', ...options });
    return verdict;
  });
}

/**
 * HEAD holds the features `before`, a handoff, `config` and the files of `base`. Staged on it are the features `after`
 * and `files`. With `commits`, those are judged as a range instead.
 */
export function verdictOn({ before, config, base, after, files, message = 'Work on F-1', commits, options }) {
  const repo = scratch();
  const start = {
    [LIST]: { features: before ?? [feature('F-1'), feature('F-2')] },
    [HANDOFF]: '# Handoff\n\nNothing is built yet.\n',
    [CONFIG]: { commands: {}, ...config },
    ...base,
  };
  const staged = { message, files: { [LIST]: after && { features: after }, ...files } };
  if (commits) {
    const shas = importCommits(repo, [{ files: start }, ...commits]);
    return rangeVerdict(repo, shas[0], shas.at(-1), options);
  }
  importCommits(repo, [{ files: start }, staged], 'main', 'git read-tree HEAD && git update-ref HEAD HEAD~');
  return stagedVerdict(repo, message);
}

/**
 * A valid change has no finding of the rule, and a waived one has only waived findings.
 * An invalid one has a finding for each of the features in `on`, or else one; the first `says` so, and has any other
 * field given under `finding`.
 */
export function ruleTable(rule, { valid, invalid, waived = {} }, title = rule) {
  const findingsOn = async (change) => (await verdictOn(change)).findings.filter((found) => found.rule === rule);
  describe(`${title} allows`, () => {
    test.each(Object.entries(valid))('%s', async (_name, change) => {
      expect(await findingsOn(change)).toEqual([]);
    });
    test.each(Object.entries(waived))('under a waiver, %s', async (_name, change) => {
      const waivers = (await findingsOn(change)).map((found) => found.waiver?.file);
      expect(new Set(waivers)).toEqual(new Set([WAIVER]));
    });
  });
  describe(`${title} finds`, () => {
    test.each(Object.entries(invalid))('%s', async (_name, { on, says, fix = '', finding, ...change }) => {
      const found = (await findingsOn(change)).filter(({ waiver }) => !waiver);
      if (on) expect(found.map(({ feature }) => feature)).toEqual(on);
      else expect(found).toHaveLength(1);
      expect(found[0]).toMatchObject({ level: RULES[rule].level, ...finding });
      expect(found[0].message).toContain(says);
      expect(found[0].fix).toMatch(/\w/);
      expect(found[0].fix).toContain(fix);
    });
  });
}
