// Builds dist/: the CLI in pieces, and the Action in one file.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';
import { buildCli } from './build-cli.mjs';
import { BUNDLING, OUTPUT, root } from './bundling.mjs';
import { importRules } from './import-rules.mjs';
import { updateSchemas } from './schema-rules.mjs';

const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));

function compileValidators() {
  // References stay written out, as the messages about a bad file go by the place in the schema that failed.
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
