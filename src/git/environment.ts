/** What `git rev-parse --local-env-vars` prints, and the rest of what git hands to a hook about this one commit. */
const ABOUT_THIS_REPOSITORY = new RegExp(
  '^(?:GITHEAD_.*|GIT_(?:ALTERNATE_OBJECT_DIRECTORIES|CONFIG|CONFIG_PARAMETERS|CONFIG_COUNT|OBJECT_DIRECTORY|DIR|WORK_TREE' +
    '|IMPLICIT_WORK_TREE|GRAFT_FILE|INDEX_FILE|NO_REPLACE_OBJECTS|REPLACE_REF_BASE|PREFIX|INTERNAL_SUPER_PREFIX' +
    '|SHALLOW_FILE|COMMON_DIR|AUTHOR_.*|EDITOR|REFLOG_ACTION|EXEC_PATH|LITERAL_PATHSPECS))$',
);

/** With these left in, a test suite's own `git commit` would land on the branch that is being committed to. */
export function withoutRepositoryVariables(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  // git names no committer to a hook. Where one is set, the user's whole identity is in the environment, as in a container.
  const isIdentity = (name: string): boolean =>
    /^GIT_AUTHOR_(?:NAME|EMAIL)$/.test(name) && name.replace('AUTHOR', 'COMMITTER') in env;
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => isIdentity(name) || !ABOUT_THIS_REPOSITORY.test(name)),
  );
}
