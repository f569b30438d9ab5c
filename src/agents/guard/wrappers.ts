// Programs that only start another one.

import { flagValue, type Invocation, programOf } from './invocation.ts';
import { typedPath } from './typed-path.ts';

interface Wrapper {
  /** Its own flags that take a value. */
  valued?: string;
  /** Its own words that come before the other program, besides flags. */
  own?: RegExp;
  /** Its flags whose value is the folder to run in. */
  folder?: string;
}

const PACKAGE_RUNNER = {
  valued: '-p --package -w --workspace --prefix -C --dir --cwd -F --filter',
  own: /^(?:exec|x|dlx|run)$/,
};
const PYTHON_RUNNER = { valued: '--with --python --project', own: /^run$/ };

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    env: { valued: '-u --unset -C --chdir', folder: '-C --chdir' },
    sudo: { valued: '-u --user -g --group -D --chdir -p -C -h', folder: '-D --chdir' },
    doas: { valued: '-u' },
    xargs: { valued: '-I -n -P -L -d -s -E -a' },
    timeout: { valued: '-k --kill-after -s --signal', own: /^\d/ },
    nice: { valued: '-n' },
    stdbuf: { valued: '-i -o -e' },
    time: { valued: '-f -o' },
    exec: { valued: '-a' },
    ...Object.fromEntries(['command', 'builtin', 'nohup', 'setsid', 'cross-env'].map((name) => [name, {}])),
    ...Object.fromEntries(['npm', 'npx', 'pnpm', 'pnpx', 'yarn', 'bun', 'bunx'].map((name) => [name, PACKAGE_RUNNER])),
    ...Object.fromEntries(['uv', 'uvx', 'poetry', 'pipenv', 'pipx'].map((name) => [name, PYTHON_RUNNER])),
  }),
);

interface Unwrapped {
  inner: Invocation;
  /** `NAME=value` words that the wrapper sets. */
  assignments: string[];
  /** A command line that it is given as one word. */
  script: string | undefined;
}

/** Undefined if the program is no wrapper. */
export function unwrap(call: Invocation): Unwrapped | undefined {
  const wrapper = WRAPPERS.get(call.program);
  if (!wrapper) return undefined;
  const valued = [...(wrapper.valued?.split(' ') ?? []), ...scriptFlags(call.program)];
  const args = call.words.slice(1);
  let start = 0;
  for (let word = args[0]; word !== undefined; word = args[start]) {
    if (!/^-|^\w+=/.test(word) && !wrapper.own?.test(word)) break;
    start += valued.includes(word) ? 2 : 1;
  }
  const own = args.slice(0, start);
  // `npm install x` is npm's own command, and `command -v git` only looks git up.
  if (call.program === 'npm' && !own.some((word) => /^(?:exec|x)$/.test(word))) return undefined;
  if (call.program === 'command' && own.some((word) => /^-[vV]$/.test(word))) return undefined;
  const words =
    call.program === 'xargs' ? withInput(args.slice(start), flagValue(own, '-I'), call.stdin) : args.slice(start);
  const cwd = typedPath(call.cwd, flagValue(own, ...(wrapper.folder?.split(' ') ?? [])) ?? '');
  return {
    inner: { program: programOf(words[0]), words, cwd, stdin: call.stdin },
    assignments: own.filter((word) => /^\w+=/.test(word)),
    script: flagValue(own, ...scriptFlags(call.program)),
  };
}

function scriptFlags(program: string): string[] {
  if (program === 'env') return ['-S', '--split-string'];
  return program === 'npm' || program === 'npx' ? ['-c', '--call'] : [];
}

function withInput(words: string[], placeholder: string | undefined, stdin = ''): string[] {
  const items = stdin.split(/\s+/).filter(Boolean);
  if (placeholder === undefined || items.length === 0) return [...words, ...items];
  return words.flatMap((word) =>
    word.includes(placeholder) ? items.map((item) => word.split(placeholder).join(item)) : word,
  );
}
