// The CLI is cut into files at each `await import()`, so that a command reads only the code that it uses.
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { build, transform } from 'esbuild';
import { BUNDLING, OUTPUT, root } from './bundling.mjs';

const ENTRY = { ...BUNDLING, entryPoints: { main: 'src/cli/main.ts' }, outdir: 'dist', write: false };
/** All that this file imports is loaded by every commit. */
const CORE = 'src/gate/checks/commit-hooks.ts';
/** An agent's hook runs before each of its commands, and needs little of that. */
const WITHOUT_CORE = /^src\/(?:cli\/agent\.ts|agents\/)/;

/** A piece that esbuild cuts from a CommonJS package has only a default export, so such packages are bundled apart. */
function librariesApart(libraries) {
  return {
    name: 'libraries-apart',
    setup(builder) {
      builder.onResolve({ filter: /^[a-z@][^:]*$/ }, ({ path, kind, importer }) => {
        if (kind !== 'dynamic-import' || importer.includes('node_modules') || BUNDLING.external.includes(path)) return;
        libraries.set(path, `lib-${path.replace('@', '').replaceAll('/', '-')}.cjs`);
        return { path: `./${libraries.get(path)}`, external: true };
      });
    },
  };
}

/**
 * esbuild puts two modules in one file only if the same pieces use both, which would spread a commit's code over fifty
 * files. So each piece is made to import all of that code, which then stays together.
 */
async function coreTogether() {
  const { inputs } = (await build({ ...ENTRY, packages: 'external', external: ['#*'] })).metafile;
  const importsOf = (path, kind) =>
    (inputs[path]?.imports ?? []).filter((one) => one.kind === kind).map((one) => one.path);
  const core = new Set([CORE]);
  for (const path of core) for (const imported of importsOf(path, 'import-statement')) core.add(imported);
  const pieces = new Set(Object.keys(inputs).flatMap((path) => importsOf(path, 'dynamic-import')));
  return {
    name: 'core-together',
    setup(builder) {
      builder.onLoad({ filter: /\.ts$/ }, ({ path: file }) => {
        const path = relative(root, file).replaceAll('\\', '/');
        if (!pieces.has(path) || core.has(path) || WITHOUT_CORE.test(path)) return;
        return { contents: `${readFileSync(file, 'utf8')}\nimport ${JSON.stringify(join(root, CORE))};`, loader: 'ts' };
      });
    },
  };
}

/** Returns esbuild's results, which say whose code the files hold. */
export async function buildCli() {
  const libraries = new Map();
  const result = await build({
    ...ENTRY,
    outExtension: { '.js': '.cjs' },
    format: 'esm',
    splitting: true,
    sourcemap: 'inline',
    plugins: [librariesApart(libraries), await coreTogether()],
  });
  // esbuild cuts only ES modules, so each piece is turned into CommonJS afterwards.
  const converting = {
    ...OUTPUT,
    minify: true,
    lineLimit: 0,
    platform: 'node',
    target: 'node20',
    sourcemap: true,
    sourcesContent: false,
  };
  await Promise.all(
    result.outputFiles.map(async ({ path, text }) => {
      const { code, map } = await transform(text, converting);
      // The map gives the stack traces of HARNESS_GATE_DEBUG their files and lines.
      writeFileSync(path, `${code}//# sourceMappingURL=${basename(path)}.map\n`);
      writeFileSync(`${path}.map`, JSON.stringify(JSON.parse(map)));
    }),
  );
  await build({ ...OUTPUT, entryPoints: [join(root, 'src/cli/start.ts')], outfile: join(root, 'dist/cli.cjs') });
  chmodSync(join(root, 'dist', 'cli.cjs'), 0o755);
  const built = [...libraries].map(([name, file]) => {
    const stdin = { contents: `module.exports = require('${name}');`, resolveDir: root };
    return build({ ...BUNDLING, ...OUTPUT, minify: true, stdin, outfile: join('dist', file) });
  });
  return [result, ...(await Promise.all(built))];
}
