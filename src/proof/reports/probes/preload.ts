// Every Node process of a command loads this first. It only notices a test runner, and then loads that runner's probe.
import Module from 'node:module';
import { delimiter, join } from 'node:path';
import { JOURNAL_VARIABLE, layoutOf } from './layout.ts';

type Probe = (loaded?: NodeJS.Module) => void;

/** The parts of Node that have been there since its first versions, but are not in its types. */
const modules = Module as unknown as {
  _cache: Record<string, NodeJS.Module>;
  _nodeModulePaths(folder: string): string[];
};
const { moduleLoadList } = process as unknown as { moduleLoadList: string[] };

/** The modules that show a runner, however it was started, and the probe for each. */
const RUNNER_MODULES: [RegExp, string, string][] = [
  [/[\\/]@jest[\\/]core[\\/]build[\\/](?:index|jest)\.js$/, 'jest', 'watchRuns'],
  [/[\\/]jest-circus[\\/](?:build[\\/])?runner\.js$/, 'jest', 'watchFiles'],
  [/[\\/]playwright[\\/]lib[\\/]program\.js$/, 'playwright', 'watchProgram'],
];
const RUNNER_FOLDER = /[\\/](?:@jest[\\/]core[\\/]build|jest-circus(?:[\\/]build)?|playwright[\\/]lib)$/;
const VITEST_CLI = /[\\/](?:\.bin[\\/]vitest|vitest[\\/](?:vitest\.mjs|dist[\\/]cli\.js))$/;
const YARN = /[\\/](?:yarn(?:pkg|-[\d.]+)?|cross-env)(?:\.c?js)?$/;

const { folder, shims } = layoutOf(import.meta.dirname);
const { env } = process;

function probe(file: string, name: string): Probe {
  return require(join(folder, `${file}.cjs`))[name];
}

/** Node asks for a module's search paths just before it runs it. A hook there never shows in a stack trace. */
function watchModules(): void {
  const searchPaths = modules._nodeModulePaths;
  modules._nodeModulePaths = (from) => {
    if (RUNNER_FOLDER.test(from)) {
      const loading = Object.values(modules._cache).findLast((one) => one.path === from && !one.loaded);
      const [, file, name] = RUNNER_MODULES.find(([pattern]) => pattern.test(loading?.id ?? '')) ?? [];
      if (loading && file && name) whenLoaded(loading, probe(file, name));
    }
    return searchPaths(from);
  };
}

function whenLoaded(loading: NodeJS.Module, then: Probe): void {
  Object.defineProperty(loading, 'loaded', {
    get: () => false,
    set(value: boolean) {
      Object.defineProperty(loading, 'loaded', { value, writable: true });
      then(loading);
    },
  });
}

/** A file that runs node:test without `--test` shows itself when its first test makes Node listen for the exit. */
function watchForNodeTest(): void {
  process.on('newListener', function notice(event) {
    if (event !== 'beforeExit' || !moduleLoadList.includes('NativeModule internal/test_runner/harness')) return;
    process.off('newListener', notice);
    probe('node-test', 'watchScript')();
  });
}

// A worker thread loads its process's preload again, even after a probe has been hidden.
if (env.NODE_OPTIONS?.includes('preload.cjs')) {
  // The shim took itself off PATH in order to find Node.
  if (env.PATH && !env.PATH.includes(shims)) env.PATH = shims + delimiter + env.PATH;
  if (env.NODE_TEST_CONTEXT && env[JOURNAL_VARIABLE]) probe('node-test', 'watchFile')();
  else if (process.execArgv.includes('--test')) probe('node-test', 'watchRun')();
  else if (VITEST_CLI.test(process.argv[1] ?? '')) probe('vitest', 'watchCli')();
  else if (YARN.test(process.argv[1] ?? '')) probe('yarn', 'watchSpawns')();
  else {
    watchModules();
    watchForNodeTest();
  }
}
