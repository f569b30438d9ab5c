import { readFileSync } from 'node:fs';
import { answer } from '../agents/answer.ts';
import { explain } from '../support/errors.ts';
import { decode, printable } from '../support/text.ts';

/** Never exits 2, which would block every tool call and send the agent back after every turn. */
export async function agent(name: string): Promise<number> {
  try {
    process.stdout.write(`${JSON.stringify(await answer(name, () => decode(readFileSync(0))))}\n`);
    return 0;
  } catch (error) {
    process.stderr.write(`harness-gate: ${printable(explain(error))}\n`);
    return 1;
  }
}
