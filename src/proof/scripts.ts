// The check scripts that a command reaches, also by way of package scripts and Make.

import type { Repository } from '../git/repository.ts';
import type { PathTest } from '../support/paths.ts';
import { checkScriptMatcher } from './roles.ts';

/** `npm run verify` names no file itself, so the scripts and recipes that it calls are searched too. */
export async function checkScriptsOf(repo: Repository, tree: string, commands: readonly string[]): Promise<PathTest> {
  const { tracer } = await import('../gate/intact/commands/trace.ts');
  return checkScriptMatcher((await tracer(repo, tree, [])(tree, commands)).texts);
}
