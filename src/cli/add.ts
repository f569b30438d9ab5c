import { citationOf, describeFeature } from '../features/feature.ts';
import { withGate } from '../gate/history/context.ts';
import { addFeature } from '../shift/add.ts';
import { formatJson } from '../support/json.ts';
import { print, write } from './output.ts';
import { gitAdd, gitCommit, printSteps, warn } from './steps.ts';

interface AddOptions {
  step?: string[];
  verify?: string;
  untestable?: string;
  partOf?: string;
  format: string;
  list?: string;
}

export function add(text: string, options: AddOptions): Promise<number> {
  const { step: steps = [], verify, untestable, partOf } = options;
  return withGate(options, async (gate) => {
    const wanted = { text: text.trim(), steps, verify, untestable };
    const { feature, parent, isNew, idProblem } = await addFeature(gate, wanted, partOf);
    if (idProblem) warn(`Others may be given the ID ${feature.label} too, as ${idProblem}.`);
    if (options.format === 'json')
      write(formatJson({ version: 1, ok: true, id: feature.id ?? null, list: feature.list, added: isNew }));
    else if (!isNew) print(`${feature.list} has ${describeFeature(feature)} already. Nothing was changed.`);
    else {
      const split = parent ? `\n${citationOf(parent)} now depends on it.` : '';
      printSteps(`Added ${describeFeature(feature)} to ${feature.list}.${split}`, [
        'Read it over. Once it is committed, its definition can only grow.',
        `Stage it:\n${await gitAdd(gate.repo, [feature.list])}`,
        `Commit it, alone or with other work:\n${gitCommit(`Plan ${citationOf(feature)}`)}`,
      ]);
    }
    return 0;
  });
}
