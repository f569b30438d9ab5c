import type { JsonObject } from '../support/json.ts';
import { shellWord } from '../support/text.ts';
import { type NpmPackage, scriptsOf } from './package.ts';
import type { Plan } from './plan.ts';
import { inFolder, type Toolchain } from './toolchain.ts';

const LOCKFILES = {
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
};
type Manager = keyof typeof LOCKFILES;
const MANAGERS = Object.keys(LOCKFILES) as Manager[];

/** npm's placeholder, and scripts that never end or that rewrite files. */
const UNFIT = /no test specified|--watch(?:All)?(?![\w=])|--fix\b|--write\b|\b(?:react-scripts|ng) test\s*$/;
const END_TO_END_NAME = /^(?:test[:-])?(?:e2e|end-to-end|integration|browser)(?:[:-](?:test|run|ci))?$/;
const END_TO_END_RUNNER = /\b(?:playwright test|cypress run)\b/;
/** These wait for a person, or rewrite what the tests expect. */
const INTERACTIVE = /--(?:ui|headed|debug|update-snapshots)\b|\bcypress open\b/;

export function nodeToolchain(plan: Plan, npmPackage: NpmPackage): Toolchain {
  const { folder, manifest, path } = npmPackage;
  const nearby = (names: readonly string[]): string | undefined =>
    [folder, ''].flatMap((place) => names.map((name) => place + name)).find((file) => plan.has(file));
  const declared = MANAGERS.find((name) => String(manifest.packageManager).startsWith(`${name}@`));
  const manager = declared ?? MANAGERS.find((name) => nearby(LOCKFILES[name])) ?? 'npm';

  const scripts = scriptsOf(npmPackage);
  const fits = (name: string): boolean => scripts.has(name) && !UNFIT.test(scripts.get(name) ?? '');
  const fitting = ['lint', 'typecheck', 'type-check', fits('test') ? 'test' : 'test:unit'].filter(fits);
  const names = [...(scripts.has('check') ? ['check'] : fitting), 'build'].filter((name) => scripts.has(name));
  const unattended = [...scripts].filter(([, script]) => !UNFIT.test(script) && !INTERACTIVE.test(script));
  const [endToEnd] = [
    ...unattended.filter(([name, script]) => END_TO_END_RUNNER.test(script) && !names.includes(name)),
    ...unattended.filter(([name]) => END_TO_END_NAME.test(name)),
  ].map(([name]) => inFolder(folder, `${manager} run ${shellWord(name)}`));

  const versionFile = nearby(['.nvmrc', '.node-version']);
  const version = versionFile
    ? { 'node-version-file': versionFile }
    : { 'node-version': process.versions.node.split('.')[0] };
  const managerSetUp: Record<Manager, JsonObject[]> = {
    npm: [],
    pnpm: [{ uses: 'pnpm/action-setup@v4', with: declared ? { package_json_file: path } : { version: 10 } }],
    // The runner has Yarn 1, which hands over to the declared version only through Corepack.
    yarn: declared ? [{ run: 'npm install --global --force corepack && corepack enable' }] : [],
    bun: [{ uses: 'oven-sh/setup-bun@v2' }],
  };
  return {
    name: manager,
    commands: Object.fromEntries(names.map((name) => [name, inFolder(folder, `${manager} run ${name}`)])),
    endToEnd,
    setUp: [{ uses: 'actions/setup-node@v6', with: version }, ...managerSetUp[manager]],
    install: inFolder(folder, manager === 'npm' && nearby(LOCKFILES.npm) ? 'npm ci' : `${manager} install`),
  };
}
