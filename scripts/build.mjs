// Builds dist/: the CLI in pieces, and the Action in one file.
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build, transform } from 'esbuild';
import { importRules } from './import-rules.mjs';
import { updateSchemas } from './schema-rules.mjs';

const root = join(import.meta.dirname, '..');
const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));

function compileValidators() {
  const ajv = new Ajv({ allErrors: true, allowUnionTypes: true, code: { source: true, esm: true } });
  for (const name of ['feature-list', 'config', 'waiver'])
    ajv.addSchema(readJson('schemas', `${name}.schema.json`), name);
  const exported = {
    validateFeature: 'feature-list#/definitions/feature',
    validateConfig: 'config',
    validateWaiver: 'waiver',
  };
  writeFileSync(join(root, 'build', 'validators.js'), standaloneCode(ajv, exported));
}

const BUNDLING = {
  absWorkingDir: root,
  bundle: true,
  metafile: true,
  platform: 'node',
  target: 'node20',
  define: { 'import.meta.dirname': '__dirname', 'import.meta.url': '__filename' },
  // jsonc-parser's `main` is a UMD build that cannot be bundled.
  mainFields: ['module', 'main'],
  external: ['husky'],
  logLevel: 'error',
};

const OUTPUT = {
  // Node starts CommonJS sooner than ES modules.
  format: 'cjs',
  supported: { 'dynamic-import': false },
  // Names are kept, so that the stack traces of HARNESS_GATE_DEBUG can be read.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
};

/** The code that runs inside a project's test runner. The bundles carry it as text, and write it out for each run. */
async function compileProbes() {
  const folder = join(root, 'src', 'proof', 'reports', 'probes');
  const entries = ['preload', 'node-test', 'vitest', 'vitest-hooks', 'jest', 'playwright', 'go', 'cargo', 'yarn'];
  const entryPoints = entries.map((name) => join(folder, `${name}.ts`));
  const { outputFiles } = await build({ ...BUNDLING, ...OUTPUT, entryPoints, outdir: 'build', write: false });
  const probes = Object.fromEntries(outputFiles.map(({ path, text }) => [`${basename(path, '.js')}.cjs`, text]));
  for (const name of readdirSync(folder).filter((file) => /\.(?:py|sh)$/.test(file)))
    probes[name] = readFileSync(join(folder, name), 'utf8');
  writeFileSync(join(root, 'build', 'probes.js'), `export const probes = ${JSON.stringify(probes)};`);
}

/**
 * The CLI is cut into files at each `await import()`, so that a command reads only the code that it uses.
 * esbuild cuts only ES modules, so each piece is turned into CommonJS afterwards.
 */
async function buildCli() {
  // A piece that esbuild cuts from a CommonJS package has only a default export, so such packages are bundled apart.
  const libraries = new Map();
  const librariesApart = {
    name: 'libraries-apart',
    setup(builder) {
      builder.onResolve({ filter: /^[a-z@][^:]*$/ }, ({ path, kind, importer }) => {
        if (kind !== 'dynamic-import' || importer.includes('node_modules') || BUNDLING.external.includes(path)) return;
        libraries.set(path, `lib-${path.replace('@', '').replaceAll('/', '-')}.cjs`);
        return { path: `./${libraries.get(path)}`, external: true };
      });
    },
  };
  const result = await build({
    ...BUNDLING,
    entryPoints: { main: 'src/cli/main.ts' },
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    format: 'esm',
    splitting: true,
    plugins: [librariesApart],
    write: false,
  });
  for (const { path, text } of result.outputFiles)
    writeFileSync(path, (await transform(text, { ...OUTPUT, platform: 'node', target: 'node20' })).code);
  await build({ ...OUTPUT, entryPoints: [join(root, 'src/cli/start.ts')], outfile: join(root, 'dist/cli.cjs') });
  chmodSync(join(root, 'dist', 'cli.cjs'), 0o755);
  const built = [...libraries].map(([name, file]) => {
    const stdin = { contents: `module.exports = require('${name}');`, resolveDir: root };
    return build({ ...BUNDLING, ...OUTPUT, stdin, outfile: join('dist', file) });
  });
  return [result, ...(await Promise.all(built))];
}

function buildAction() {
  return build({ ...BUNDLING, ...OUTPUT, entryPoints: ['src/action/main.ts'], outfile: 'dist/action.cjs' });
}

/** The bundles carry other people's code, so they carry its licences. */
function writeNotices(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = readJson(folder, 'package.json');
    const file = readdirSync(join(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(root, folder, file), 'utf8') : ''}`;
  });
  writeFileSync(join(root, 'dist', 'THIRD-PARTY-NOTICES.txt'), notices.join(`\n${'-'.repeat(72)}\n`));
}

mkdirSync(join(root, 'build'), { recursive: true });
writeFileSync(join(root, 'build', 'import-rules.json'), JSON.stringify(importRules()));
await updateSchemas(root);
compileValidators();
await compileProbes();
rmSync(join(root, 'dist'), { recursive: true, force: true });
mkdirSync(join(root, 'dist'));
writeNotices((await Promise.all([buildCli(), buildAction()])).flat());
