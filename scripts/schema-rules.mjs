// Writes the registry's rule names into the schemas, so that adding a rule takes no edit there.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { applyEdits, modify } from 'jsonc-parser';
import { bundle } from './bundling.mjs';

async function ruleNames() {
  const [{ code }] = await bundle('src/rules/index.ts', { format: 'esm' });
  const source = Buffer.from(code).toString('base64');
  return (await import(`data:text/javascript;base64,${source}`)).RULE_NAMES;
}

export async function updateSchemas(root) {
  const names = await ruleNames();
  const places = [
    [
      'config',
      'properties.rules.properties',
      Object.fromEntries(names.map((name) => [name, { $ref: '#/definitions/level' }])),
    ],
    ['waiver', 'properties.rule.enum', names],
    ['report', 'properties.findings.items.properties.rule.enum', names],
    ['report', 'properties.waivers.items.properties.rule.enum', names],
  ];
  for (const [schema, place, value] of places) {
    const file = join(root, 'schemas', `${schema}.schema.json`);
    const text = readFileSync(file, 'utf8');
    const path = place.split('.');
    if (
      isDeepStrictEqual(
        path.reduce((node, key) => node[key], JSON.parse(text)),
        value,
      )
    )
      continue;
    const formattingOptions = { insertSpaces: true, tabSize: 2 };
    writeFileSync(file, applyEdits(text, modify(text, path, value, { formattingOptions })));
  }
}
