// Sorts a project's files into its source, which a before-run puts back, and the rest, which stays.

import { GATE_FOLDER, gateFileKind } from '../gate/policy/manifest.ts';
import type { Policy } from '../gate/policy/policy.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import type { PathTest } from '../support/paths.ts';
import { nameOf, pathMatcher, repoPath } from '../support/paths.ts';

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'));

/** Words such as "mock" and "spec" also occur in product code, so only whole names and usual suffixes count. */
const TESTS = anyOf(
  '(?:^|/)(?:[Tt]ests?|__tests?__|__mocks__|__snapshots__|__fixtures__|testing|testdata|fixtures|e2e|cypress)/',
  '(?:^|/)(?:test[-_]?(?:utils|helpers|support|data)|(?:integration|unit|e2e)[-_]tests?|[\\w.]+\\.Tests?)/|^spec/',
  '\\.(?:test|spec|e2e|e2e-spec|cy|fixtures?|test-d)\\.[^/]+$|-snapshots/',
  '(?:^|[/._-])(?:test[-_.]?(?:[Uu]tils?|[Hh]elpers?|[Ss]upport|[Ss]etup)|setup[-_.]?[Tt]ests?)\\.\\w+$',
  '[_-](?:test|spec)\\.\\w+$|(?:^|/)(?:test[_-][^/]*\\.(?:py|[cm]?[jt]s|sh)|tests?\\.(?:py|[cm]?[jt]s)|conftest\\.py)$',
);

/** The files that decide which tests a runner finds. `package.json` and the like do so only in part. */
const RUNNER_CONFIG = anyOf(
  '^(?:vitest|vite|jest|playwright|cypress|karma)[.-](?:.*\\.)?(?:config|conf|workspace|projects)\\.',
  '^(?:(?:vitest|jest)[.-]setup\\.\\w+|tsconfig.*\\.json)$',
  '^(?:\\.?pytest\\.(?:ini|toml)|conftest\\.py|\\.mocharc\\..*|\\.rspec|phpunit\\.xml.*|(?:GNUm|[Mm])akefile|[Jj]ustfile|turbo\\.json)$',
);

const TOOLING = anyOf(
  // Dot files hold the settings of tools, and dot folders at the top those of editors and CI.
  '(?:^|/)\\.[^/]+$|^\\.[^/]+/',
  // In a package's folders a name such as app.config.ts is product code, so there only known tools count.
  '^[^/]+\\.config\\.\\w+$',
  '(?:^|/)(?:babel|webpack|rollup|esbuild|tsup|next|nuxt|svelte|astro|postcss|tailwind|eslint|prettier)\\.(?:[^/]*\\.)?config\\.\\w+$',
  '(?:^|/)(?:(?:vitest|jest|global|playwright)[.-](?:setup|teardown)\\.\\w+|[tj]sconfig[^/]*\\.json|(?:biome|nx|lerna|deno)\\.jsonc?)$',
);

const MANIFESTS = anyOf(
  '(?:^|/)(?:package(?:-lock)?\\.json|npm-shrinkwrap\\.json|pnpm-(?:lock|workspace)\\.yaml|bunfig\\.toml|[^/]+\\.lockb?)$',
  '(?:^|/)(?:pyproject\\.toml|setup\\.(?:py|cfg)|tox\\.ini|requirements[^/]*\\.txt|Pipfile|Cargo\\.toml|go\\.(?:mod|sum|work))$',
  '(?:^|/)(?:pom\\.xml|[^/]+\\.gradle(?:\\.kts)?|gradlew|mvnw|Gemfile|composer\\.json|mix\\.exs|[^/]+\\.(?:sln|csproj))$|^gradle/',
);

/** Whole words only, as `checkout.js` and `validator.py` are product code. */
const CHECK_SCRIPT =
  /(?:^|\/)scripts?\/|(?:^|[/._-])(?:verify|verification|checks?|smoke|validate|tests?|e2e|acceptance)(?:[._-][^/]*)?$/i;

/** Tests with their fixtures and helpers. rules/test-files.ts asks the narrower question of what is itself a test. */
export function belongsToTests(path: string): boolean {
  return TESTS.test(path);
}

/** Rust keeps most tests beside the code. */
export function mayHoldTests(path: string): boolean {
  return belongsToTests(path) || path.endsWith('.rs');
}

export function isRunnerConfig(path: string): boolean {
  return RUNNER_CONFIG.test(nameOf(path));
}

export function mayBeCheckScript(path: string): boolean {
  return CHECK_SCRIPT.test(path);
}

/** The scripts that do the checking for these commands. Without them a command would fail for the wrong reason. */
export function checkScriptMatcher(commands: readonly string[]): PathTest {
  const isNamed = namedBy(commands);
  return (path) => mayBeCheckScript(path) && isNamed(path);
}

function namedBy(commands: readonly string[]): PathTest {
  const words = commands.flatMap((command) => command.split(/[\s;&|()<>"'=]+/).filter(Boolean)).map(repoPath);
  // A command may run in any folder, so only the end of a path is compared.
  const endings = words.map((word) => word.replace(/^(?:\.\.\/)+/, ''));
  return (path) => endings.some((ending) => path === ending || path.endsWith(`/${ending}`));
}

/** The settings of tools. A file that a command needs to start at all counts only where the command asks about it. */
export async function setUpMatcher(
  { config }: Policy,
  isRecord: PathTest,
  commands: readonly string[],
): Promise<PathTest> {
  const isKept = await pathMatcher([...(config?.proof?.keep ?? []), CONFIG_FILE, GATE_FOLDER]);
  const isNamed = namedBy(commands);
  const isNeeded = (path: string): boolean => isRunnerConfig(path) || MANIFESTS.test(path);
  return (path) => !(belongsToTests(path) || isRecord(path) || isKept(path)) && (isNamed(path) || !isNeeded(path));
}

export async function sourceMatcher({ config }: Policy, isRecord: PathTest): Promise<PathTest> {
  const isKept = await pathMatcher(config?.proof?.keep ?? []);
  return (path) =>
    !(
      belongsToTests(path) ||
      isRunnerConfig(path) ||
      TOOLING.test(path) ||
      MANIFESTS.test(path) ||
      gateFileKind(path) ||
      isRecord(path) ||
      isKept(path)
    );
}
