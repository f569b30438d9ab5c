// Writes the command that starts one runner again, without the steps that came before it.
import { delimiter } from 'node:path';
import { shellWord } from '../../support/text.ts';
import type { Launch } from './probes/journal-lines.ts';
import { type ProbeFolders, removeProbes } from './probes/layout.ts';

/** The command that led to the runner. */
export interface OuterCommand {
  root: string;
  run: string;
  /** Without the probes. */
  env: NodeJS.ProcessEnv;
  layout: ProbeFolders;
}

/** What shells, package managers and the gate itself say about one run. */
const INCIDENTAL =
  /^(?:_|PWD|OLDPWD|SHLVL|COLOR|EDITOR|INIT_CWD|MAKE\w*|MFLAGS|BERRY_BIN_FOLDER|npm_(?:config|package)_.*|TURBO_.*|NX_.*|WIREIT_.*)$|\W/;
const SECRET_NAME = /TOKEN|SECRET|PASS|KEY|AUTH|CREDENTIAL|PRIVATE|DSN/i;
const URL_WITH_PASSWORD = /:\/\/[^/@]*:[^/@]*@/;
/** The probes join these, so a rerun adds to them. Each has its separator. */
const LISTS: Record<string, string> = { PATH: delimiter, PYTHONPATH: delimiter, NODE_OPTIONS: ' ' };

/** Undefined if the runner was given a secret, as by a password manager, which must not be stored. */
export function rerunCommand(launch: Launch, { root, run, env, layout }: OuterCommand): string | undefined {
  if (process.platform === 'win32') return undefined;
  const given = { ...launch.env };
  removeProbes(given, layout);
  const added = Object.entries(given).flatMap(([name, value = '']) =>
    value === env[name] || INCIDENTAL.test(name) ? [] : { name, value },
  );
  const scripts = `${run}\n${given.npm_lifecycle_script}`;
  const isSecret = ({ name, value }: { name: string; value: string }): boolean =>
    (SECRET_NAME.test(name) || URL_WITH_PASSWORD.test(value)) && !scripts.includes(value);
  if (added.some(isSecret)) return undefined;

  const word = (text: string): string =>
    text
      .split(root)
      .map((part) => part && shellWord(part))
      .join('"$tree"') || "''";
  const assignments = added.map(({ name, value }) => {
    const separator = LISTS[name];
    if (!separator) return `${name}=${word(value)}`;
    const inherited = new Set(separator === delimiter ? env[name]?.split(separator) : []);
    const own = value.split(separator).filter((item) => !inherited.has(item));
    return own.length === 0 ? '' : `${name}=${word(own.join(separator))}"\${${name}:+${separator}$${name}}"`;
  });
  const command = [...assignments.filter(Boolean), ...launch.words.map(word)].join(' ');
  return `tree=$(pwd -P) && cd ${word(launch.cwd)} && ${command}`;
}
