import { withGate } from '../gate/history/context.ts';
import { planClone } from '../install/init.ts';

/** Silent, as it runs on every install. HUSKY=0 is how CI and containers ask for no hooks. */
export async function husky(): Promise<number> {
  if (process.env.HUSKY !== '0') await withGate({}, async (gate) => (await planClone(gate)).apply());
  return 0;
}
