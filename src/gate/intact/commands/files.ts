// The files that say what a command does. This test runs for every commit, so the file imports next to nothing.
import { nameOf } from '../../../support/paths.ts';

const COMMAND_FILE =
  /^(?:package\.json|lerna\.json|pnpm-workspace\.yaml|\.npmrc|\.yarnrc|(?:GNUm|[Mm])akefile(?:\..*)?|.*\.(?:mk|mak|make))$/;

export function isCommandFile(path: string): boolean {
  return COMMAND_FILE.test(nameOf(path)) && !/(?:^|\/)node_modules\//.test(path);
}
