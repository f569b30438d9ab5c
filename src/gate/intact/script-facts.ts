// The package scripts that the gate's commands reach.
import { scriptsIn } from '../policy/project-commands.ts';
import type { Fact } from './fact.ts';

const RUNS_SCRIPTS = /\b(?:npm|pnpm|yarn|bun|npm-run-all2?|run-[sp]|turbo|nx|lerna|node --run)\b(.*)/;
const LEAVES_ROOT =
  /\s(?:--prefix|--workspaces?|-ws?|-r|--recursive|--filter|-F|-C|--cwd|--dir)\b|\b(?:cd|turbo|nx|lerna|workspaces?)\s/;
const NPM_INIT_TEST = /^echo "Error: no test specified"/;

/** Every word after a script runner: which of them are scripts depends on the package. */
function scriptNames(command: string): string[] {
  return command
    .split(/&&|\|\||[;|\n]/)
    .flatMap(
      (step) =>
        RUNS_SCRIPTS.exec(step)?.[1]
          ?.split(/\s--\s/, 1)[0]
          ?.split(/[\s"'=]+/) ?? [],
    )
    .map((word) => word.replace(/^(?:npm|pnpm|yarn|bun)?:/, '').replace(/^t$/, 'test'))
    .filter((word) => /^\w/.test(word));
}

/** Of a pattern such as `test:*`, only the two ends are compared. npm also runs a script's pre and post scripts. */
function runs(word: string, script: string): boolean {
  const [start = '', ...rest] = word.split('*');
  const end = rest.at(-1);
  return [script, script.replace(/^(?:pre|post)/, '')].some((name) =>
    end === undefined ? name === word : name.startsWith(start) && name.endsWith(end),
  );
}

function reached(scripts: ReadonlyMap<string, string>, commands: readonly string[]): Map<string, string> {
  const found = new Map<string, string>();
  const pending = new Set(commands);
  for (const command of pending) {
    for (const word of new Set(scriptNames(command))) {
      for (const [name, script] of scripts) {
        if (!runs(word, name) || NPM_INIT_TEST.test(script)) continue;
        found.set(name, script);
        pending.add(script);
      }
    }
  }
  return found;
}

/** `packages` maps each package.json to its text, the root's included. */
export function scriptFacts(packages: ReadonlyMap<string, string | undefined>, commands: readonly string[]): Fact[] {
  const inRoot = reached(scriptsIn(packages.get('package.json')), commands);
  const elsewhere = [...commands, ...inRoot.values()].filter((command) => LEAVES_ROOT.test(command));
  return [...packages].flatMap(([file, text]) => {
    const scripts = scriptsIn(text);
    const facts: Fact[] = [...(file === 'package.json' ? inRoot : reached(scripts, elsewhere))].map(
      ([name, value]) => ({
        file,
        name: `the script "${name}"`,
        value,
        // One more step that must also succeed is like adding a command.
        allows: (other) =>
          other.startsWith(`${value} && `) && !/[|;&\n]/.test(other.slice(value.length).replaceAll('&&', '')),
      }),
    );
    const installsHooks = /\bhusky\b/.test(scripts.get('prepare') ?? '');
    return installsHooks ? [...facts, { file, name: 'husky in the script "prepare"', value: '' }] : facts;
  });
}
