// Rewrites the tables of inputs and outputs in docs/action.md from action.yml. With --check, fails if they are stale.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';

const root = join(import.meta.dirname, '..');
const page = join(root, 'docs', 'action.md');
const { inputs, outputs } = parse(readFileSync(join(root, 'action.yml'), 'utf8'));

const row = (...cells) => `| ${cells.join(' | ')} |`;
const tables = [
  row('Input', 'Default', 'Meaning'),
  '|---|---|---|',
  ...Object.entries(inputs).map(([name, input]) => row(`\`${name}\``, `\`${input.default}\``, input.description)),
  '',
  row('Output', 'Meaning'),
  '|---|---|',
  ...Object.entries(outputs).map(([name, output]) => row(`\`${name}\``, output.description)),
].join('\n');

const current = readFileSync(page, 'utf8');
const [before, begin, , end, after] = current.split(/(<!-- (?:begin|end): generated from action\.yml -->)/);
const fresh = `${before}${begin}\n${tables}\n${end}${after}`;
if (!process.argv.includes('--check')) writeFileSync(page, fresh);
else if (fresh !== current) {
  console.error('docs/action.md is behind action.yml. Run: node scripts/action-docs.mjs');
  process.exitCode = 1;
}
