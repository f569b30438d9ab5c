import { DEFAULT_POLICY } from '../../src/gate/policy/policy.ts';
import { mergeFile } from '../../src/shift/merge-file.ts';
import { CLI, copyOf, project } from '../support/repo.ts';
import { LIST } from '../support/tables.ts';

export const asJson = (value) => (typeof value === 'string' ? value : `${JSON.stringify(value, null, 2)}\n`);

/** What the driver makes of three versions, each a text or a JSON value. */
export function merge(base, ours, theirs, path = LIST) {
  const texts = { base: asJson(base), ours: asJson(ours), theirs: asJson(theirs) };
  return mergeFile({ policy: DEFAULT_POLICY, lists: [LIST] }, path, texts, 7);
}

/** A conflicted file, with every conflict decided for one side. */
export const resolved = (text, side) =>
  text.replace(/^<{7} ours\r?\n(.*?)^={7}\r?\n(.*?)^>{7} theirs(?:\r?\n|$)/gms, side === 'ours' ? '$1' : '$2');

/** A repository with these files, after `init`. Commits skip the hooks, so that a test decides when to judge. */
export function withDriver(files) {
  return copyOf(['driver', files], () => {
    const repo = project(undefined, files);
    repo.output(process.execPath, [CLI, 'init', '--no-ids']);
    repo.commit('Install the gate');
    return repo;
  });
}
