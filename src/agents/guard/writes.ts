// The files that a program changes, as far as its arguments show.
import { basename, join } from 'node:path';
import { diffEdits, type FileEdit, patchEdits } from './edits.ts';
import { flagValue, type Invocation, operandsOf } from './invocation.ts';
import { isFolder } from './places.ts';
import { COPIERS, IN_PLACE_EDITORS, INTERPRETERS, REMOVERS, WRITERS } from './programs.ts';
import { typedPath } from './typed-path.ts';

export function editsBy(call: Invocation): FileEdit[] {
  const { program, cwd, stdin = '' } = call;
  const args = call.words.slice(1);
  const operands = operandsOf(args);
  const written = (paths: readonly (string | undefined)[], removes = false): FileEdit[] =>
    paths.flatMap((path) => (path ? { file: typedPath(cwd, path), removes } : []));

  if (REMOVERS.includes(program)) return written(operands, true);
  if (program === 'chmod' && /^(?:[ugoa]*\+|0?7\d\d$)/.test(operands[0] ?? '')) return [];
  // touch keeps a file's text, but can make a file, or make an old record look new.
  if (program === 'touch') return written(operands).map((edit) => ({ ...edit, rewrite: (before) => before }));
  if (WRITERS.includes(program)) return written(operands);
  if (COPIERS.includes(program)) return copyEdits(program === 'mv', args, cwd);
  if (IN_PLACE_EDITORS.includes(program) && args.some((word) => /^(?:-[nprsuzElaw0-9]*i|--in-?place)/.test(word))) {
    // A script that looks like a glob is no path.
    return written(operands.filter((word) => !/[\s;^$\\]|^s\W/.test(word.replace(cwd, ''))));
  }
  if (INTERPRETERS.includes(program)) return written(pathsWrittenBy([...args, stdin].join('\n')));
  if (program === 'dd') return written([flagValue(args, 'of')]);
  if (program === 'curl') return written([flagValue(args, '-o', '--output')]);
  if (program === 'wget') return written([flagValue(args, '-O', '--output-document')]);
  if (program === 'find') return written(deletedByFind(args), true);
  if (program === 'patch')
    return args.includes('--dry-run') ? [] : [...written(operands.slice(0, 1)), ...diffEdits(stdin, cwd)];
  return /^apply_?patch$/.test(program) ? patchEdits(args[0] ?? stdin, cwd) : [];
}

export function copyEdits(moves: boolean, args: readonly string[], cwd: string): FileEdit[] {
  const named = flagValue(args, '-t', '--target-directory');
  const sources = operandsOf(args).filter((word) => word !== named);
  const given = named ?? sources.pop() ?? '';
  const target = typedPath(cwd, given);
  const isInto = named !== undefined || given.endsWith('/') || isFolder(target);
  return sources.flatMap((source) => [
    { file: isInto ? join(target, basename(source)) : target },
    ...(moves ? [{ file: typedPath(cwd, source), removes: true }] : []),
  ]);
}

const WRITING_CALL =
  /\b(?:(?:write|append|copy)(?:Text)?File(?:Sync)?|write_(?:text|bytes)|(?:File|Bun)\.write|(?:unlink|rename|rm)(?:Sync)?|os\.(?:remove|replace)|rmtree)\s*\(|\bopen\s*\([^)]*["'](?:[wax]b?\+?|r\+|>>?)["']/;

/** Inline code cannot be followed. If it writes any file, each string that is one whole path counts as written. */
function pathsWrittenBy(code: string): string[] {
  if (!WRITING_CALL.test(code)) return [];
  const paths = [...code.matchAll(/(["'`])([\w./@:-]{4,300})\1/g)].map(([, , path = '']) => path);
  return paths.filter((path) => /\.\w|\w\/\w/.test(path));
}

/** Only for a search by name: with any other test, what it finds is unknown. */
function deletedByFind(args: readonly string[]): string[] {
  const action = args.findIndex((word, at) => word === '-delete' || (word === '-exec' && args[at + 1] === 'rm'));
  const tests = args.slice(0, Math.max(action, 0)).filter((word) => /^[-!(]/.test(word));
  if (action === -1 || !tests.every((test) => ['-name', '-type', '-maxdepth'].includes(test))) return [];
  const name = flagValue(args, '-name');
  const starts = args.slice(0, args.indexOf(tests[0] ?? args[action] ?? ''));
  return starts.map((start) => (name === undefined ? start : `${start}/**/${name}`));
}
