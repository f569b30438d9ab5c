// A shim is a script that stands on PATH in front of a program, changes its environment, and then starts it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { isExecutable } from './executable.ts';
import { shellWord } from './text.ts';

export const PYTHON_STARTERS = ['python', 'python3', 'pytest', 'coverage', 'uv', 'poetry', 'pipenv', 'pdm', 'hatch'];

interface Shims {
  folder: string;
  programs: readonly string[];
  /** The script finds each setting, and the program's name, in a variable that starts with gate_. */
  settings: Record<string, string>;
  script: string;
}

/** Only for programs that exist, so that `command -v` still tells a script the truth. Windows gets none. */
export function writeShims({ folder, programs, settings, script }: Shims, cwd: string, env: NodeJS.ProcessEnv): void {
  mkdirSync(folder, { recursive: true });
  if (process.platform === 'win32') return;
  const searched = (env.PATH ?? '').split(delimiter);
  for (const program of programs.filter((name) => searched.some((one) => isExecutable(resolve(cwd, one, name))))) {
    const assignments = Object.entries({ program, ...settings }).map(
      ([name, value]) => `gate_${name}=${shellWord(value)}\n`,
    );
    writeFileSync(join(folder, program), `#!/bin/sh\n${assignments.join('')}${script}`, { mode: 0o755 });
  }
}
