import { isArchived } from '../../features/discover.ts';
import { nameOf, type PathTest, pathMatcher } from '../../support/paths.ts';
import { GATE_FOLDER, gateFileKind } from './manifest.ts';
import type { Policy } from './policy.ts';

const BY_NAME = new RegExp(
  `^(?:${[
    '.*\\.(?:md|mdx|markdown)',
    '\\..*ignore|\\.gitattributes|CODEOWNERS',
    '(?:.*\\.)?(?:Docker|Container)file(?:\\..*)?|(?:docker-)?compose(?:\\..*)?\\.ya?ml',
    'package(?:-lock)?\\.json|npm-shrinkwrap\\.json|pnpm-(?:lock|workspace)\\.yaml|bun\\.lockb|.*\\.lock|.*\\.lockfile',
    'Cargo\\.toml|go\\.(?:mod|sum|work|work\\.sum)|Gemfile|.*\\.gemspec|composer\\.json|mix\\.exs|pubspec\\.yaml',
    'pyproject\\.toml|(?:.*[-_])?(?:requirements|constraints).*\\.(?:txt|in)|Pipfile|setup\\.cfg|environment\\.ya?ml',
    'pom\\.xml|build\\.gradle(?:\\.kts)?|libs\\.versions\\.toml|gradle-wrapper\\.properties',
    '.*\\.(?:cs|fs|vb)proj|Directory\\.Packages\\.props|packages\\.lock\\.json|Package\\.resolved',
    'devcontainer\\.json|\\.pre-commit-config\\.yaml',
  ].join('|')})$`,
  'i',
);

const isDefaultHousekeeping: PathTest = (path) =>
  path.startsWith('.github/') || /(?:^|\/)requirements\/[^/]+\.(?:txt|in)$/.test(path) || BY_NAME.test(nameOf(path));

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
