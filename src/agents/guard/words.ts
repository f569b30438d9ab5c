// The value of a shell word, with what the script itself has said about its variables.
import { homedir } from 'node:os';
import type { ArrayValue, Assignment, Word, WordPart } from 'unbash';
import { placeOf } from './places.ts';

export interface ShellState {
  cwd: string;
  /** A loop's variable has several values, and so has an array. */
  variables: Map<string, string[]>;
}

/** The words that it becomes. An expansion whose value is unknown stays as it was typed. */
export function expand(word: Word | Assignment | ArrayValue, scope: ShellState): string[] {
  if (word.type === 'ArrayValue') return word.elements.flatMap((element) => expand(element, scope));
  if (word.type === 'Assignment') return [`${word.name}=${expand(word.value, scope).join(' ')}`];
  const parts = word.parts?.flatMap((part): readonly WordPart[] =>
    part.type === 'DoubleQuoted' ? part.parts : [part],
  );
  const [only] = parts?.length === 1 ? parts : [];
  const values = only && knownValues(only, scope);
  if (values) return word.text.startsWith('"') ? values : values.flatMap((value) => value.trim().split(/\s+/));
  const textOf = (part: WordPart): string =>
    knownValues(part, scope)?.join(' ') ?? ('value' in part ? part.value : part.text);
  const text = parts?.map(textOf).join('') ?? word.value;
  return [word.text.startsWith('~/') ? homedir() + text.slice(1) : text];
}

function knownValues(part: WordPart, { cwd, variables }: ShellState): string[] | undefined {
  if (part.type !== 'SimpleExpansion' && part.type !== 'ParameterExpansion' && part.type !== 'CommandExpansion') {
    return undefined;
  }
  const name = part.text.replace(/^\$[({]?\s*|^`|(?:\[[@*]\])?\s*[)}`]$/g, '');
  if (name === 'PWD' || name === 'pwd') return [cwd];
  if (name === 'HOME') return [homedir()];
  if (name === 'git rev-parse --show-toplevel' || name.endsWith('_PROJECT_DIR'))
    return [placeOf(`${cwd}/.git`)?.root ?? cwd];
  const lookedUp = /^(?:which|command -v) (\S+)$/.exec(name)?.[1];
  return lookedUp ? [lookedUp] : variables.get(name);
}
