import { withGate } from '../gate/history/context.ts';
import { type InitOptions, planInit } from '../install/init.ts';
import { summaryOf } from '../install/summary.ts';
import { print } from './output.ts';

export function init(options: InitOptions & { dryRun?: boolean }): Promise<number> {
  return withGate({ list: options.list }, async (gate) => {
    const plan = await planInit(gate, options);
    if (!options.dryRun) await plan.apply();
    print(await summaryOf(plan, !options.dryRun));
    return 0;
  });
}
