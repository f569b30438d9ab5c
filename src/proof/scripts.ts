// The check scripts that a command reaches, also by way of package scripts and Make.

import { scriptsIn } from '../gate/policy/project-commands.ts';
import type { Repository } from '../git/repository.ts';
import { groupBy } from '../support/collections.ts';
import type { PathTest } from '../support/paths.ts';
import { checkScriptMatcher } from './roles.ts';

/** `npm run verify` names no file itself, so the scripts and recipes that it calls are searched too. */
export async function checkScriptsOf(repo: Repository, tree: string, commands: readonly string[]): Promise<PathTest> {
  const [manifest, makefile = ''] = await Promise.all(
    ['package.json', 'Makefile'].map((path) => repo.trees.text(tree, path)),
  );
  const recipes = [...makefile.matchAll(/^([\w.-]+) *:(?!=)(.*(?:\r?\n\t.*)*)/gm)].map(
    ([, name = '', body = '']) => [name, body] as const,
  );
  const bodies = groupBy([...scriptsIn(manifest), ...recipes], ([name]) => name);
  const reached = new Set(commands);
  for (const command of reached) {
    for (const word of command.split(/[\s;&|]+/)) for (const [, body] of bodies.get(word) ?? []) reached.add(body);
  }
  return checkScriptMatcher([...reached]);
}
