// node scripts/sample-history.mjs <folder>: an invented project with typical mishaps, to try `audit` on.
import { mkdirSync } from 'node:fs';
import { idOf, importHistory, listText, passed } from '../bench/history.mjs';

const THINGS = ['a message', 'a conversation', 'an attachment', 'a contact', 'a reminder', 'a draft'];
const ACTIONS = ['Create', 'Edit', 'Search for', 'Archive', 'Share', 'Export'];
const planned = THINGS.flatMap((thing) => ACTIONS.map((action) => `${action} ${thing}`)).map((description, index) => ({
  id: idOf(index),
  description,
  passes: false,
}));

/** Most passes are proven, some are only tested, and a few have no record. */
function withProof(feature, shift) {
  if (shift % 11 === 0) return feature;
  const tests = [`test/${feature.id}.test.js > ${feature.id} ${feature.description}`];
  return { ...feature, proof: { level: shift % 4 === 1 ? 'tested' : 'proven', tests } };
}

function* story() {
  let features = planned.slice(0, 24);
  let log = '# Progress\n';
  const list = () => ({ 'feature_list.json': listText(features) });
  const change = (ids, edit) => {
    features = features.map((feature) => (ids.includes(feature.id) ? edit(feature) : feature));
  };
  yield { message: 'Plan the chat app', files: { ...list(), 'progress.md': log } };
  for (let shift = 1; shift <= 24; shift++) {
    const open = features.filter((feature) => !feature.passes && !(shift > 20 && feature.id === 'F003'));
    const { id, description } = open[0];
    const code = (step) => ({
      [`src/${id}.js`]: `// ${description}, step ${step}\n${shift === 4 ? 'debugger;\n' : ''}`,
    });
    yield { message: shift % 9 === 0 ? 'wip' : `${id}: start`, files: code(shift), hours: 20 };
    if (shift === 7) features = [...features, ...planned.slice(24)];
    if (shift === 11) change([id], (feature) => ({ ...feature, description: 'Show a button' }));
    if (shift === 20)
      change(['F002', 'F003'], ({ evidence: _evidence, proof: _proof, ...feature }) => ({ ...feature, passes: false }));
    if (shift === 14) {
      change(
        open.slice(0, 5).map((feature) => feature.id),
        (feature) => ({ ...feature, passes: true }),
      );
      yield { message: 'Mark the finished features', files: list() };
      features = features.slice(0, -6);
      yield { message: 'Simplify the plan', files: list(), hours: 5 };
      continue;
    }
    if (shift === 22)
      change(['F029'], (feature) => ({
        ...feature,
        blocked_reason: 'The mail provider has not approved our account.',
      }));
    change([id], (feature) => withProof(passed(feature), shift));
    log += `\n## Shift ${shift}\n${description} works.\n`;
    yield { message: `${id}: ${description.toLowerCase()}`, files: { ...list(), 'progress.md': log } };
  }
}

if (!process.argv[2]) throw new Error('Name a new folder for the repository.');
mkdirSync(process.argv[2]);
await importHistory(process.argv[2], story());
