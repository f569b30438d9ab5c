// Checks in a snapshot, beside the first release, which made a new one of hard links each time.
// The last cases install real dependencies with npm, and the Cargo case is left out where there is no cargo.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { race, run } from '../measure.mjs';
import { CLI, committer, ms, node, npm, ROOT, row, times, work } from '../projects.mjs';

const RELEASED = process.env.BENCH_BESIDE ?? 'c48219f';
const REAL_PROJECTS = {
  'Vite, React and Vitest': [
    'vite@7',
    '@vitejs/plugin-react@5',
    'react@19',
    'react-dom@19',
    'vitest@4',
    'jsdom@27',
    'typescript@5',
    'eslint@9',
  ],
  'Next.js': ['next@16', 'react@19', 'react-dom@19', 'typescript@5', 'eslint@9', 'eslint-config-next@16'],
};

function buildReleased() {
  const folder = join(work, 'released');
  run(work, 'git', ['clone', '-q', '--shared', '--no-checkout', ROOT, folder]);
  run(folder, 'git', ['checkout', '-q', RELEASED]);
  npm(folder, 'ci', '--ignore-scripts');
  run(folder, node, ['scripts/build.mjs']);
  return join(folder, 'dist', 'cli.cjs');
}

function write(folder, path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

/** An untracked file sends every check to the snapshot, and a new staged change keeps it from being remembered. */
function checker(cli, folder, changed = (round) => ['app.js', `// ${round} ${performance.now()}\n`]) {
  const temporary = `${folder}-tmp`;
  mkdirSync(temporary, { recursive: true });
  write(folder, 'untracked.txt', '');
  return {
    temporary,
    prepare(round) {
      const [path, content] = changed(round);
      write(folder, path, content);
      run(folder, 'git', ['add', path]);
    },
    work: () => run(folder, node, [cli, 'check'], { env: { ...process.env, TMPDIR: temporary } }),
  };
}

/** Each gate gets its own copy of the project, as making hard links changes the times of the real files. */
function twin(folder) {
  cpSync(folder, `${folder}-twin`, { recursive: true, verbatimSymlinks: true });
  return `${folder}-twin`;
}

function compare(name, folder, releasedCli) {
  const released = checker(releasedCli, twin(folder));
  const kept = checker(CLI, folder);
  const prepare = (round) => {
    for (const entry of readdirSync(kept.temporary)) rmSync(join(kept.temporary, entry), { recursive: true });
    kept.prepare(round);
  };
  const { first } = race(3, { first: { ...kept, prepare } });
  const later = race(9, { kept, released });
  const megabytes = Math.round(Number.parseInt(run(work, 'du', ['-sk', kept.temporary]), 10) / 1024);
  const beside = `released ${ms(later.released)}`;
  row(`First check in a snapshot of ${name}`, ms(first), beside, `${megabytes} MB are kept`);
  row('A second check in it', ms(later.kept), beside, `${times(later.released / later.kept)} faster`);
}

async function cargo(releasedCli) {
  const crates = ['one', 'two', 'three', 'four', 'five', 'six'];
  const source = (seed) =>
    Array.from({ length: 300 }, (_, index) => `pub fn f${index}() -> String { format!("{}", ${index + seed}) }\n`).join(
      '',
    );
  const files = {
    '.gitignore': 'target\n',
    'Cargo.toml': `[workspace]\nresolver = "2"\nmembers = ${JSON.stringify(crates)}\n`,
  };
  for (const name of crates) {
    files[`${name}/Cargo.toml`] = `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
    files[`${name}/src/lib.rs`] = source(0);
  }
  const commands = { build: 'cargo build --offline 2>"$TMPDIR/cargo.log"' };
  const { folder } = await committer('cargo', () => {}, { files, commands });
  run(folder, 'cargo', ['generate-lockfile', '--offline']);
  run(folder, 'git', ['add', 'Cargo.lock']);
  const changed = (round) => ['one/src/lib.rs', source(round + 1)];
  const gates = { released: checker(releasedCli, twin(folder), changed), kept: checker(CLI, folder, changed) };
  const time = race(3, gates);
  const compiled = ({ temporary }) => readFileSync(join(temporary, 'cargo.log'), 'utf8').match(/Compiling/g).length;
  row(
    `A second check of a Cargo workspace, with one of ${crates.length} crates changed`,
    ms(time.kept),
    `released ${ms(time.released)}`,
    `compiles ${compiled(gates.kept)}, released ${compiled(gates.released)}`,
  );
}

export default async function () {
  const releasedCli = buildReleased();
  const commands = { check: 'true' };
  const files = Object.fromEntries(
    Array.from({ length: 2000 }, (_, index) => [`src/part${index % 100}/${index}.js`, `export const n = ${index};\n`]),
  );
  const { folder } = await committer('snapshot', () => {}, { files, commands });
  for (let file = 0; file < 10_000; file++)
    write(folder, `node_modules/package${file % 500}/${file}.js`, `// ${file}\n`);
  compare('2,000 files and 10,000 dependency files', folder, releasedCli);

  if (spawnSync('cargo', ['--version']).status === 0) await cargo(releasedCli);

  for (const [index, [name, packages]] of Object.entries(REAL_PROJECTS).entries()) {
    const real = await committer(`real${index}`, () => {}, { commands });
    npm(real.folder, 'install', '--no-save', ...packages);
    const count = readdirSync(join(real.folder, 'node_modules'), { recursive: true }).length;
    compare(`${name} (${count.toLocaleString('en')} dependency files and folders)`, real.folder, releasedCli);
  }
}
