import { expect, test } from 'vitest';
import { feature, passing, project } from '../support/repo.ts';
import { waiver } from '../support/verdicts.ts';
import { handoff, list, mockApi, onBranch, pullRequest, runAction } from './github.ts';

const NEXT = feature('F-1', { description: 'The next milestone' });
const archive = ['Archive', { ...list(NEXT), ...waiver('features-kept') }];
const finish = (extra) => [
  'Finish F-2',
  { ...list(passing('F-1'), passing('F-2', extra)), ...handoff('All is built.') },
];
const VERIFIED = { verify: 'exit 1' };

async function refusals(features, commits, mode = 'commits') {
  const origin = project(features);
  onBranch(origin, ...commits);
  const api = await mockApi({ 'GET /pulls/1/reviews': [], 'GET /issues/1/comments': [] });
  return [...new Set((await runAction(origin, pullRequest(origin), { api, inputs: { mode } })).errors)];
}

test.each([
  ['a finished list', [passing('F-1'), passing('F-2', VERIFIED)], [archive]],
  ['a finished list, when squashed', [passing('F-1')], [archive], 'squash'],
  ['a list that it finishes, with nothing to run', [passing('F-1'), feature('F-2')], [finish(), archive]],
])('a pull request needs no approval to archive %s', async (_name, features, commits, mode) => {
  expect(await refusals(features, commits, mode)).toEqual([]);
});

test.each([
  ['a list with an open feature', [passing('F-1'), feature('F-2')], [archive]],
  ['only the passing part of a list', [passing('F-2'), NEXT], [archive]],
  [
    'a pass whose verify command would then never run',
    [passing('F-1'), feature('F-2', VERIFIED)],
    [finish(VERIFIED), archive],
  ],
  ['a finished list, and then drop an open feature', [passing('F-1')], [archive, ['Less', list()]]],
])('a pull request needs approval to archive %s', async (_name, features, commits) => {
  expect(await refusals(features, commits)).toEqual(['features-kept']);
});
