// Finds the programs that a piece of shell starts, and the folder of each.
import { forEachChild, parse, type SyntaxNode } from 'unbash';
import { GateError } from '../../../support/errors.ts';
import { clip } from '../../../support/text.ts';
import { type Call, folderAt, type ShellText } from './task.ts';

const RUNNER = 'npm|pnpm|yarn|bun|npm-run-all2?|run-[sp]|turbo|nx|lerna|node|g?make';
const IS_RUNNER = new RegExp(`^(?:${RUNNER})$`);
const NAMES_RUNNER = new RegExp(`\\b(?:${RUNNER})\\b`);
/** concurrently's shorthand for `npm run <script>`. */
const SHORTHAND = /^(npm|pnpm|yarn|bun):(?=\w)/;

/** The calls of script runners and of Make, also behind a wrapper such as `cross-env` or inside `sh -c "…"`. */
export function callsIn({ text, folder, takesArguments }: ShellText): Call[] {
  if (!NAMES_RUNNER.test(text)) return [];
  const calls: Call[] = [];
  const walk = (node: SyntaxNode, outer: { folder: string }): void => {
    const place = node.type === 'Subshell' || node.type === 'CommandExpansion' ? { ...outer } : outer;
    forEachChild(node, (child) => walk(child, place));
    if (node.type !== 'Command' || !node.name) return;
    const words = [node.name, ...node.args].map((word) => (word.type === 'Word' ? word.value : word.text));
    if (words[0] === 'cd' || words[0] === 'pushd') place.folder = folderAt(place.folder, words.at(-1) ?? '');
    else if (words[0] !== 'echo' && words[0] !== 'printf') {
      // Appended arguments go to whatever stands last in the text.
      const isLast = node.end >= text.trimEnd().length;
      calls.push(...callsAmong({ words, folder: place.folder, takesArguments: takesArguments && isLast }));
    }
  };
  try {
    walk(parse(text), { folder });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new GateError(
      `The command "${clip(text, 60)}" is nested too deeply to be read.`,
      'move it into a script file.',
    );
  }
  return calls;
}

function callsAmong(call: Call): Call[] {
  return call.words.flatMap((word, index) => {
    const program = word.replace(/^\S*\/|@\S*$/g, '');
    if (IS_RUNNER.test(program)) return { ...call, words: [program, ...call.words.slice(index + 1)] };
    const inner = word.replace(SHORTHAND, '$1 run ');
    // A lone word would be parsed into itself again, and the walk has been inside a substitution already.
    const isCommand = index > 0 && /\s/.test(inner) && !/[$<>]\(|`/.test(inner);
    return isCommand ? callsIn({ text: inner, folder: call.folder, takesArguments: false }) : [];
  });
}
