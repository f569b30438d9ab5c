// A tree as a repository of its own, which borrows the objects and can change nothing in the real one.
import { appendFileSync, copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withoutRepositoryVariables } from './environment.ts';
import { gitPlace, queryGit, records } from './process.ts';
import { openRepository, type Repository, readSettings } from './repository.ts';

/** The local settings that shape checked-out files. Remotes stay behind, so that nothing can be pushed. */
const CARRIED_SETTINGS = '^(filter\\..*|user\\.(name|email)|core\\.(autocrlf|eol|symlinks))$';

/** `head` is the commit for HEAD. Without one, HEAD is as in the real repository. */
export async function checkOut(repo: Repository, tree: string, folder: string, head?: string): Promise<Repository> {
  const env = withoutRepositoryVariables(process.env);
  const place = gitPlace(folder, { ...env, GIT_DEFAULT_REF_FORMAT: 'files' });
  const gitDir = join(folder, '.git');
  const [refs, branch, settings] = await Promise.all([
    repo.query(['show-ref', '--head'], { mayBeEmpty: true }),
    repo.query(['symbolic-ref', '-q', 'HEAD'], { mayBeEmpty: true }),
    readSettings(repo, CARRIED_SETTINGS, ['--local']),
    queryGit(place, ['init', '--template=', `--object-format=${repo.objectFormat}`]),
  ]);
  const named = records(refs, '\n').filter((line) => !line.endsWith(' HEAD'));
  mkdirSync(join(gitDir, 'objects', 'info'), { recursive: true });
  writeFileSync(join(gitDir, 'objects', 'info', 'alternates'), `${join(repo.commonDir, 'objects')}\n`);
  writeFileSync(join(gitDir, 'packed-refs'), named.map((line) => `${line}\n`).join(''));
  writeFileSync(join(gitDir, 'HEAD'), `${head ?? (branch ? `ref: ${branch.trim()}` : refs.split(' ', 1)[0])}\n`);
  if (repo.shallow) copyFileSync(join(repo.commonDir, 'shallow'), join(gitDir, 'shallow'));
  if (existsSync(join(repo.commonDir, 'lfs'))) settings.set('lfs.storage', join(repo.commonDir, 'lfs'));
  for (const [name, value] of settings) await queryGit(place, ['config', name, value]);
  const excludes = join(repo.commonDir, 'info', 'exclude');
  mkdirSync(join(gitDir, 'info'), { recursive: true });
  if (existsSync(excludes)) appendFileSync(join(gitDir, 'info', 'exclude'), readFileSync(excludes));
  const copy = await openRepository(folder, env);
  // No object is read through it, and on Windows a process in the snapshot would keep that from being removed.
  copy.objects.close();
  await restoreCheckOut(copy, tree);

  if (!existsSync(join(folder, '.gitmodules'))) return copy;
  for (const record of records(await queryGit(place, ['ls-files', '--stage', '-z']), '\0')) {
    const [, commit, path] = /^160000 (\w+) 0\t(.*)$/s.exec(record) ?? [];
    // One that is not checked out in the work tree stays empty here too.
    if (!commit || !path || !existsSync(join(repo.root, path, '.git'))) continue;
    await checkOut(await openRepository(join(repo.root, path), env), commit, join(folder, path), commit);
  }
  return copy;
}

/** Only for a repository that `checkOut` made: it discards every change to a tracked file. */
export async function restoreCheckOut(copy: Repository, tree: string): Promise<void> {
  // The user's global settings may name hooks or a file monitor, which have no business here.
  const quiet = ['-c', `core.hooksPath=${join(copy.gitDir, 'hooks')}`, '-c', 'core.fsmonitor='];
  await copy.query([
    ...quiet,
    '-c',
    'checkout.workers=0',
    'read-tree',
    '--reset',
    '-u',
    '--no-recurse-submodules',
    '--no-sparse-checkout',
    tree,
  ]);
}
