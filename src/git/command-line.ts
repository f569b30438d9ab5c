// Reads the arguments of a git command as git does: clusters, abbreviations, and values that only look like flags.

interface GitOption {
  /** The long name, without dashes. */
  name: string;
  value?: string;
}

export interface GitCommandLine {
  /** From `-c name=value` and `--config-env`. */
  settings: string[];
  /** From `-C`. Each is relative to the one before. */
  folders: string[];
  subcommand: string | undefined;
  options: GitOption[];
  operands: string[];
}

const GLOBAL_WITH_VALUE = ['-c', '-C', '--git-dir', '--work-tree', '--namespace', '--config-env', '--attr-source'];
const WITH_VALUE = [
  ...['message', 'file', 'reuse-message', 'reedit-message', 'author', 'date', 'fixup', 'squash', 'template'],
  ...[
    'cleanup',
    'trailer',
    'pathspec-from-file',
    'strategy',
    'strategy-option',
    'push-option',
    'exec',
    'source',
    'receive-pack',
  ],
];
const SWITCHES = [
  'amend',
  'no-amend',
  'verify',
  'no-verify',
  'verbose',
  'no-verbose',
  'edit',
  'no-edit',
  'reset-author',
];
const SHORT: Record<string, Record<string, string>> = {
  commit: {
    m: 'message',
    F: 'file',
    C: 'reuse-message',
    c: 'reedit-message',
    t: 'template',
    n: 'no-verify',
    v: 'verbose',
    e: 'edit',
  },
  merge: { m: 'message', F: 'file', s: 'strategy', X: 'strategy-option', e: 'edit' },
  am: { n: 'no-verify' },
  push: { o: 'push-option' },
  rebase: { x: 'exec' },
  config: { f: 'file', e: 'edit' },
  restore: { s: 'source' },
};
/** Short options whose value, if any, is the rest of the cluster. */
const ATTACHED_VALUE = 'Su';

/** `args` are the words after `git`. */
export function parseGitCommand(args: readonly string[]): GitCommandLine {
  const words = args.toReversed();
  const settings: string[] = [];
  const folders: string[] = [];
  while (words.at(-1)?.startsWith('-')) {
    const word = words.pop() ?? '';
    const value = GLOBAL_WITH_VALUE.includes(word) ? words.pop() : word.slice(word.indexOf('=') + 1);
    if (value && (word === '-c' || word.startsWith('--config-env'))) settings.push(value);
    if (value && word === '-C') folders.push(value);
  }
  const line: GitCommandLine = { settings, folders, subcommand: words.pop(), options: [], operands: [] };
  const add = (name: string, attached: string | undefined): void => {
    // Only `commit` gives these a value.
    const takesValue =
      WITH_VALUE.includes(name) && (line.subcommand === 'commit' || !['squash', 'date'].includes(name));
    line.options.push({ name, value: attached ?? (takesValue ? words.pop() : undefined) });
  };
  for (let word = words.pop(); word !== undefined; word = words.pop()) {
    if (word === '--') line.operands = line.operands.concat(words.splice(0).reverse());
    else if (word.startsWith('--')) {
      const [typed = '', ...value] = word.slice(2).split('=');
      const known = [...SWITCHES, ...WITH_VALUE];
      const name = known.includes(typed) ? typed : (known.find((full) => full.startsWith(typed)) ?? typed);
      add(name, value.length > 0 ? value.join('=') : undefined);
    } else if (/^-./.test(word)) {
      for (let index = 1; index < word.length && !ATTACHED_VALUE.includes(word.charAt(index)); index++) {
        const name = SHORT[line.subcommand ?? '']?.[word.charAt(index)] ?? word.charAt(index);
        const takesRest = WITH_VALUE.includes(name);
        add(name, (takesRest && word.slice(index + 1)) || undefined);
        if (takesRest) break;
      }
    } else line.operands.push(word);
  }
  return line;
}

/** The last of `--name` and `--no-name` decides. Undefined if neither is given. */
export function switchedOn(line: GitCommandLine, name: string): boolean | undefined {
  const last = line.options.findLast((option) => option.name === name || option.name === `no-${name}`);
  return last && last.name === name;
}

const LEAVE_REFS_ALONE = [
  ...['add', 'rm', 'mv', 'restore', 'apply', 'clean', 'stash', 'config', 'remote', 'fetch', 'push', 'lfs', 'status'],
  ...['diff', 'log', 'show', 'grep', 'blame', 'describe', 'shortlog', 'reflog', 'cat-file', 'for-each-ref', 'show-ref'],
  ...['ls-files', 'ls-tree', 'ls-remote', 'rev-parse', 'rev-list', 'merge-base'],
];

/** True if the command is known to move neither HEAD, nor a branch, nor a tag. An alias may do anything. */
export function leavesRefsAlone({ subcommand = '', operands }: GitCommandLine): boolean {
  if (subcommand === 'symbolic-ref') return operands.length < 2;
  return ['branch', 'tag', ''].includes(subcommand) ? operands.length === 0 : LEAVE_REFS_ALONE.includes(subcommand);
}
