// The steps that are left after a command has edited the work tree, as commands that run as printed.
import { join, relative } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { ignored } from '../git/work-tree.ts';
import { repoPath } from '../support/paths.ts';
import { indent, printable, shellWord } from '../support/text.ts';
import { print } from './output.ts';

export function printSteps(done: string, steps: readonly string[]): void {
  const numbered = steps.map((step, index) => `  ${index + 1}. ${indent(step, 5).trimStart()}`);
  print([done, '', 'Steps left:', ...numbered].join('\n'));
}

export function fromHere({ root }: Repository, path: string): string {
  return repoPath(relative(process.cwd(), join(root, path))).replace(/^-/, './-');
}

export async function gitAdd(repo: Repository, paths: readonly string[]): Promise<string> {
  // Many projects ignore folders named archive, or all dot folders.
  const force = (await ignored(repo)).some((entry) => paths.some((path) => path.startsWith(entry)));
  return ['git add', ...(force ? ['-f'] : []), ...paths.map((path) => shellWord(fromHere(repo, path)))].join(' ');
}

export function gitCommit(...paragraphs: string[]): string {
  return ['git commit', ...paragraphs.map((paragraph) => `-m ${shellWord(paragraph)}`)].join(' ');
}

export const APPROVAL_NOTE = 'In a pull request, a person with write access must approve this waiver.';

/** On stderr, so that JSON on stdout stays whole. */
export function warn(text: string): void {
  process.stderr.write(`harness-gate: ${printable(text)}\n`);
}
