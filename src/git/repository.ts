import { resolve } from 'node:path';
import { GateError } from '../support/errors.ts';
import { folderWithDotGit } from './dot-git.ts';
import { ObjectStore } from './objects.ts';
import { GitFailure, type GitPlace, gitPlace, type QueryOptions, queryGit, records } from './process.ts';
import { Trees } from './trees.ts';

export interface Repository {
  root: string;
  /** This work tree's own git folder, and the one that linked work trees share. */
  gitDir: string;
  commonDir: string;
  indexFile: string;
  objectFormat: string;
  shallow: boolean;
  place: GitPlace;
  objects: ObjectStore;
  trees: Trees;
  query(args: readonly string[], options?: QueryOptions): Promise<string>;
}

const LAYOUT = [
  '--show-toplevel',
  '--absolute-git-dir',
  '--git-common-dir',
  '--git-path',
  'index',
  '--show-object-format',
  '--is-shallow-repository',
];

export async function openRepository(cwd: string, env: NodeJS.ProcessEnv = process.env): Promise<Repository> {
  const start = gitPlace(cwd, env);
  const objects = new ObjectStore(start);
  const layout = await queryGit(start, ['rev-parse', ...LAYOUT]).catch(async (error: unknown) => {
    objects.close();
    if (!(error instanceof GitFailure && (await lacksWorkTree(start)))) throw error;
    throw new GateError(
      `${cwd} is not in the work tree of a git repository.`,
      'change to your project, or start one with: git init',
    );
  });
  const [top = '', gitDir = '', commonDir = '', indexFile = '', objectFormat = '', shallow] = records(layout, '\n');
  const root = resolve(top);
  // Relative, they would point elsewhere once git runs from the root.
  const place = gitPlace(root, env.GIT_DIR ? { ...env, GIT_DIR: gitDir, GIT_WORK_TREE: root } : env);

  return {
    root,
    gitDir: resolve(gitDir),
    commonDir: resolve(cwd, commonDir),
    indexFile: resolve(cwd, indexFile),
    objectFormat,
    shallow: shallow === 'true',
    place,
    objects,
    trees: new Trees(objects, objectFormat),
    query: (args, options) => queryGit(place, args, options),
  };
}

/** git gives every fatal error one exit code, also for a repository that it finds broken or does not trust. */
function lacksWorkTree(place: GitPlace): Promise<boolean> {
  return queryGit(place, ['rev-parse', '--is-inside-work-tree']).then(
    (answer) => answer.trim() === 'false',
    () => folderWithDotGit(resolve(place.cwd)) === undefined,
  );
}

function withOfflineQueries(repo: Repository): Repository {
  const place = { ...repo.place, env: { ...repo.place.env, GIT_ALLOW_PROTOCOL: '' } };
  return { ...repo, place, query: (args, options) => queryGit(place, args, options) };
}

/** The same repository, where an object that a partial clone lacks is an error and no download. Close it after use. */
export function withoutNetwork(repo: Repository): Repository {
  const offline = withOfflineQueries(repo);
  const objects = new ObjectStore(offline.place);
  return { ...offline, objects, trees: new Trees(objects, repo.objectFormat) };
}

/** For a question about history that is not worth a download. Undefined if git cannot answer it from this clone. */
export function askOffline<Answer>(
  repo: Repository,
  ask: (offline: Repository) => Promise<Answer>,
): Promise<Answer | undefined> {
  return ask(withOfflineQueries(repo)).catch((error: unknown) => {
    if (!(error instanceof GitFailure)) throw error;
    return undefined;
  });
}

/** The settings whose names match, with names in lower case. */
export async function readSettings(
  repo: Repository,
  pattern: string,
  scope: string[] = [],
): Promise<Map<string, string>> {
  const output = await repo.query(['config', ...scope, '-z', '--get-regexp', pattern], { mayBeEmpty: true });
  return new Map(
    records(output, '\0').map((record) => {
      const [name = '', ...value] = record.split('\n');
      return [name, value.length > 0 ? value.join('\n') : 'true'];
    }),
  );
}
