import { isObject, objectIn } from '../../support/json.ts';
import type { Commands, Policy } from './policy.ts';

export const DEFAULT_TIMEOUT_SECONDS = 600;

export interface ProjectCommand {
  name: string;
  run: string;
  timeoutSeconds: number;
}

/** A package.json that cannot be read has none. */
export function scriptsIn(packageJson: string | undefined): Map<string, string> {
  const scripts = objectIn(packageJson)?.scripts;
  const entries = Object.entries(isObject(scripts) ? scripts : {});
  return new Map(entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'));
}

export function projectCommands({ config }: Policy, packageJson: string | undefined): ProjectCommand[] {
  const scripts = scriptsIn(packageJson);
  const defaults = ['check', 'build']
    .filter((name) => scripts.has(name))
    .map((name) => [name, `npm run ${name}`] as const);
  return listed(config?.commands ?? Object.fromEntries(defaults));
}

/** The suites that are too slow for each commit. */
export function proofCommands({ config }: Policy): ProjectCommand[] {
  return listed(config?.proof?.commands ?? {});
}

function listed(commands: Commands): ProjectCommand[] {
  return Object.entries(commands).map(([name, command]) => ({
    name,
    timeoutSeconds: DEFAULT_TIMEOUT_SECONDS,
    ...(typeof command === 'string' ? { run: command } : command),
  }));
}
