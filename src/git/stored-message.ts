// commit-msg is given the file before git cleans it up. This predicts what git will store.
import { closeSync, openSync, readSync } from 'node:fs';
import { LIMITS } from '../support/limits.ts';
import { lines } from '../support/text.ts';
import type { Caller } from './caller.ts';
import { switchedOn } from './command-line.ts';
import { type Repository, readSettings } from './repository.ts';

const SCISSORS = ' ------------------------ >8 ------------------------';
const SETTINGS = '^(commit\\.(cleanup|verbose)|core\\.comment(char|string)|i18n\\.commitencoding)$';
const GIVES_MESSAGE = ['message', 'file', 'reuse-message', 'fixup'];

/** Only its start: what follows is git's template or diff, or else the message is already over the limit. */
export function readMessageFile(file: string): Buffer {
  const start = Buffer.allocUnsafe(4 * LIMITS.messageBytes);
  const descriptor = openSync(file, 'r');
  try {
    return start.subarray(0, readSync(descriptor, start));
  } finally {
    closeSync(descriptor);
  }
}

export async function storedMessage(repo: Repository, given: Buffer, caller: Caller | undefined): Promise<string> {
  const settings = await readSettings(repo, SETTINGS);
  const all = lines(decoderFor(settings.get('i18n.commitencoding')).decode(given));
  const commit = caller?.exact && caller.subcommand === 'commit' ? caller : undefined;

  // git sets GIT_EDITOR to ":" when no editor opens, but a user may have set it so too.
  const asksForEditor =
    commit && (switchedOn(commit, 'edit') ?? !commit.options.some(({ name }) => GIVES_MESSAGE.includes(name)));
  const edited = process.env.GIT_EDITOR !== ':' || asksForEditor === true;
  const cleanup =
    caller?.options.findLast(({ name }) => name === 'cleanup')?.value ?? settings.get('commit.cleanup') ?? 'default';
  const verboseBySetting = !/^(?:false|no|off|0|)$/i.test(settings.get('commit.verbose') ?? '');
  const verbose = commit ? (switchedOn(commit, 'verbose') ?? verboseBySetting) : edited;

  const comment = commentPrefix(settings, all, edited);
  const cut = verbose || (edited && cleanup === 'scissors') ? all.indexOf(comment + SCISSORS) : -1;
  const kept = cut === -1 ? all : all.slice(0, cut);
  const strips = cleanup === 'strip' || (cleanup === 'default' && edited);
  return kept.filter((line) => !(strips && line.startsWith(comment))).join('\n');
}

/** git knows more names for encodings than Node does. Under such a name, ASCII IDs still read right as UTF-8. */
function decoderFor(encoding: string | undefined): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding);
  } catch {
    return new TextDecoder();
  }
}

/** With "auto", git picks a character that starts no line of the message, and its own template shows which. */
function commentPrefix(settings: ReadonlyMap<string, string>, all: readonly string[], edited: boolean): string {
  const chosen = settings.get('core.commentstring') ?? settings.get('core.commentchar') ?? '#';
  if (chosen.toLowerCase() !== 'auto') return chosen;
  const options = [...'#;@!$%^&|:'];
  const ownLine = all.find((line) => line.slice(1) === SCISSORS) ?? (edited ? all.findLast(Boolean) : undefined);
  const shown = options.find((character) => ownLine?.startsWith(character));
  return shown ?? options.find((character) => !all.some((line) => line.startsWith(character))) ?? '#';
}
