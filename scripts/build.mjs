// Builds dist/: the CLI in chunks that load on demand, and the Action in one file.
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build, transform } from 'esbuild';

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
  mkdirSync(join(root, 'build'), { recursive: true });
  writeFileSync(join(root, 'build', 'validators.js'), standaloneCode(ajv, exported));
}

const shared = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  metafile: true,
  platform: 'node',
  target: 'node20',
  // jsonc-parser's `main` is a UMD build that cannot be bundled.
  mainFields: ['module', 'main'],
  external: ['husky'],
  logLevel: 'error',
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
};
const asCommonJs = {
  format: 'cjs',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.dirname': '__dirname', 'import.meta.url': '__filename' },
};

/** esbuild splits only ES modules, but Node starts CommonJS sooner, so each chunk is converted. */
async function buildCli() {
  const result = await build({
    ...shared,
    entryPoints: { cli: 'src/cli/main.ts' },
    format: 'esm',
    splitting: true,
    write: false,
  });
  for (const { path, text } of result.outputFiles) {
    writeFileSync(path, (await transform(text, { ...asCommonJs, minify: true, target: shared.target })).code);
  }
  chmodSync(join(root, 'dist', 'cli.cjs'), 0o755);
  return result;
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

compileValidators();
rmSync(join(root, 'dist'), { recursive: true, force: true });
mkdirSync(join(root, 'dist'));
const results = [await buildCli()];
if (existsSync(join(root, 'src/action/main.ts')))
  results.push(await build({ ...shared, ...asCommonJs, entryPoints: { action: 'src/action/main.ts' } }));
writeNotices(results);
