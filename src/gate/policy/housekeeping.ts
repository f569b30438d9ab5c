import { isArchived } from '../../features/discover.ts';
import { nameOf, type PathTest, pathMatcher } from '../../support/paths.ts';
import { GATE_FOLDER, gateFileKind } from './manifest.ts';
import type { Policy } from './policy.ts';

/** Patterns for a file's whole name, in any letter case. */
const NAMES = {
  notes: ['.*\\.(?:md|mdx|markdown)', '\\..*ignore|\\.gitattributes|\\.gitmodules|CODEOWNERS'],
  containers: [
    '(?:.*\\.)?(?:Docker|Container)file(?:\\..*)?|(?:docker-)?compose(?:\\..*)?\\.ya?ml|devcontainer(?:-lock)?\\.json',
  ],
  dependencies: [
    'package(?:-lock)?\\.json|npm-shrinkwrap\\.json|pnpm-(?:lock|workspace)\\.yaml|bun\\.lockb|.*\\.lock|.*\\.lockfile',
    '(?:deno|jsr)\\.jsonc?|\\.pnp\\.(?:cjs|loader\\.mjs)',
    'Cargo\\.toml|go\\.(?:mod|sum|work|work\\.sum)|Gemfile|.*\\.gemspec|composer\\.json|mix\\.exs|pubspec\\.yaml',
    'pyproject\\.toml|(?:.*[-_])?(?:requirements|constraints).*\\.(?:txt|in)|Pipfile|setup\\.(?:cfg|py)|environment\\.ya?ml',
    'pom\\.xml|(?:build|settings)\\.gradle(?:\\.kts)?|libs\\.versions\\.toml|gradle\\.properties',
    '.*\\.(?:cs|fs|vb)proj|Directory\\.(?:Packages|Build)\\.props|packages\\.lock\\.json|Package\\.(?:resolved|swift)|Podfile',
    '\\.gitlab-ci\\.yml|\\.pre-commit-config\\.yaml|\\.terraform\\.lock\\.hcl|Chart\\.yaml|\\.?renovate(?:rc)?(?:\\.json[5c]?)?',
  ],
  toolchainVersions: [
    '\\.nvmrc|\\.[a-z]+-version|\\.tool-versions|\\.?mise\\.toml|\\.sdkmanrc|\\.bazelversion|\\.yarnrc\\.yml',
    'rust-toolchain(?:\\.toml)?|global\\.json|dotnet-tools\\.json|runtime\\.txt',
    '(?:gradle|maven)-wrapper\\.(?:properties|jar)|gradlew(?:\\.bat)?|mvnw(?:\\.cmd)?',
  ],
  releases: [
    '\\.?release-please-(?:manifest|config)\\.json|lerna\\.json|\\.releaserc(?:\\.json|\\.ya?ml)?|\\.bumpversion\\.(?:cfg|toml)',
    '(?:CHANGELOG|CHANGES|HISTORY|NEWS)(?:\\.(?:txt|rst|adoc))?|changelog\\.json|CITATION\\.cff',
    'VERSION(?:\\.txt)?|_?version\\.(?:py|rb)',
  ],
};
const BY_NAME = new RegExp(`^(?:${Object.values(NAMES).flat().join('|')})$`, 'i');
const BY_FOLDER =
  /^\.(?:github|circleci|taskmaster)\/|(?:^|\/)(?:\.changeset\/|\.yarn\/(?:releases|cache)\/|requirements\/[^/]+\.(?:txt|in)$)/;

const isDefaultHousekeeping: PathTest = (path) => BY_FOLDER.test(path) || BY_NAME.test(nameOf(path));

const isListArchive: PathTest = (path) =>
  isArchived(path) && /(?:feature[-_]list|prd|progress)[^/]*\.(?:json|txt)$/i.test(path);

/** Paths that need no citation, besides lists and handoffs. `housekeeping` replaces the defaults, but not the gate's files. */
export async function housekeepingMatcher({ config, schema }: Policy): Promise<PathTest> {
  const isChosen = config?.housekeeping ? await pathMatcher(config.housekeeping) : isDefaultHousekeeping;
  return (path) =>
    isChosen(path) ||
    path === schema ||
    path.startsWith(GATE_FOLDER) ||
    gateFileKind(path) !== undefined ||
    isListArchive(path);
}
