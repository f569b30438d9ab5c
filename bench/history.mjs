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

/** `commits` yields { message, files }. */
export async function importHistory(folder, commits) {
  mkdirSync(folder, { recursive: true });
  spawnSync('git', ['init', '-q', '-b', 'main'], { cwd: folder });
  const git = spawn('git', ['fast-import', '--quiet'], { cwd: folder, stdio: ['pipe', 'inherit', 'inherit'] });
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  let time = 1_767_225_600;
  for (const { message, files, hours = 1 } of commits) {
    time += hours * 3600;
    const changes = Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`);
    const commit = `commit refs/heads/main\ncommitter Bench <bench@example.com> ${time} +0000\n${data(message)}${changes.join('')}`;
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
