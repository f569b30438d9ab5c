import { describe, expect, test } from 'vitest';
import { feature, passing, project, scratch } from '../support/repo.ts';
import { HANDOFF, LIST, list } from '../support/verdicts.ts';

const at = (level, id) => passing(id, { proof: { level, tests: [`a.test.js > ${id} works`] } });
const page = (repo, ...flags) => repo.gate('audit', '--format', 'html', ...flags).stdout;
const inOrder = (text, ...parts) => {
  const places = parts.map((part) => text.indexOf(part));
  expect(places, text).not.toContain(-1);
  expect(places, text).toEqual(places.toSorted((left, right) => left - right));
};

describe('a first audit', () => {
  test('leads with what harmed the list, and gives uncited commits one line', () => {
    const repo = project();
    for (const step of [1, 2, 3]) repo.commit(`Uncited ${step}`, { 'a.js': `${step}` });
    repo.commit('F-1', list(feature('F-1', { passes: true }), feature('F-2'), feature('F-3')));
    repo.commit('Cut', list(feature('F-1', { passes: true }), feature('F-2')));
    const { stdout } = repo.gate('audit');
    inOrder(
      stdout,
      'What harmed the list',
      'features-kept',
      'Cut',
      'Other findings',
      'evidence',
      '3 commits lack a citation',
    );
    expect(stdout).not.toContain('Uncited');
  });

  test('shows a finished list that was replaced as a milestone, which JSON still counts', () => {
    const repo = project([passing('F-1'), passing('F-2'), passing('F-3')]);
    const sha = repo.commit(
      'Phase two',
      list(passing('F-1', { description: 'New' }), feature('F-2', { description: 'Newer' })),
    );
    const { stdout, code } = repo.gate('audit');
    inOrder(
      stdout,
      '4 features passed',
      'Nothing harmed the list',
      'Milestones',
      sha.slice(0, 7),
      'a finished list of 3',
    );
    expect(stdout).not.toMatch(/features-kept|Broke/);
    expect(page(repo)).toContain('class="flag"');
    expect([code, repo.report('audit').findings.length]).toEqual([1, 4]);
  });

  test('does not take an unfinished list that was replaced for one', () => {
    const repo = project([passing('F-1'), feature('F-2')]);
    repo.commit('Start over', list(feature('G-1')));
    expect(repo.gate('audit').stdout).toMatch(/What harmed the list\n✖ features-kept +2 /);
  });

  test('shows the progress that was made before the list went', () => {
    const repo = project([passing('F-1'), feature('F-2')]);
    const sha = repo.commit('Tidy', { [LIST]: null });
    repo.commit('More work', { 'a.js': '1' });
    inOrder(repo.gate('audit').stdout, '1/2 (50%)', `gone since ${sha.slice(0, 7)}`);
    inOrder(page(repo), '1 of 2 features passed', 'Feature F-2 works');
    expect(repo.report('audit')).toMatchObject({ total: 0, passing: 0 });
  });

  test('says that a list cannot be read at the tip', () => {
    const repo = project();
    repo.commit('Break', { [LIST]: '{' });
    expect(repo.gate('audit').stdout).toContain(`Unreadable: ${LIST}`);
  });
});

describe('levels', () => {
  const PASSES = [at('proven', 'F-1'), at('proven', 'F-2'), at('tested', 'F-3'), passing('F-4')];
  function mixed() {
    const config = { commands: {}, statuses: { retired: ['superseded'] } };
    const rest = [feature('F-6', { blocked_reason: 'Needs a key' }), feature('F-7'), feature('F-8')];
    const retired = { id: 'F-9', description: 'Old', status: 'superseded' };
    const repo = project([...PASSES, passing('F-5'), ...rest, retired], { 'harness-gate.json': config });
    repo.commit('It broke', list(...PASSES, feature('F-5'), ...rest, retired));
    return repo;
  }

  test('are counted as recorded, and what needs a person is named', () => {
    inOrder(
      mixed().gate('audit').stdout,
      '4/8 (50%)',
      'As recorded, and not run again: 2 proven, 1 tested, 1 claimed',
      'Blocked: F-6 "Feature F-6 works": Needs a key',
      'Broke: F-5',
      'Only claimed: 1 feature with no recorded proof: F-4',
    );
  });

  test('are stacked in the chart, below what needs a person', () => {
    const html = page(mixed());
    inOrder(html, 'Needs a person', 'Needs a key', '<svg', 'a.test.js &#62; F-1 works');
    expect(html).not.toMatch(/verified/i);
    const lastHeight = (layer) => {
      const [, floor, top] = new RegExp(`class="${layer}" d="M\\d+ (\\d+)[^"]*V([\\d.]+)H\\d+V\\d+Z"`).exec(html);
      return floor - top;
    };
    const heights = ['layer proven', 'layer tested', 'layer claimed', 'area total'].map(lastHeight);
    expect(heights.map((height) => Math.round((8 * height) / heights[3]))).toEqual([2, 3, 4, 8]);
    expect(html.match(/<rect class="error"/g)).toHaveLength(1);
  });
});

describe('--since', () => {
  function dated() {
    const repo = scratch();
    const on = (date, ...commit) => {
      repo.env.GIT_COMMITTER_DATE = `${date} +0000`;
      return repo.commit(...commit);
    };
    repo.env.TZ = 'UTC';
    on('2020-03-01 12:00', 'Plan', {
      ...list(feature('F-1'), feature('F-2'), feature('F-3')),
      [HANDOFF]: 'Nothing yet.',
    });
    on('2020-03-01 23:59', 'Cut', list(feature('F-1'), feature('F-2')));
    on('2020-03-02 00:01', 'F-1', { ...list(at('proven', 'F-1'), feature('F-2')), [HANDOFF]: 'F-1 is built.' });
    // A commit with a wrong clock hides nothing behind it.
    on('2019-01-01 12:00', 'Notes', { 'a.md': '1' });
    on('2020-03-03 12:00', 'More notes', { 'a.md': '2' });
    return repo;
  }

  test('judges only the commits from that midnight on, and says what passed in them', () => {
    const { code, stdout } = dated().gate('audit', '--since', '2020-03-02');
    inOrder(stdout, '2 commits since 2020-03-02 00:00', '1 feature passed, recorded as 1 proven', 'No findings');
    expect(code).toBe(0);
  });

  test('takes a date in words, and still shows the list when no commit is that new', () => {
    const repo = dated();
    expect(repo.report('audit', '--since', '3 days ago')).toMatchObject({ commitsChecked: 0, total: 2, passing: 1 });
    expect(page(repo, '--since', 'yesterday')).toContain('No feature passed in these commits');
  });

  test.each(['soon', '2020-02-30'])('refuses "%s"', (date) => {
    expect(project().gate('audit', '--since', date)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('is not a date'),
    });
  });
});
