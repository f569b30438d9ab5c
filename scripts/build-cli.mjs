// The CLI is cut into files at each `await import()`, so that a command reads only the code that it uses.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { bundle, root } from './bundling.mjs';

/**
 * Left to itself, a bundler makes a file for each set of pieces that share a module, and a command opens dozens.
 * For these jobs that would be felt, so modules that the same jobs need are kept in one file.
 */
const FREQUENT_JOBS = {
  agent: ['src/cli/agent.ts'],
  shell: ['src/cli/agent.ts', 'src/agents/guard/shell.ts'],
  commit: ['src/cli/hook.ts'],
  parser: ['src/cli/index.ts'],
  status: ['src/cli/status.ts'],
  board: ['src/cli/status.ts', 'src/shift/board.ts'],
  audit: ['src/cli/audit.ts', 'src/gate/intact/weakenings.ts'],
  edit: ['src/cli/add.ts'],
  run: ['src/cli/hook.ts', 'src/gate/checks/run-plan.ts'],
};

/** Gives a module's file the names of the jobs that load it, or no name if none does. */
function fileNamer() {
  let jobs;
  return (id, graph) => {
    jobs ??= Object.entries(FREQUENT_JOBS).map(([name, starts]) => {
      const modules = new Set(starts.map((path) => join(root, path)));
      for (const module of modules)
        for (const imported of graph.getModuleInfo(module).importedIds) modules.add(imported);
      return { name, modules };
    });
    return jobs.flatMap(({ name, modules }) => (modules.has(id) ? name : [])).join('-') || null;
  };
}

/** Returns the files, which say whose code they hold. */
export async function buildCli() {
  const files = await bundle(
    { main: 'src/cli/main.ts' },
    {
      dir: 'dist',
      codeSplitting: { groups: [{ name: fileNamer(), debugName: 'jobs', includeDependenciesRecursively: false }] },
      minify: true,
      // The maps give the stack traces of HARNESS_GATE_DEBUG their files and lines.
      sourcemap: true,
      sourcemapExcludeSources: true,
    },
  );
  await bundle({ cli: 'src/cli/start.ts' }, { dir: 'dist' });
  chmodSync(join(root, 'dist', 'cli.cjs'), 0o755);
  return files;
}
