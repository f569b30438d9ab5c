import { execFileSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { digest } from '../../src/support/digest.ts';

export const ROOT = resolve(import.meta.dirname, '../..');
export const CLI = join(ROOT, 'dist', 'cli.cjs');

export const feature = (id, extra = {}) => ({ id, description: `Feature ${id} works`, passes: false, ...extra });
export const passing = (id, extra = {}) =>
  feature(id, { passes: true, evidence: `ran the ${id} test: 3 passed`, ...extra });

/** Removed when the test ends. */
export function tempFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gate-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Works in a folder that is, or is about to be, a work tree. */
export function repoAt(root) {
  // Loading extra certificates triples Node's start-up, and the gate uses no network.
  const { NODE_EXTRA_CA_CERTS: _certificates, ...env } = process.env;
  const repo = {
    root,
    env,
    /** A string or buffer is written as it is, null deletes, and anything else becomes JSON. */
    write(files) {
      for (const [path, content] of Object.entries(files)) {
        const file = join(root, path);
        mkdirSync(dirname(file), { recursive: true });
        if (content === null) rmSync(file, { recursive: true });
        else
          writeFileSync(
            file,
            typeof content === 'string' || Buffer.isBuffer(content) ? content : `${JSON.stringify(content, null, 2)}\n`,
          );
      }
    },
    read: (path) => readFileSync(join(root, path), 'utf8'),
    run(command, args = [], options = {}) {
      const { status, stdout, stderr, error } = spawnSync(command, args, {
        cwd: resolve(root, options.cwd ?? ''),
        env: { ...env, ...options.env },
        input: options.input,
        encoding: 'utf8',
        maxBuffer: 1 << 28,
      });
      if (error && error.code !== 'EPIPE') throw error;
      return { code: status, stdout, stderr, out: stdout + stderr };
    },
    /** The output of a command that must succeed. */
    output(command, args, options) {
      const { code, stdout, out } = repo.run(command, args, options);
      if (code !== 0) throw new Error(`${command} ${args.join(' ')}: ${out}`);
      return stdout.trim();
    },
    git: (...args) => repo.output('git', args),
    /** For several git commands in a row, as a shell starts a process in a fraction of the time that a test does. */
    shell: (script, args = [], options = {}) => repo.output('sh', ['-c', script, 'sh', ...args], options),
    gate: (...args) => repo.run(process.execPath, [CLI, ...args]),
    report(...args) {
      const { stdout, out } = repo.gate(...args, '--format', 'json');
      if (!stdout) throw new Error(out);
      return JSON.parse(stdout);
    },
    stage(files = {}) {
      repo.write(files);
      repo.git('add', '-A');
    },
    /** Without hooks. */
    commit(message, files = {}) {
      repo.write(files);
      return repo.shell('git add -A && git commit -q --no-verify --allow-empty -m "$1" && git rev-parse HEAD', [
        message,
      ]);
    },
    /** The four hooks, calling the built CLI directly. */
    installHooks() {
      const folder = resolve(root, repo.git('rev-parse', '--git-path', 'hooks'));
      mkdirSync(folder, { recursive: true });
      for (const hook of ['pre-commit', 'commit-msg', 'pre-merge-commit', 'pre-push']) {
        writeFileSync(join(folder, hook), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" hook ${hook} "$@"\n`, {
          mode: 0o755,
        });
      }
    },
  };
  return repo;
}

/** A copy of what `build` returns. It is called once in a run of the suite for each `key`, which may be any JSON. */
export function copyOf(key, build) {
  const original = join(process.env.SHARED_TEST_FOLDER, digest(JSON.stringify(key)));
  const copy = (from, to) => cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  if (!existsSync(original)) {
    const draft = mkdtempSync(`${original}-`);
    copy(build().root, draft);
    try {
      renameSync(draft, original);
    } catch (error) {
      // Another worker may have been quicker.
      if (!existsSync(original)) throw error;
    }
  }
  const repo = repoAt(tempFolder());
  copy(original, repo.root);
  if (existsSync(join(repo.root, '.git', 'index'))) repo.git('update-index', '-q', '--refresh');
  return repo;
}

export function scratch(...initFlags) {
  return copyOf(['empty', initFlags], () => {
    const repo = repoAt(tempFolder());
    repo.git('init', '-q', '-b', 'main', ...initFlags);
    return repo;
  });
}

/** One commit, with a list, a handoff and a config that says there are no commands. */
export function project(features, files) {
  const build = () => {
    const repo = scratch();
    repo.commit('Start', {
      'feature_list.json': { features: features ?? [feature('F-1'), feature('F-2'), feature('F-3')] },
      'session-handoff.md': '# Handoff\n\nNothing is built yet.\n',
      'harness-gate.json': { commands: {} },
      ...files,
    });
    return repo;
  };
  return features || files ? build() : copyOf('project', build);
}

/** Packs a copy, as npm would rebuild dist/ under the tests that are running. */
export function packedTarball() {
  const tarball = join(process.env.SHARED_TEST_FOLDER, 'harness-gate.tgz');
  if (existsSync(tarball)) return tarball;
  const folder = mkdtempSync(join(process.env.SHARED_TEST_FOLDER, 'pack-'));
  const skipped = /[\\/](node_modules|\.git)$/;
  cpSync(ROOT, folder, { recursive: true, filter: (path) => !skipped.test(path) });
  writeFileSync(join(folder, 'scripts', 'prepare.mjs'), '');
  const packed = execFileSync('npm', ['pack', '--silent'], { cwd: folder, encoding: 'utf8' }).trim();
  renameSync(join(folder, packed), tarball);
  return tarball;
}
