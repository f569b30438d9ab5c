// A script that reads PYTHONPATH can act otherwise once it is set: `PYTHONPATH ?= src` then sets nothing, and
// `src:$PYTHONPATH` loses the empty entry that stands for the current folder.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const READS_IT = /\$[{(]?PYTHONPATH\b|\bPYTHONPATH\s*\?=/;
/** This way of adding to it works whether it is set or not. */
const ADDS_TO_IT = /\$\{PYTHONPATH:\+:?\$(?:PYTHONPATH|\{PYTHONPATH\}):?\}/g;
const SCRIPT_FOLDERS = ['', 'scripts', 'script', 'bin', 'tools', 'tests'];
const SCRIPT = /^(?:(?:gnu)?makefile|justfile|package\.json|taskfile\.ya?ml|.*\.(?:sh|bash|mk))$/i;

/** Looks at the command, and at the places where projects keep their scripts. */
export function readsPythonPath(root: string, run: string): boolean {
  const scripts = SCRIPT_FOLDERS.map((folder) => join(root, folder))
    .filter((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    .flatMap((folder) =>
      readdirSync(folder, { withFileTypes: true })
        .filter((entry) => entry.isFile() && SCRIPT.test(entry.name))
        .map((entry) => join(folder, entry.name)),
    );
  return [run, ...scripts.map((path) => readFileSync(path, 'utf8'))].some((text) =>
    READS_IT.test(text.replace(ADDS_TO_IT, '')),
  );
}
