// A change to a file, as far as it can be known before it is made.
import { typedPath } from './typed-path.ts';

export interface FileEdit {
  /** Absolute. From a shell command it may be a folder or a glob. */
  file: string;
  removes?: boolean;
  /** The text afterwards. Undefined where that cannot be told. */
  rewrite?: (before: string) => string | undefined;
}

/** Replaces every occurrence, as a tool may: the gate's part must survive whichever is meant. */
export function replacing(pairs: readonly (readonly [unknown, unknown])[]): FileEdit['rewrite'] {
  return (before) =>
    pairs.reduce<string | undefined>((text, [old, replacement]) => {
      if (typeof old !== 'string' || typeof replacement !== 'string') return undefined;
      if (old === '') return text === '' ? replacement : undefined;
      return text?.includes(old) ? text.split(old).join(replacement) : undefined;
    }, before);
}

const PATCH_FILE = /^[ \t]*\*\*\* (Add|Update|Delete) File: (.+)$/m;

/** The files of a patch in the format of Codex's apply_patch. */
export function patchEdits(patch: string, cwd: string): FileEdit[] {
  const [, ...parts] = patch.replaceAll('\r\n', '\n').split(PATCH_FILE);
  const edits: FileEdit[] = [];
  for (let index = 0; index < parts.length; index += 3) {
    const [action, path = '', body = ''] = parts.slice(index, index + 3);
    const file = typedPath(cwd, path.trim());
    const destination = /^\*\*\* Move to: (.+)$/m.exec(body)?.[1];
    if (destination) edits.push({ file: typedPath(cwd, destination.trim()) });
    if (destination || action === 'Delete') edits.push({ file, removes: true });
    else if (action === 'Add') edits.push({ file, rewrite: () => sideOf(body, '+') });
    else {
      const hunks = body.split(/^@@.*$/m).filter((hunk) => /^[+-]/m.test(hunk));
      edits.push({ file, rewrite: replacing(hunks.map((hunk) => [sideOf(hunk, '-'), sideOf(hunk, '+')])) });
    }
  }
  return edits;
}

function sideOf(hunk: string, sign: '+' | '-'): string {
  return hunk
    .split('\n')
    .filter((line) => line.startsWith(sign) || line.startsWith(' '))
    .map((line) => line.slice(1))
    .join('\n');
}

/** The files of a unified diff. */
export function diffEdits(diff: string, cwd: string): FileEdit[] {
  return [...diff.matchAll(/^(?:---|\+\+\+) (?:[ab]\/)?([^\t\r\n]+)/gm)].map(([, path = '']) => ({
    file: typedPath(cwd, path),
  }));
}
