import { withGate } from '../gate/history/context.ts';
import { planClone } from '../install/init.ts';
import { print } from './output.ts';

/** This runs on every install, so it speaks only of a file to commit. HUSKY=0 is how CI and containers ask for no hooks. */
export async function husky(): Promise<number> {
  if (process.env.HUSKY === '0') return 0;
  await withGate({}, async (gate) => {
    const plan = await planClone(gate);
    await plan.apply();
    for (const { target } of plan.steps.filter(({ shared }) => shared))
      print(
        `harness-gate: ${target} was upgraded. Commit it; it needs no waiver. To upgrade the protocol for agents too, run ${gate.command('init')}`,
      );
  });
  return 0;
}
