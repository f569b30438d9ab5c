// The snapshot against real package managers, interpreters and compilers. None of them needs the network here.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { canMountReadOnly, gateWithReadOnlyGit, withCommands } from '../runner/support.ts';
import { repoAt, tempFolder } from '../support/repo.ts';
import { TOOL_MODULES } from './tools.ts';

function must(repo, command) {
  const { code, out } = repo.run('sh', ['-c', command]);
  expect(code, out).toBe(0);
}

/** A bug in the work tree does not fail the commit, and a fix in the work tree does not save it. */
function expectOnlyTheCommitCounts(repo, path, good, bad) {
  repo.write({ [path]: bad });
  expect(repo.checkInSnapshot().out).toContain('Green: check');
  repo.git('add', path);
  repo.write({ [path]: good });
  expect(repo.checkInSnapshot().out).toContain('Failed: check');
}

function sibling(files) {
  const folder = repoAt(tempFolder());
  folder.write(files);
  return `../${basename(folder.root)}`;
}

test.each([
  ['npm', '*', 'file:'],
  ['pnpm', 'workspace:*', 'link:'],
  ['yarn', 'workspace:*', 'portal:'],
  ['yarn', 'workspace:*', 'file:'],
])('%s with a workspace (%s) and a sibling project (%s)', (manager, workspace, protocol) => {
  const way = sibling({ 'package.json': { name: 'sibling', version: '1.0.0' }, 'index.js': 'exports.ok = true;' });
  const files = {
    '.gitignore': 'node_modules\n.yarn\n.pnp.*\n',
    'package.json': {
      workspaces: ['lib'],
      dependencies: { lib: workspace, sibling: protocol + way },
      scripts: { check: 'node main.js' },
    },
    'pnpm-workspace.yaml': 'packages: [lib]\nverifyDepsBeforeRun: error\n',
    'lib/package.json': { name: 'lib', version: '1.0.0' },
    'lib/index.js': 'exports.ok = true;',
    'main.js': 'require("assert")(require("lib").ok && require("sibling").ok);',
  };
  const repo = withCommands({ check: `${manager} run check` }, { files });
  Object.assign(repo.env, {
    PATH: `${join(TOOL_MODULES, '.bin')}:${repo.env.PATH}`,
    YARN_GLOBAL_FOLDER: tempFolder(),
    YARN_ENABLE_TELEMETRY: '0',
    YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
    npm_config_offline: 'true',
  });
  must(repo, `${manager} install`);
  repo.commit('F-1: install');
  expectOnlyTheCommitCounts(repo, 'lib/index.js', 'exports.ok = true;', 'exports.ok = false;');
});

describe('an editable Python install', () => {
  const files = {
    '.gitignore': '.venv\n.direnv\n__pycache__\n',
    'src/pump/__init__.py': 'OK = 1\ndef main():\n    assert OK\n',
    'pyproject.toml':
      '[project]\nname = "pump"\nversion = "1"\nscripts = { pump = "pump:main" }\n' +
      '[build-system]\nrequires = ["uv_build"]\nbuild-backend = "uv_build"\n',
  };
  // The two have the same size, so a compiled file that was kept would hide the difference.
  const [GOOD, BAD] = [files['src/pump/__init__.py'], files['src/pump/__init__.py'].replace('1', '0')];

  test.each([
    ['in .venv', '.venv/bin/pump', () => '.venv', {}],
    ['behind uv run', 'uv run --offline pump', () => '.venv', {}],
    ['that is active inside an ignored folder', 'pump', () => '.direnv/python', { active: true, onPath: true }],
    [
      'that is active elsewhere',
      'PYTHONPATH=tests pump',
      () => join(tempFolder(), 'env'),
      { active: true, onPath: true },
    ],
    ['that is only on PATH', 'pump', () => join(tempFolder(), 'env'), { onPath: true }],
    [
      'that is only on PATH, under a command that replaces PYTHONPATH',
      'PYTHONPATH=tests python -c "import pump; pump.main()"',
      () => join(tempFolder(), 'env'),
      { onPath: true },
    ],
  ])('%s imports from the snapshot', (_, check, place, { active, onPath }) => {
    const repo = withCommands({ check }, { files });
    const folder = place().replace(/^\./, `${repo.root}/.`);
    must(repo, `UV_PROJECT_ENVIRONMENT=${folder} uv sync --offline`);
    repo.commit('F-1: install');
    if (active) repo.env.VIRTUAL_ENV = folder;
    if (onPath) repo.env.PATH = `${folder}/bin:${repo.env.PATH}`;
    expectOnlyTheCommitCounts(repo, 'src/pump/__init__.py', GOOD, BAD);
    must(repo, `${folder}/bin/python -c "import pump; assert pump.__file__.startswith('${repo.root}/')"`);
  });

  test('is no build output when uv run makes it again', async () => {
    const repo = withCommands({}, { files });
    must(repo, 'uv sync --offline');
    expect(await repo.runAll(['uv run --offline pump'])).toMatchObject([{ status: 'green', builds: false }]);
  });

  test.each([
    ['by its path', 'PYTHONPATH=tests "$PYTHON" -c "import pump; pump.main()"'],
    ['by another Python', 'PYTHONPATH=tests "$PYTHON" -c "import os; exit(os.system(os.environ[\'INNER\']) != 0)"'],
  ])("for the machine's Python, started %s with PYTHONPATH replaced, imports from the snapshot", (_, check) => {
    const repo = withCommands({ check }, { files });
    const ask = (python, what) => repo.output(python, ['-c', `import site, sys; print(${what})`]);
    const PYTHON = ask('python3', 'sys._base_executable');
    const INNER = 'PYTHONPATH= "$PYTHON" -c "import pump; pump.main()"';
    Object.assign(repo.env, { PYTHON, INNER, PYTHONUSERBASE: tempFolder() });
    repoAt(ask(PYTHON, 'site.getusersitepackages()')).write({ 'pump.pth': `${repo.root}/src\n` });
    expectOnlyTheCommitCounts(repo, 'src/pump/__init__.py', GOOD, BAD);
    repo.env.PYTHONNOUSERSITE = '1';
    expect(repo.checkInSnapshot().out).toContain("No module named 'pump'");
  });

  test('through an import hook in an environment that is not copied imports from the snapshot', () => {
    const repo = withCommands({ check: 'python3 -c "import pump; pump.main()"' }, { files });
    const environment = repoAt(tempFolder());
    must(environment, 'python3 -m venv --without-pip .');
    const site = environment.run('bin/python3', ['-c', 'import site; print(site.getsitepackages()[0])']).stdout.trim();
    repoAt(site).write({
      'pump.pth': 'import _editable_pump\n',
      '_editable_pump.py': `import sys, importlib.util
class Finder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        if name == "pump":
            return importlib.util.spec_from_file_location(name, "${repo.root}/src/pump/__init__.py")
sys.meta_path.append(Finder)\n`,
    });
    repo.env.PATH = `${environment.root}/bin:${repo.env.PATH}`;
    expectOnlyTheCommitCounts(repo, 'src/pump/__init__.py', GOOD, BAD);
  });
});

describe('Cargo', () => {
  const crate = (name, rest = '') => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}`;
  const BUILD = 'cargo build --offline --color never 2>"$TRACE"';
  function cargoProject() {
    const way = sibling({ 'Cargo.toml': crate('sibling'), 'src/lib.rs': 'pub const CODE: i32 = 0;' });
    const repo = withCommands(
      { check: `${BUILD} && "\${CARGO_TARGET_DIR:-target}/debug/app"` },
      {
        files: {
          '.gitignore': 'target\n',
          'Cargo.toml': crate('app', `[dependencies]\nsibling = { path = "${way}" }\n`),
          'src/main.rs': main(0),
        },
      },
    );
    must(repo, 'cargo generate-lockfile --offline');
    repo.commit('F-1: lock');
    const compiled = () =>
      [...readFileSync(repo.env.TRACE, 'utf8').matchAll(/Compiling (\w+)/g)].map(([, name]) => name);
    return { repo, compiled };
  }
  const main = (code) => `fn main() { std::process::exit(sibling::CODE + ${code}) }`;

  test.each(['its own', 'a shared'])('with %s target folder compiles only what changed, and is right', (kind) => {
    const { repo, compiled } = cargoProject();
    if (kind === 'a shared') repo.env.CARGO_TARGET_DIR = tempFolder();
    expect([repo.checkInSnapshot().code, compiled()]).toEqual([0, ['sibling', 'app']]);
    expect([repo.checkInSnapshot().code, compiled()]).toEqual([0, []]);
    repo.stage({ 'src/main.rs': main(1) });
    repo.write({ 'src/main.rs': main(0) });
    must(repo, BUILD);
    expect([repo.checkInSnapshot().code, compiled()]).toEqual([1, ['app']]);
  });

  test('builds when it finishes a program, also when nothing had to be compiled', async () => {
    const { repo } = cargoProject();
    for (const _ of ['first', 'repeat']) {
      const outcomes = await repo.runAll(['cargo test --offline', BUILD], { remember: false });
      expect(outcomes).toMatchObject([
        { status: 'green', builds: false },
        { status: 'green', builds: true },
      ]);
    }
  });
});

describe('Git LFS', () => {
  function lfsProject() {
    const repo = withCommands({ check: 'grep -q large a.bin && git diff --quiet' });
    must(repo, 'git lfs install --local --skip-repo && git lfs track "*.bin"');
    repo.commit('F-1: add a large file', { 'a.bin': 'large' });
    return repo;
  }

  test('files have their content', () => {
    expect(lfsProject().checkInSnapshot().out).toContain('Green: check');
  });

  test.skipIf(!canMountReadOnly())('files have their content where the git folder is read-only', () => {
    const repo = lfsProject();
    // Otherwise the real work tree's own status would need the filter.
    must(repo, 'touch -t 200001010000 a.bin && echo new > app.txt && git add -A && touch loose');
    expect(gateWithReadOnlyGit(repo, 'check').out).toContain('Green: check');
  });
});
