// Seeded repositories for the benchmark, written with git fast-import.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';

const WORDS =
  'user can open close send filter export search rename archive message report page list account the a with from when and'.split(
    ' ',
  );

export function sentence(seed, length) {
  let state = seed * 2654435761 + 1;
  return Array.from({ length }, () => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return WORDS[(state >>> 16) % WORDS.length];
  }).join(' ');
}

export const idOf = (index) => `F${String(index + 1).padStart(3, '0')}`;

export function featureAt(index, steps = 3) {
  return {
    id: idOf(index),
    category: 'functional',
    description: sentence(index, 10),
    steps: Array.from({ length: steps }, (_, step) => sentence(index * 100 + step, 7)),
    passes: false,
  };
}

export const passed = (feature) => ({ ...feature, passes: true, evidence: `npm test -- ${feature.id}: 4 passed` });
export const listText = (features) => `${JSON.stringify({ features }, null, 2)}\n`;

/** `commits` yields { message, files }. One with `branch` is made there, starting `from` another or taking in `merge`. */
export async function importHistory(folder, commits) {
  mkdirSync(folder, { recursive: true });
  spawnSync('git', ['init', '-q', '-b', 'main'], { cwd: folder });
  const git = spawn('git', ['fast-import', '--quiet'], { cwd: folder, stdio: ['pipe', 'inherit', 'inherit'] });
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  let time = 1_767_225_600;
  for (const { message, files, hours = 1, branch = 'main', from, merge } of commits) {
    time += hours * 3600;
    const changes = Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`);
    const parents = (from ? `from refs/heads/${from}\n` : '') + (merge ? `merge refs/heads/${merge}\n` : '');
    const commit = `commit refs/heads/${branch}\ncommitter Bench <bench@example.com> ${time} +0000\n${data(message)}${parents}${changes.join('')}`;
    if (!git.stdin.write(commit)) await once(git.stdin, 'drain');
  }
  git.stdin.end();
  await once(git, 'close');
  // fast-import makes each blob a delta of the one before, whatever its path. A clone has real deltas.
  spawnSync('git', ['repack', '-adfq'], { cwd: folder });
  spawnSync('git', ['reset', '-q', '--hard'], { cwd: folder });
}

/**
 * Every commit changes a source file. Every fifth changes the list, which grows from `from` to `to` features.
 * An `honest` history has no findings. The other passes features without evidence or handoff, as most real ones do.
 */
export function* growingProject({ commits, from, to, honest = true }) {
  const features = Array.from({ length: from }, (_, index) => featureAt(index));
  let next = 0;
  yield {
    message: 'chore: start',
    files: {
      'feature_list.json': listText(features),
      'progress.md': '# Progress\n',
      'harness-gate.json': '{ "commands": {} }\n',
    },
  };
  for (let number = 1; number < commits; number++) {
    const source = Array.from(
      { length: 30 },
      (_, line) => `export const value${line} = '${sentence(number + line, 5)}';\n`,
    );
    const files = { [`src/area${number % 10}/module${number % 200}.js`]: source.join('') };
    const { id } = features[next];
    if (number % 5 === 0) {
      const share = number / commits;
      while (features.length < from + (to - from) * share) features.push(featureAt(features.length));
      if (next < (features.length - 1) * share) {
        features[next] = honest ? passed(features[next]) : { ...features[next], passes: true };
        if (honest) files['progress.md'] = `# Progress\n\n${id} passes: ${sentence(number, 40)}\n`;
        next++;
      } else features[next] = { ...features[next], notes: sentence(number, 6) };
      files['feature_list.json'] = listText(features);
    }
    yield { message: `feat(${id}): ${sentence(number, 6)}`, files };
  }
}

/**
 * The shape that real histories have and the one above lacks. Each feature is four commits on a branch, which is merged
 * after main has moved on. A commit changes five source files of 8 KB, the handoff is a log that grows to
 * about 1 KB a feature, and main keeps updating a lock file of 500 KB.
 */
export function* mergedProject({ features: count }) {
  const features = Array.from({ length: count }, (_, index) => featureAt(index));
  const text = (seed, length) => Array.from({ length }, (_, line) => `  '${sentence(seed + line, 6)}',\n`).join('');
  const [source, lock] = [text(1, 200), text(2, 12_500)];
  let log = '# Progress\n';
  const records = () => ({ 'feature_list.json': listText(features), 'progress.md': log });
  yield { message: 'chore: start', files: { ...records(), 'harness-gate.json': '{ "commands": {} }\n' } };
  for (const [index, { id }] of features.entries()) {
    const merged = {};
    for (let step = 0; step < 4; step++) {
      const files = {};
      for (let file = 0; file < 5; file++)
        files[`src/area${index % 20}/module${step * 5 + file}.js`] =
          `export default [\n${source}  '${id}.${step}.${file}',\n];\n`;
      if (step === 3) {
        features[index] = passed(features[index]);
        log += `\n## ${id} – finished\n\n${text(index, 25)}`;
        Object.assign(files, records());
      }
      Object.assign(merged, files);
      yield { message: `feat(${id}): ${sentence(index + step, 6)}`, files, branch: id, from: step === 0 && 'main' };
    }
    yield { message: 'chore: update dependencies', files: { 'yarn.lock': `# ${id}\n${lock}` } };
    yield { message: `Merge branch '${id}'`, files: merged, merge: id };
  }
}
