// What shell scripts say about the gate.
import { clip, lines, squeeze } from '../../support/text.ts';
import { mentionsGate } from '../policy/manifest.ts';
import { canonical, type Fact } from './fact.ts';

/** A script that is the gate's as a whole. Line breaks matter: a line that joins a comment is gone. */
export function scriptFact(file: string, text: string): Fact {
  return { file, name: file, value: lines(text).map(squeeze).filter(Boolean).join('\n') };
}

/** Ways to leave with success, or to lose a failure, before a later line has its say. */
const DISARMS = new RegExp(
  [
    /\bexec [^\s\d<>]/,
    /(?<!\|\| ?)\b(?:exit|return)\b(?! (?:[1-9]|"?\$\?))|\b(?:exit|return) 0/,
    /\bset \+(?:[a-z]{0,9}e|o errexit)|<<|\bharness_gate\w{0,9}=/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
/** Each has its own context, so their number is bounded. A line that is pushed past it counts as dropped. */
const MOST_HOOK_LINES = 20;
const CONTINUES = /[\\|]$|&&$/;
const OPENS_BLOCK = /(?:^|[;&|] ?|\b(?:then|do|else) )(?:if|case|while|until|for)(?= )|[{(]$/g;
const CLOSES_BLOCK = /(?:^|; ?)(?:fi|esac|done)\b|^[})]/g;
const SHELL = /^(?:#! ?\S*[/ ](?:env (?:-S )?)?(?:ba|da|z|k)?sh\b|(?!#!))/;

/** A hook line is also switched off by an early exit above it, a block around it or a line that runs into it. */
export function hookFacts(file: string, text: string): Fact[] {
  const script = lines(text).map(squeeze);
  const facts = new Map<string, Fact>();
  const disarming = script.slice(0, 1).filter((line) => !SHELL.test(line));
  const blocks: string[] = [];
  let previous = '';
  for (const line of script) {
    if (line === '' || line.startsWith('#')) continue;
    const name = mentionsGate(line) && `the hook line "${clip(line, 200)}"`;
    if (name && !facts.has(name) && facts.size < MOST_HOOK_LINES) {
      const context = new Set([line, ...disarming, ...blocks, ...(CONTINUES.test(previous) ? [previous] : [])]);
      const allows = (other: string): boolean => (JSON.parse(other) as string[]).every((one) => context.has(one));
      facts.set(name, { file, name, value: canonical([...context]), allows });
    }
    if (DISARMS.test(line)) disarming.push(line);
    for (const _opened of line.matchAll(OPENS_BLOCK)) blocks.push(line);
    for (const _closed of line.matchAll(CLOSES_BLOCK)) blocks.pop();
    previous = line;
  }
  return [...facts.values()];
}
