import { race, run } from '../measure.mjs';
import { committer, gateHooks, huskyHooks, messageFor, ms, row, times } from '../projects.mjs';

export default async function () {
  const fromFile = await committer('file', gateHooks);
  const { stack, empty, ...ours } = race(21, {
    '`git commit -m` passing one of 200 features': await committer('gate', gateHooks),
    'The same with `-F`': {
      ...fromFile,
      work: (round) => run(fromFile.folder, 'git', ['commit', '-q', '-F', '-'], { input: messageFor(round) }),
    },
    stack: await committer(
      'stack',
      huskyHooks('ajv validate --strict=false -s schema.json -d feature_list.json', 'commitlint --edit "$1"'),
    ),
    empty: await committer('empty', huskyHooks('node /dev/null', 'node /dev/null')),
  });
  const peer = `husky + ajv-cli + commitlint ${ms(stack)}; two empty Node hooks ${ms(empty)}`;
  for (const [name, time] of Object.entries(ours)) row(name, ms(time), peer, `${times(stack / time)} faster`);
}
