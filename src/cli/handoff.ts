import { withGate } from '../gate/history/context.ts';
import { refreshHandoff } from '../shift/handoff.ts';
import { print } from './output.ts';

export function handoff(options: { list?: string }): Promise<number> {
  return withGate(options, async (gate) => {
    const { file, changed } = await refreshHandoff(gate);
    print(`The generated block of ${file} ${changed ? 'is refreshed' : 'was up to date'}.`);
    print('It does not count as an update: write outside it what you did, what is unverified and what comes next.');
    return 0;
  });
}
