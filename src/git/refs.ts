// Refs as a place to keep small notes, which git writes atomically and can share through a remote.
import { records } from './process.ts';
import type { Repository } from './repository.ts';

export interface Ref {
  name: string;
  oid: string;
  /** Of its commit, in seconds since 1970. */
  time: number;
  subject: string;
}

/** `selection` is as for `git for-each-ref`. Refs that only point at another ref are left out. */
export async function listRefs(repo: Repository, selection: readonly string[]): Promise<Ref[]> {
  const format = '--format=%(symref)%00%(refname)%00%(objectname)%00%(committerdate:unix)%00%(subject)';
  return records(await repo.query(['for-each-ref', format, ...selection]), '\n').flatMap((line) => {
    const [target, name = '', oid = '', time, subject = ''] = line.split('\0');
    return target ? [] : { name, oid, time: Number(time), subject };
  });
}

/** Writes a commit with no files and no parent, and returns its hash. Hosts take commits more readily than blobs. */
export async function writeNote(repo: Repository, line: string): Promise<string> {
  const stamp = `harness-gate <harness-gate@invalid> ${Math.floor(Date.now() / 1000)} +0000`;
  const write = (type: string, input: string): Promise<string> =>
    repo.query(['hash-object', '-w', '-t', type, '--stdin'], { input });
  const [commit] = await Promise.all([
    write('commit', `tree ${repo.trees.empty}\nauthor ${stamp}\ncommitter ${stamp}\n\n${line}\n`),
    write('tree', ''),
  ]);
  return commit.trim();
}

/** Happens only if the ref still holds `from`. An empty `from` means no such ref, and an empty `to` deletes it. */
export interface RefChange {
  name: string;
  from: string;
  to: string;
}

export async function updateRefs(repo: Repository, changes: readonly RefChange[]): Promise<void> {
  const none = '0'.repeat(repo.trees.empty.length);
  const input = changes.map(({ name, from, to }) => `update ${name} ${to || none} ${from || none}\n`).join('');
  await repo.query(['update-ref', '--stdin'], { input });
}

/** Skips the pre-push hook: a note holds no work to judge, and the hook may run a whole test suite. */
export function pushRefs(repo: Repository, remote: string, changes: readonly RefChange[]): Promise<void> {
  return withRemote(repo, [
    ...['push', '--quiet', '--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'],
    ...changes.map(({ name, from }) => `--force-with-lease=${name}:${from}`),
    ...[remote, ...changes.map(({ name, to }) => `${to}:${name}`)],
  ]);
}

/** Writes only the refs that `refspecs` name, so the user's remote-tracking branches and FETCH_HEAD stay as they are. */
export function mirrorRefs(repo: Repository, remote: string, refspecs: readonly string[]): Promise<void> {
  return withRemote(repo, [
    ...['fetch', '--quiet', '--prune', '--no-prune-tags', '--no-tags', '--no-recurse-submodules', '--no-auto-gc'],
    ...['--no-write-fetch-head', '--refmap=', remote, ...refspecs],
  ]);
}

async function withRemote(repo: Repository, args: readonly string[]): Promise<void> {
  const { runGit } = await import('./client.ts');
  await runGit({ cwd: repo.root, env: { ...repo.place.env, GIT_TERMINAL_PROMPT: '0' } }, args);
}
