// What a project is built with: its commands, and how a workflow or a fresh clone gets ready to run them.

import { MAKEFILE_NAMES } from '../gate/intact/commands/targets.ts';
import { folderOf } from '../support/paths.ts';
import { shellWord } from '../support/text.ts';
import { javaToolchain } from './java-toolchain.ts';
import { nodeToolchain } from './node-toolchain.ts';
import type { NpmPackage } from './package.ts';
import type { Plan } from './plan.ts';
import type { Toolchain } from './toolchain.ts';

type Detector = (plan: Plan, files: readonly string[]) => Toolchain | undefined;

const make: Detector = (plan) => {
  const text = MAKEFILE_NAMES.map((name) => plan.read(name)).find(Boolean) ?? '';
  const has = (target: string): boolean =>
    new RegExp(`^(?:[\\w-]+ +)*${target}(?: +[\\w-]+)* *:(?!:?=)`, 'm').test(text);
  const targets = (has('check') ? ['check', 'build'] : ['lint', 'test', 'build']).filter(has);
  if (targets.length === 0) return undefined;
  return { name: 'make', commands: Object.fromEntries(targets.map((name) => [name, `make ${name}`])), setUp: [] };
};

// GitHub's runners come with rustup, which follows a rust-toolchain file by itself.
const cargo: Detector = (plan) =>
  plan.has('Cargo.toml')
    ? { name: 'cargo', commands: { test: 'cargo test', build: 'cargo build' }, setUp: [] }
    : undefined;

const go: Detector = (plan) => {
  if (!plan.has('go.mod')) return undefined;
  return {
    name: 'go',
    // `go build ./...` would leave a program in the work tree; vet and test compile every package too.
    commands: { vet: 'go vet ./...', test: 'go test ./...' },
    setUp: [{ uses: 'actions/setup-go@v6', with: { 'go-version-file': 'go.mod' } }],
  };
};

const REQUIREMENTS = ['requirements.txt', 'requirements-dev.txt'];

const python: Detector = (plan, files) => {
  const manifests = ['pyproject.toml', 'setup.py', 'setup.cfg', 'pytest.ini', ...REQUIREMENTS].filter((name) =>
    plan.has(name),
  );
  if (manifests.length === 0) return undefined;
  const declared = manifests.map((name) => `${name}\n${plan.read(name)}`).join('\n');
  const test = files.find((path) => /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/.test(path));
  const usesUnittest = test && !/\bpytest\b/.test(declared) && /\bunittest\.TestCase\b/.test(plan.read(test) ?? '');
  const modules = Object.entries({
    lint: /^\[tool\.ruff\b/m.test(declared) || plan.has('ruff.toml') ? 'ruff check .' : '',
    // pytest fails where there are no tests.
    test: usesUnittest ? `unittest discover -s ${shellWord(folderOf(test) || '.')}` : test ? 'pytest' : '',
  }).filter(([, module]) => module);
  const commandsWith = (interpreter: string): Record<string, string> =>
    Object.fromEntries(modules.map(([name, module]) => [name, `${interpreter} -m ${module}`]));
  const version = plan.has('.python-version')
    ? { 'python-version-file': '.python-version' }
    : { 'python-version': '3.x' };
  const setUp = [{ uses: 'actions/setup-python@v6', with: version }];
  const manager = ['uv', 'poetry'].find((name) => plan.has(`${name}.lock`));
  if (manager) {
    const install = manager === 'uv' ? 'uv sync' : 'poetry install';
    const commands = commandsWith(`${manager} run python`);
    return { name: 'python', commands, setUp: [...setUp, { run: `pipx install ${manager}` }], install };
  }
  const wanted = [
    ...REQUIREMENTS.filter((name) => plan.has(name)).map((name) => `-r ${name}`),
    ...(plan.has('setup.py') || /^\[build-system\]/m.test(declared) ? ['-e .'] : []),
    ...modules.flatMap(([, module]) => /^(?:ruff|pytest)/.exec(module) ?? []),
  ];
  const venv = ['.venv', 'venv'].find(
    (folder) => plan.has(`${folder}/bin/python`) || plan.has(`${folder}/Scripts/python.exe`),
  );
  const needsWindows = venv !== undefined && !plan.has(`${venv}/bin/python`);
  const system = needsWindows || process.platform === 'win32' ? 'python' : 'python3';
  // In quotes, a path with forward slashes works in both cmd.exe and sh.
  const interpreter = needsWindows ? `"${venv}/Scripts/python"` : venv ? `${venv}/bin/python` : system;
  const pip = wanted.length > 0 ? [`${interpreter} -m pip install ${wanted.join(' ')}`] : [];
  const install = [...(venv ? [`${system} -m venv ${venv}`] : []), ...pip].join(' && ');
  return { name: 'python', commands: commandsWith(interpreter), setUp, install: install || undefined, needsWindows };
};

export function detectToolchains(
  plan: Plan,
  files: readonly string[],
  npmPackage: NpmPackage | undefined,
): Toolchain[] {
  const node = npmPackage && nodeToolchain(plan, npmPackage);
  return [node, ...[make, cargo, go, python, javaToolchain].map((detect) => detect(plan, files))].filter(
    (found) => found !== undefined,
  );
}

/** A Makefile usually wraps the other tools, so its targets stand for them. Package scripts are always kept. */
export function commandsOf(toolchains: readonly Toolchain[]): Record<string, string> {
  const wrapped = toolchains.findIndex(({ name }) => name === 'make');
  const used = toolchains
    .slice(0, wrapped === -1 ? undefined : wrapped + 1)
    .filter(({ commands }) => Object.keys(commands).length > 0);
  return Object.fromEntries(
    used.flatMap(({ name: tool, commands }) =>
      Object.entries(commands).map(([name, run]) => [used.length > 1 ? `${tool}-${name}` : name, run]),
    ),
  );
}
