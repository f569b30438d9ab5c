// Tags the version in package.json. The tags point at a commit on top of HEAD that adds dist/, so no branch holds a bundle.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ensureBuild } from './ensure-build.mjs';

const root = join(import.meta.dirname, '..');
const git = (args, env = {}) =>
  execFileSync('git', args, { cwd: root, env: { ...process.env, ...env }, encoding: 'utf8', stdio: 'pipe' }).trim();

/** Through an index of its own, so that the real one and the branch stay as they are. */
function commitWithBundles(tag) {
  const folder = mkdtempSync(join(tmpdir(), 'harness-gate-release-'));
  const index = { GIT_INDEX_FILE: join(folder, 'index') };
  try {
    git(['read-tree', 'HEAD'], index);
    git(['add', '--force', 'dist'], index);
    return git(['commit-tree', git(['write-tree'], index), '-p', 'HEAD', '-m', `Release ${tag}`]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A prerelease, or a patch for an older minor version, leaves the major tag where it is. */
function isNewestOf(major, tag) {
  const tags = git(['tag', '--list', '--sort=-version:refname', `${major}.*`]).split('\n');
  return tags.find((name) => !name.includes('-')) === tag;
}

function release({ push }) {
  const tag = `v${JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).version}`;
  const [major] = tag.split('.');
  if (git(['status', '--porcelain'])) throw new Error('The work tree has changes. Commit them, or set them aside.');
  if (git(['tag', '--list', tag])) throw new Error(`${tag} exists already. Raise the version in package.json.`);

  ensureBuild();
  const commit = commitWithBundles(tag);
  git(['tag', '--annotate', '--message', `Release ${tag}`, tag, commit]);
  const refspecs = [`refs/tags/${tag}`];
  if (isNewestOf(major, tag)) {
    git(['update-ref', `refs/tags/${major}`, commit]);
    refspecs.push(`+refs/tags/${major}`);
  }
  const publish = ['push', '--atomic', 'origin', ...refspecs];
  if (push) git(publish);
  console.log(push ? `Published ${tag}.` : `Tagged ${tag}. To publish it: git ${publish.join(' ')}`);
}

try {
  release(parseArgs({ options: { push: { type: 'boolean' } } }).values);
} catch (error) {
  console.error(`release: ${error.message}`);
  process.exitCode = 1;
}
