import { explain } from '../support/errors.ts';
import { printable } from '../support/text.ts';

/** A hook, or a frequent command that is given alone, has no options to read, and so skips the argument parser. */
async function run(args: string[]): Promise<number> {
  const [command, name, ...rest] = args;
  if (command === 'hook' && name && !name.startsWith('-')) return (await import('./hook.ts')).hook(name, rest);
  if (command === 'agent' && name && !name.startsWith('-')) return (await import('./agent.ts')).agent(name);
  if (command === 'status' && name === undefined) return (await import('./status.ts')).status({ format: 'text' });
  if (command === 'audit' && name === undefined)
    return (await import('./audit.ts')).audit(undefined, { format: 'text' });
  return (await import('./index.ts')).runCommandLine(args);
}

function fail(error: unknown): void {
  process.stderr.write(`harness-gate: ${printable(explain(error))}\n`);
  process.exit(2);
}

// Until a verdict is reached, any way of ending means "could not run".
process.exitCode = 2;
process.on('uncaughtException', fail);
run(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
}, fail);
