// What a replay works out for itself must be what git, or the long way, would say.
import { expect, test } from 'vitest';
import { CommitGraph } from '../../src/git/commit-graph.ts';
import { listCommits, mergeBases } from '../../src/git/commits.ts';
import { diffTrees } from '../../src/git/diff.ts';
import { DiffStream } from '../../src/git/diff-stream.ts';
import { openRepository } from '../../src/git/repository.ts';
import { surplus } from '../../src/support/collections.ts';
import { withoutSharedLines } from '../../src/support/shared-lines.ts';
import { scratch } from '../support/repo.ts';
import { importCommits } from '../support/tables.ts';

function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 8) % below;
  };
}

test('merge bases are those of git, in a history with criss-cross and octopus merges and two roots', async () => {
  const pick = seeded(7);
  const folder = scratch();
  const input = Array.from({ length: 60 }, (_, index) => {
    const parents = index < 2 ? [] : Array.from({ length: 1 + pick(3) }, () => index - pick(Math.min(index, 8)));
    const links = [...new Set(parents)].map((mark, place) => `${place === 0 ? 'from' : 'merge'} :${mark}\n`);
    return `commit refs/heads/b${index}\nmark :${index + 1}\ncommitter T <t@example.com> ${1e9 + index} +0000\ndata 0\n${links.join('')}\n`;
  });
  folder.run('git', ['fast-import', '--quiet'], { input: input.join('') });
  const repo = await openRepository(folder.root);
  const commits = await listCommits(repo, ['--all']);
  const [whole, part] = [new CommitGraph(commits), new CommitGraph(commits.slice(30))];
  const answered = new Set();
  for (const { parents } of commits.filter((commit) => commit.parents.length > 1)) {
    const expected = (await mergeBases(repo, parents)).sort();
    expect(whole.mergeBases(parents).sort()).toEqual(expected);
    expect(part.mergeBases(parents)?.sort() ?? expected).toEqual(expected);
    answered.add(part.mergeBases(parents) !== undefined);
  }
  expect(answered.size).toBe(2);
  repo.objects.close();
});

test('a stream of diffs gives what separate processes give, and fails where a tree is missing', async () => {
  const folder = scratch();
  const many = Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`文件/${index}.js`, `${index}`]));
  const shas = importCommits(folder, [{ files: { a: '1' } }, { files: many }, { files: { a: null } }]);
  const [one, two, three] = shas.map((sha) => folder.git('rev-parse', `${sha}^{tree}`));
  const requests = [
    [[one, two]],
    [],
    [
      [two, two],
      [two, three],
    ],
    [[three, one]],
  ];
  const repo = await openRepository(folder.root);
  const stream = new DiffStream(repo.place);
  expect(await Promise.all(requests.map((pairs) => stream.diffs(pairs)))).toEqual(
    await Promise.all(requests.map((pairs) => diffTrees(repo, pairs))),
  );
  await expect(stream.diffs([[one, '1'.repeat(40)]])).rejects.toThrow();
  stream.close();
  repo.objects.close();
});

test('cutting shared lines leaves the same lines removed and arrived, and little else', () => {
  const pick = seeded(11);
  const line = () => ['', '---', `entry ${pick(50)}`, `长 ${'x'.repeat(pick(300))}`][pick(4)];
  const differences = (texts) => {
    const [before, after] = texts.map((text) => text.toString().split('\n'));
    return [surplus(before, after).sort(), surplus(after, before).sort()];
  };
  for (let round = 0; round < 200; round++) {
    const before = Array.from({ length: pick(80) }, line);
    const after = [...before];
    for (let edit = pick(5); edit > 0; edit--)
      after.splice(pick(80), pick(3), ...Array.from({ length: pick(3) }, line));
    const texts = [before, after].map((some) => Buffer.from(some.join('\n')));
    expect(differences(withoutSharedLines(...texts))).toEqual(differences(texts));
  }
  const log = Array.from({ length: 5000 }, (_, index) => `entry ${index}\n`).join('');
  const cut = withoutSharedLines(Buffer.from(`Old\n${log}`), Buffer.from(`New\n${log}Last\n`));
  expect(cut.map(String)).toEqual(['Old\n', 'New\nLast\n']);
});
