import { expect, test } from 'vitest';
import { housekeepingMatcher } from '../../src/gate/policy/housekeeping.ts';
import { DEFAULT_POLICY } from '../../src/gate/policy/policy.ts';

const isHousekeeping = await housekeepingMatcher(DEFAULT_POLICY);

test.each([
  ['release-please', '.release-please-manifest.json release-please-config.json version.txt lib/shop/version.rb'],
  ['changesets', '.changeset/pre.json .changeset/brave-owls.md packages/web/package.json'],
  ['other release tools', 'lerna.json VERSION CHANGELOG.rst .bumpversion.cfg src/shop/_version.py'],
  ['toolchain versions', '.nvmrc api/.python-version .tool-versions mise.toml rust-toolchain.toml global.json'],
  [
    'wrappers',
    'gradlew gradle/wrapper/gradle-wrapper.jar .mvn/wrapper/maven-wrapper.properties .yarn/releases/yarn-4.cjs',
  ],
  ['Renovate', 'renovate.json5 .renovaterc .circleci/config.yml .gitlab-ci.yml'],
  ['Task Master', '.taskmaster/state.json'],
])('the files of %s need no citation', (_name, paths) => {
  expect(paths.split(' ').filter((path) => !isHousekeeping(path))).toEqual([]);
});

test('source that is named like them does', () => {
  const paths = ['src/version.ts', 'src/history.js', 'src/changes/list.py', 'conversion.py', 'src/changeset/a.js'];
  expect(paths.filter(isHousekeeping)).toEqual([]);
});

test('an exclusion also narrows a plain folder name', async () => {
  const isChosen = await housekeepingMatcher({ ...DEFAULT_POLICY, config: { housekeeping: ['docs', '!docs/app/**'] } });
  expect(['docs/guide.js', 'docs/app/main.js'].filter(isChosen)).toEqual(['docs/guide.js']);
});
