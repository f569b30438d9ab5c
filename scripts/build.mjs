// Builds dist/: the CLI with its libraries apart, and the Action in one file.
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';
import { importRules } from './import-rules.mjs';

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

function bundle(outfile, options) {
  return build({
    absWorkingDir: root,
    outfile: join('dist', outfile),
    bundle: true,
    // Names are kept, so that the stack traces of HARNESS_GATE_DEBUG can be read.
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 200,
    metafile: true,
    platform: 'node',
    target: 'node20',
    // Node starts CommonJS sooner than ES modules.
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.dirname': '__dirname', 'import.meta.url': '__filename' },
    // jsonc-parser's `main` is a UMD build that cannot be bundled.
    mainFields: ['module', 'main'],
    external: ['husky'],
    logLevel: 'error',
    ...options,
  });
}

/** Our own code is one bundle. Each library is another, read only by the commands that use it. */
async function buildCli() {
  const libraries = new Map();
  const apart = {
    name: 'libraries-apart',
    setup(builder) {
      builder.onResolve({ filter: /^[a-z@][^:]*$/ }, ({ path, kind, importer }) =>
        kind === 'entry-point' || path === 'husky' || importer.endsWith('validators.js')
          ? undefined
          : { path, namespace: 'library' },
      );
      builder.onLoad({ filter: /./, namespace: 'library' }, ({ path }) => {
        // ajv-formats must share its copy of ajv.
        const file = `lib-${path.replace('@', '').split('/')[0].replace('ajv-formats', 'ajv')}.cjs`;
        libraries.set(file, `${libraries.get(file) ?? ''}exports['${path}'] = () => require('${path}');`);
        return { contents: `module.exports = require('./${file}')['${path}']();` };
      });
    },
  };
  const results = [
    await bundle('cli.cjs', { entryPoints: ['src/cli/start.ts'], external: ['./main.cjs'] }),
    await bundle('main.cjs', {
      entryPoints: ['src/cli/main.ts'],
      external: ['husky', './lib-*'],
      plugins: [apart],
    }),
  ];
  for (const [file, contents] of libraries) results.push(await bundle(file, { stdin: { contents, resolveDir: root } }));
  chmodSync(join(root, 'dist', 'cli.cjs'), 0o755);
  return results;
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
compileValidators();
rmSync(join(root, 'dist'), { recursive: true, force: true });
mkdirSync(join(root, 'dist'));
const results = await buildCli();
results.push(await bundle('action.cjs', { entryPoints: ['src/action/main.ts'] }));
writeNotices(results);
