// Builds dist/: the CLI and the Action, each in pieces.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { buildCli } from './build-cli.mjs';
import { bundle, root } from './bundling.mjs';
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
  const files = await Promise.all(entries.map((name) => bundle(join(folder, `${name}.ts`))));
  const probes = Object.fromEntries(files.flat().map(({ fileName, code }) => [fileName, code]));
  for (const name of readdirSync(folder).filter((file) => /\.(?:py|sh)$/.test(file)))
    probes[name] = readFileSync(join(folder, name), 'utf8');
  writeFileSync(join(root, 'build', 'probes.js'), `export const probes = ${JSON.stringify(probes)};`);
}

function buildAction() {
  return bundle({ main: 'src/action/main.ts' }, { dir: 'dist/action', codeSplitting: true });
}

/** The bundles carry other people's code, so they carry its licences. */
function writeNotices(files) {
  const inputs = files.flatMap(({ moduleIds }) => moduleIds.map((id) => relative(root, id).replaceAll('\\', '/')));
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
