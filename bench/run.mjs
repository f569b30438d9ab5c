// npm run bench [suite]...   Each file in suites/ is one, and prints rows of the table.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, parse } from 'node:path';
import { run } from './measure.mjs';
import { node, ROOT, row } from './projects.mjs';

const suites = readdirSync(join(import.meta.dirname, 'suites')).map((file) => parse(file).name);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : suites;
if (!chosen.every((name) => suites.includes(name))) throw new Error(`Choose from: ${suites.join(', ')}`);
run(ROOT, node, ['scripts/build.mjs']);
console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, ${run(ROOT, 'git', ['--version'])}`);
row('Work', 'harness-gate', 'Beside it', 'Result');
row('---', '---', '---', '---');
for (const name of chosen) await (await import(`./suites/${name}.mjs`)).default();
