import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sentence } from '../history.mjs';
import { race, run } from '../measure.mjs';
import { committer, gate, gateHooks, history, ms, node, ROOT, row, work } from '../projects.mjs';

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
  const [event, output] = ['event.json', 'output'].map((name) => join(work, name));
  run(folder, 'git', ['update-ref', 'refs/remotes/origin/main', 'HEAD~500']);
  const head = { sha: run(folder, 'git', ['rev-parse', 'HEAD']).trim() };
  writeFileSync(event, JSON.stringify({ pull_request: { number: 1, head, base: { ref: 'main' } } }));
  writeFileSync(output, '');
  const env = {
    ...process.env,
    GITHUB_WORKSPACE: folder,
    GITHUB_EVENT_NAME: 'pull_request',
    GITHUB_EVENT_PATH: event,
    GITHUB_OUTPUT: output,
    GITHUB_STEP_SUMMARY: output,
    RUNNER_TEMP: work,
  };
  const { action, check } = race(5, {
    action: { work: () => run(folder, node, [join(ROOT, 'scripts', 'action.mjs')], { env }) },
    check: gate(folder, ['check', 'HEAD~500..HEAD']),
  });
  row(
    'The Action on a 500-commit pull request',
    ms(action),
    `\`check\` of that range ${ms(check)}`,
    `+${ms(action - check)}`,
  );
}
