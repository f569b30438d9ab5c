// The message that `git commit -m` is about to hand to commit-msg. It is only a guess: commit-msg compares the real one.
import { lines } from '../support/text.ts';
import type { Caller } from './caller.ts';

export function givenMessage(caller: Caller | undefined): string | undefined {
  if (!caller?.exact || caller.subcommand !== 'commit') return undefined;
  const paragraphs = caller.options.filter(({ name }) => name === 'message').map(({ value }) => value);
  if (paragraphs.length === 0) return undefined;
  // As `git stripspace` leaves it.
  const trimmed = lines(paragraphs.join('\n\n')).map((line) => line.trimEnd());
  const kept = trimmed.filter((line, index) => line || trimmed[index - 1]);
  return `${kept.join('\n').trimEnd()}\n`;
}
