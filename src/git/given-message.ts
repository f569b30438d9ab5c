// The message that `git commit -m` is about to hand to commit-msg. It is only a guess: commit-msg compares the real one.
import type { Caller } from './caller.ts';

export function givenMessage(caller: Caller | undefined): string | undefined {
  if (!caller?.exact || caller.subcommand !== 'commit') return undefined;
  const paragraphs = caller.options.filter(({ name }) => name === 'message').map(({ value }) => value);
  if (paragraphs.length === 0) return undefined;
  // As `git stripspace` leaves it.
  const lines = paragraphs
    .join('\n\n')
    .split('\n')
    .map((line) => line.trimEnd());
  return `${lines
    .filter((line, index) => line || lines[index - 1])
    .join('\n')
    .trimEnd()}\n`;
}
