import { join } from 'node:path';
import { feature, project, repoAt, tempFolder } from '../support/repo.ts';

const open = (count) => Array.from({ length: count }, (_, index) => feature(`F-${index + 1}`));
const names = (count) => Array.from({ length: count }, (_, index) => `agent-${index + 1}`);

/** Agents in work trees of one clone. `share` does nothing, as they see each other's commits. */
export function workTrees(count, { features = 3, claims = {}, files = {} } = {}) {
  const main = project(open(features), { 'harness-gate.json': { commands: {}, claims }, ...files });
  const folder = tempFolder();
  const agents = names(count).map((name) => {
    main.git('worktree', 'add', '-q', '-b', name, join(folder, name));
    return { ...repoAt(join(folder, name)), name, share() {} };
  });
  return { main, agents };
}

/** Agents in clones of one bare remote. `share` pushes the agent's branch. */
export function clones(count, { features = 3, claims = {}, files = {} } = {}) {
  const config = { commands: {}, claims: { remote: 'origin', ...claims } };
  const start = project(open(features), { 'harness-gate.json': config, ...files });
  const folder = tempFolder();
  start.git('clone', '-q', '--bare', '.', join(folder, 'remote.git'));
  const agents = names(count).map((name) => {
    start.git('clone', '-q', join(folder, 'remote.git'), join(folder, name));
    const repo = repoAt(join(folder, name));
    repo.git('switch', '-qc', name);
    return { ...repo, name, share: () => repo.git('push', '-q', 'origin', name) };
  });
  return { main: repoAt(join(folder, 'remote.git')), agents };
}

export function finish(repo, id) {
  const list = JSON.parse(repo.read('feature_list.json'));
  Object.assign(
    list.features.find((entry) => entry.id === id),
    { passes: true, evidence: 'Sent a message and saw it arrive.' },
  );
  repo.commit(`${id}: build it`, { 'feature_list.json': list });
}
