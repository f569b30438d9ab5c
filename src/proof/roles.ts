// Sorts a project's files into its source, which a before-run puts back, and the rest, which stays.

import { gateFileKind } from '../gate/policy/manifest.ts';
import type { Policy } from '../gate/policy/policy.ts';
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
  '^(?:\\.?pytest\\.(?:ini|toml)|conftest\\.py|\\.mocharc\\..*|\\.rspec|phpunit\\.xml.*|(?:GNUm|[Mm])akefile|[Jj]ustfile|turbo\\.json)$',
);

const TOOLING = anyOf(
  // Dot files hold the settings of tools, and dot folders at the top those of editors and CI.
  '(?:^|/)\\.[^/]+$|^\\.[^/]+/',
  // In a package's folders a name such as app.config.ts is product code, so there only known tools count.
  '^[^/]+\\.config\\.\\w+$',
  '(?:^|/)(?:babel|webpack|rollup|esbuild|tsup|next|nuxt|svelte|astro|postcss|tailwind|eslint|prettier)\\.(?:[^/]*\\.)?config\\.\\w+$',
  '(?:^|/)(?:(?:vitest|jest|global|playwright)[.-](?:setup|teardown)\\.\\w+|[tj]sconfig[^/]*\\.json|(?:biome|nx|lerna|deno)\\.jsonc?)$',
  '(?:^|/)(?:package(?:-lock)?\\.json|npm-shrinkwrap\\.json|pnpm-(?:lock|workspace)\\.yaml|bunfig\\.toml|[^/]+\\.lockb?)$',
  '(?:^|/)(?:pyproject\\.toml|setup\\.(?:py|cfg)|tox\\.ini|requirements[^/]*\\.txt|Pipfile|Cargo\\.toml|go\\.(?:mod|sum|work))$',
  '(?:^|/)(?:pom\\.xml|[^/]+\\.gradle(?:\\.kts)?|gradlew|mvnw|Gemfile|composer\\.json|mix\\.exs|[^/]+\\.(?:sln|csproj))$|^gradle/',
);

const CHECK_SCRIPT = /(?:^|\/)scripts?\/|(?:^|[/._-])(?:verif|check|smoke|validat|test|e2e|accept|assert)[^/]*$/i;

export function isTestFile(path: string): boolean {
  return TESTS.test(path);
}

/** Rust keeps most tests beside the code. */
export function mayHoldTests(path: string): boolean {
  return isTestFile(path) || path.endsWith('.rs');
}

export function isRunnerConfig(path: string): boolean {
  return RUNNER_CONFIG.test(nameOf(path));
}

export function mayBeCheckScript(path: string): boolean {
  return CHECK_SCRIPT.test(path);
}

/** The scripts that do the checking for these commands. Without them a command would fail for the wrong reason. */
export function checkScriptMatcher(commands: readonly string[]): PathTest {
  const named = commands.flatMap((command) => command.split(/[\s;&|()<>"'=]+/).filter(Boolean)).map(repoPath);
  return (path) => mayBeCheckScript(path) && named.some((word) => path === word || path.endsWith(`/${word}`));
}

export async function sourceMatcher({ config }: Policy, isRecord: PathTest): Promise<PathTest> {
  const isKept = await pathMatcher(config?.proof?.keep ?? []);
  return (path) =>
    !(
      isTestFile(path) ||
      isRunnerConfig(path) ||
      TOOLING.test(path) ||
      gateFileKind(path) ||
      isRecord(path) ||
      isKept(path)
    );
}
