import { sentence } from '../history.mjs';
import { race } from '../measure.mjs';
import { actionOn, committer, gate, gateHooks, history, ms, row } from '../projects.mjs';

export default async function () {
  const tree = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, index) => [`src/${index % 300}/${index}.js`, `// ${index}\n`]),
    );
  const log = Array.from({ length: 4000 }, (_, index) => `## Session ${index}\n${sentence(index, 42)}\n`).join('');
  const cases = {
    'Commit in a repository of 100,000 files': { files: tree(100_000) },
    'Commit with a 2.5 MB list of 932 features': { count: 932, steps: 48 },
    'Commit with a 1 MB handoff': { files: { 'progress.md': log } },
  };
  for (const [index, [name, options]] of Object.entries(cases).entries()) {
    const gated = await committer(`large${index}`, gateHooks, options);
    const result = race(7, { gated, bare: await committer(`bare${index}`, () => {}, options) });
    row(name, ms(result.gated), `without hooks ${ms(result.bare)}`, `+${ms(result.gated - result.bare)}`);
  }
  const folder = await history('pull', { commits: 501, from: 200, to: 250 });
  const { action, check } = race(5, {
    action: actionOn(folder, 500),
    check: gate(folder, ['check', 'HEAD~500..HEAD']),
  });
  row(
    'The Action on a 500-commit pull request',
    ms(action),
    `\`check\` of that range ${ms(check)}`,
    `+${ms(action - check)}`,
  );
}
