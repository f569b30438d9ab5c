// What a `git push` would send, worked out without asking the remote.
import { refTarget } from './branches.ts';
import type { GitCommandLine } from './command-line.ts';
import { records } from './process.ts';
import { type Repository, readSettings } from './repository.ts';

export interface PlannedPush {
  remote: string;
  /** As git gives them to pre-push. What the remote holds is taken from the last fetch. */
  updates: string;
}

const SETTINGS = String.raw`^(branch\..*\.(pushremote|remote|merge)|remote\.(pushdefault|.*\.mirror)|push\.default)$`;
const BRANCHES = 'refs/heads/';

export async function plannedPush(repo: Repository, { options, operands }: GitCommandLine): Promise<PlannedPush> {
  const has = (...names: string[]): boolean => options.some(({ name }) => names.includes(name));
  const [settings, current, listing] = await Promise.all([
    readSettings(repo, SETTINGS),
    refTarget(repo, 'HEAD'),
    repo.query(['for-each-ref', '--format=%(refname) %(objectname)', BRANCHES, 'refs/tags/', 'refs/remotes/']),
  ]);
  const refs = new Map(records(listing, '\n').map((line) => line.split(' ') as [string, string]));
  const ofBranch = (key: string): string | undefined => settings.get(`branch.${current.slice(BRANCHES.length)}.${key}`);
  const [named, ...given] = operands;
  const remote =
    named ?? ofBranch('pushremote') ?? settings.get('remote.pushdefault') ?? ofBranch('remote') ?? 'origin';
  if (has('delete', 'd')) return { remote, updates: '' };

  const mirrors = has('mirror') || settings.get(`remote.${remote}.mirror`) === 'true';
  const asked = [
    // `tag v1` is short for refs/tags/v1, which the name alone finds too.
    ...given.filter((word, at) => word !== 'tag' || at === given.length - 1),
    ...(mirrors || has('all', 'branches') ? [`${BRANCHES}*`] : []),
    ...(mirrors || has('tags') ? ['refs/tags/*'] : []),
  ];
  const byDefault = async (): Promise<string[]> => {
    const query = ['config', '--get-all', `remote.${remote}.push`];
    const configured = records(await repo.query(query, { mayBeEmpty: true }), '\n');
    const mode = settings.get('push.default');
    if (configured.length > 0) return configured;
    if (mode === 'matching') return [':'];
    return [mode === 'upstream' ? `HEAD:${ofBranch('merge') ?? ''}` : 'HEAD'];
  };
  const onRemote = (ref: string): string | undefined =>
    ref.startsWith(BRANCHES) ? refs.get(`refs/remotes/${remote}/${ref.slice(BRANCHES.length)}`) : undefined;
  const pairs = (asked.length > 0 ? asked : await byDefault()).flatMap((refspec) =>
    refspec.replace(/^\+/, '') === ':'
      ? [...refs.keys()].filter(onRemote).map((ref) => [ref, ref] as const)
      : expandRefspec(refspec, [...refs.keys()], current),
  );

  let updates = '';
  for (const [source, target] of pairs) {
    const oid = refs.get(source) ?? (await repo.objects.find(source))?.oid;
    if (oid) updates += `${source} ${oid} ${target} ${onRemote(target) ?? '0'.repeat(oid.length)}\n`;
  }
  return { remote, updates };
}

/** Each source with its full name on the remote. A deletion has no source, so it gives none. */
function expandRefspec(refspec: string, refs: readonly string[], current: string): (readonly [string, string])[] {
  const [typed = '', typedTarget] = refspec.replace(/^\+/, '').split(':');
  if (typed === '') return [];
  if (typed.includes('*')) {
    const [start = '', end = ''] = typed.split('*');
    return refs
      .filter((ref) => ref.startsWith(start) && ref.endsWith(end))
      .map((ref) => [ref, (typedTarget || typed).split('*').join(ref.slice(start.length, ref.length - end.length))]);
  }
  // What the shell has yet to fill in, such as $(git branch --show-current), is most likely the current branch.
  const isCurrent = (name: string): boolean => /^(?:HEAD|@)$|[$`]/.test(name);
  const ref = isCurrent(typed)
    ? current || 'HEAD'
    : ['', 'refs/', 'refs/tags/', BRANCHES].map((prefix) => prefix + typed).find((name) => refs.includes(name));
  const target = typedTarget && !isCurrent(typedTarget) ? typedTarget : (ref ?? typed);
  const folder = ref?.startsWith('refs/tags/') ? 'refs/tags/' : BRANCHES;
  return [[ref ?? typed, target.startsWith('refs/') ? target : folder + target]];
}
