import { readFileSync } from 'node:fs';
import { answer } from '../agents/answer.ts';
import { explain } from '../support/errors.ts';
import { decode, printable } from '../support/text.ts';

/** Always exits 0. Some agent takes each other code for a denial, and could then not repair what is wrong. */
export async function agent(name: string): Promise<number> {
  // The git alias that starts the hook sets these in a linked work tree, but the event may be about another one.
  delete process.env.GIT_DIR;
  delete process.env.GIT_WORK_TREE;
  const reply = await answer(name, () => decode(readFileSync(0))).catch((error: unknown) => {
    const warning = `harness-gate: ${printable(explain(error))}`;
    process.stderr.write(`${warning}\n`);
    return { systemMessage: warning };
  });
  // Judging that was given up for lack of time is still under way, and an agent reads the answer only once this ends.
  process.stdout.write(`${JSON.stringify(reply)}\n`, () => process.exit(0));
  return 0;
}
