// Which scripts, of which packages, a call of a package manager or a script runner runs.
import type { Package, Packages } from './packages.ts';
import { type Call, folderAt, type Task, takeFlag } from './task.ts';

/** These run one script and hand it the other words. The other programs take any number of scripts. */
const RUNS_ONE_SCRIPT = ['npm', 'pnpm', 'yarn', 'bun', 'node'];
const RUNS_IN_WORKSPACES = ['turbo', 'nx', 'lerna'];
const FOLDER_FLAGS = ['--prefix', '-C', '--dir', '--cwd'];
const FILTER_FLAGS = ['--workspace', '--filter', '-F', '--scope'];
const EVERY_WORKSPACE = /^(?:--workspaces(?:=true)?|--?ws|-r|--recursive|recursive|workspaces)$/;
const ALSO_THE_ROOT = /^(?:--include-workspace-root|-iwr)$/;
const SHORT_FOR_TEST = ['t', 'tst'];

export async function scriptsCalled(packages: Packages, call: Call): Promise<Task[]> {
  const [program = '', ...words] = call.words;
  if (program.endsWith('make') || (program === 'node' && !words.some((word) => /^--run\b/.test(word)))) return [];
  const dashes = words.includes('--') ? words.indexOf('--') : words.length;
  const folders = takeFlag(words.slice(0, dashes), FOLDER_FLAGS);
  const ownFlags = { npm: ['-w'], yarn: ['workspace'] }[program] ?? [];
  const { values: filters, rest } = takeFlag(folders.rest, [...FILTER_FLAGS, ...ownFlags]);

  const here = await packages.around(folders.values.reduce(folderAt, call.folder));
  const spreads =
    filters.length > 0 || RUNS_IN_WORKSPACES.includes(program) || rest.some((word) => EVERY_WORKSPACE.test(word));
  const chosen = spreads ? filtered(await packages.workspacesAround(here, program), filters, here) : [];
  // In `yarn test --filter slow` the flag may be the script's own.
  const namesScriptFirst =
    RUNS_ONE_SCRIPT.includes(program) && program !== 'npm' && here.scripts.has(words[words[0] === 'run' ? 1 : 0] ?? '');
  if (!spreads || namesScriptFirst || rest.some((word) => ALSO_THE_ROOT.test(word))) chosen.push(here);

  const passesOn = call.takesArguments || dashes < words.length - 1;
  return chosen.flatMap(({ folder, file, scripts }) => {
    const named = (word: string): string[] => scriptsNamed(word, scripts);
    const task = (name: string, takesArguments: boolean): Task => ({
      kind: 'script',
      file,
      folder,
      name,
      takesArguments,
    });
    if (!RUNS_ONE_SCRIPT.includes(program)) {
      // Turborepo writes `web#test`, and Nx `web:test` or `--targets=lint,test`.
      const names = rest.flatMap((word) => [word, ...word.split(program === 'nx' ? /[\s,=:]/ : /[\s#]/)]);
      return names.flatMap(named).map((name) => task(name, passesOn));
    }
    const operands = rest.map((word) => word.replace(/^--run=/, ''));
    const at = operands.findIndex((word) => named(word).length > 0);
    // npm keeps the flags for itself, unless they follow `--`.
    const hasArguments =
      (namesScriptFirst && spreads) ||
      operands.slice(at + 1).some((word) => program !== 'npm' || !word.startsWith('-'));
    return at === -1 ? [] : named(operands[at] ?? '').map((name) => task(name, passesOn || hasArguments));
  });
}

/** Of a pattern such as `test:*`, or pnpm's `/^test:/`, only the plain text at its ends is compared. */
function scriptsNamed(word: string, scripts: ReadonlyMap<string, string>): string[] {
  const [start = '', ...rest] = word.replace(/^\/\^([\w:-]+).*\/$/, '$1*').split(/\*+/);
  const end = rest.at(-1);
  if (end === undefined)
    return [word, ...(SHORT_FOR_TEST.includes(word) ? ['test'] : [])].filter((name) => scripts.has(name));
  return [...scripts.keys()].filter((name) => start !== '' && name.startsWith(start) && name.endsWith(end));
}

/** A filter that is more than a name or a folder, such as `...[main]`, is taken to mean every workspace. */
function filtered(workspaces: readonly Package[], filters: readonly string[], root: Package): Package[] {
  if (filters.length === 0 || filters.some((filter) => /[*!^{[$]|\.\.\./.test(filter))) return [...workspaces];
  return workspaces.filter(({ name, folder }) =>
    filters.some(
      // pnpm lets a filter leave out the name's scope.
      (filter) =>
        name === filter || String(name).endsWith(`/${filter}`) || folder.startsWith(folderAt(root.folder, filter)),
    ),
  );
}
