// Maven and Gradle. Their tests report through JUnit files, which the config has to name.
import { isExecutable } from '../support/executable.ts';
import { folderOf, nameOf } from '../support/paths.ts';
import type { Plan } from './plan.ts';
import { inFolder, type Toolchain } from './toolchain.ts';

const TOOLS = [
  {
    name: 'maven',
    manifest: /^pom\.xml$/,
    program: 'mvn',
    wrapper: 'mvnw',
    test: '--batch-mode test',
    reports: 'target/surefire-reports/*.xml',
    version: /<(?:java\.version|maven\.compiler\.(?:release|target)|release)>\s*(?:1\.)?(\d+)/,
  },
  {
    name: 'gradle',
    manifest: /^(?:build|settings)\.gradle(?:\.kts)?$/,
    program: 'gradle',
    wrapper: 'gradlew',
    // Gradle skips tests that it takes to be up to date, and then writes no report.
    test: 'cleanTest test',
    reports: 'build/test-results/**/*.xml',
    version: /(?:JavaLanguageVersion\.of|jvmToolchain)\((\d+)/,
  },
];
const USUAL_JAVA = '21';

/** The build in the root, or else the only one a folder down, as in backend/. */
export function javaToolchain(plan: Plan, files: readonly string[]): Toolchain | undefined {
  const builds = TOOLS.flatMap((tool) =>
    files.filter((path) => tool.manifest.test(nameOf(path))).map((path) => ({ tool, path, folder: folderOf(path) })),
  );
  // React Native, Flutter and Capacitor keep a Gradle build in android/, which needs an SDK and is not the project's own.
  const below = builds.filter(({ folder }) => /^(?!android\/)[^/]+\/$/.test(folder));
  const isAlone = below.every(({ folder }) => folder === below[0]?.folder);
  const build = builds.find(({ folder }) => folder === '') ?? (isAlone ? below[0] : undefined);
  if (!build) return undefined;

  const { tool, path, folder } = build;
  const wrapper = folder + tool.wrapper;
  const runsItself = process.platform !== 'win32' && isExecutable(plan.file(wrapper));
  const program = plan.has(wrapper) ? `${runsItself ? './' : 'sh '}${tool.wrapper}` : tool.program;
  const hasModules = builds.some(
    (other) => other.tool === tool && other.folder !== folder && other.folder.startsWith(folder),
  );
  const version = plan.has('.java-version')
    ? { 'java-version-file': '.java-version' }
    : { 'java-version': tool.version.exec(plan.read(path) ?? '')?.[1] ?? USUAL_JAVA };
  return {
    name: tool.name,
    commands: { test: inFolder(folder, `${program} ${tool.test}`) },
    reports: [folder + (hasModules ? '**/' : '') + tool.reports],
    setUp: [{ uses: 'actions/setup-java@v5', with: { distribution: 'temurin', ...version } }],
  };
}
