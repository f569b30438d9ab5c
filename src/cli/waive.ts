import { type Feature, handleOf, keyOf } from '../features/feature.ts';
import { featureNamed } from '../features/select.ts';
import { type Gate, withGate } from '../gate/history/context.ts';
import { commitsTouching } from '../git/file-history.ts';
import { RULE_NAMES, type RuleName } from '../rules/index.ts';
import { realReason, writeWaiver } from '../shift/records.ts';
import { headState, readWorkingCopy } from '../shift/working-copy.ts';
import { unique } from '../support/collections.ts';
import { GateError } from '../support/errors.ts';
import { clip, listSome } from '../support/text.ts';
import { APPROVAL_NOTE, gitAdd, printSteps } from './steps.ts';

/** Their findings name no feature, so a waiver that did would lift nothing. */
const WITHOUT_FEATURES: RuleName[] = [
  'handoff-updated',
  'handoff-current',
  'handoff-complete',
  'commands-green',
  'gate-intact',
  'tests-kept',
  'no-leftovers',
];
const VERSIONS_SEARCHED = 100;

export function waive(ruleName: string, names: string[], options: { reason: string; list?: string }): Promise<number> {
  const rule = RULE_NAMES.find((known) => known === ruleName);
  if (!rule) throw new GateError(`There is no rule "${clip(ruleName, 60)}".`, `use one of: ${RULE_NAMES.join(', ')}.`);
  const reason = realReason(options.reason);
  return withGate(options, async (gate) => {
    if (names.length > 0 && WITHOUT_FEATURES.includes(rule))
      throw new GateError(`${rule} is not about single features.`, gate.command('waive', rule, '--reason', reason));
    const handles: string[] = [];
    for (const name of names) handles.push(await handleFor(gate, name));
    const path = await writeWaiver(gate, rule, unique(handles), reason);
    const scope = handles.length > 0 ? `for ${listSome(unique(handles))}` : 'as a whole';
    const done = [
      `Wrote ${path}, which waives ${rule} ${scope}.`,
      ...(rule === 'features-kept' && handles.length === 0 ? ['That starts a fresh list: any feature may go.'] : []),
      ...(rule === 'passes-forward' ? [] : [APPROVAL_NOTE]),
    ];
    printSteps(done.join('\n'), [
      `Stage it:\n${await gitAdd(gate.repo, [path])}`,
      'Commit it together with the change that needs it. It covers that commit and its pull request, and nothing later.',
    ]);
    return 0;
  });
}

/** A feature that needs a waiver may be gone from the work tree, and even from HEAD. */
async function handleFor(gate: Gate, name: string): Promise<string> {
  let firstError: unknown;
  for await (const read of versionsOfTheList(gate)) {
    try {
      const features = await read();
      // An ID that several features share is still the right name for them.
      return features.find(({ id, key }) => id && key === keyOf(name))?.id ?? handleOf(featureNamed(features, name));
    } catch (error) {
      if (!(error instanceof GateError)) throw error;
      firstError ??= error;
    }
  }
  throw firstError;
}

async function* versionsOfTheList(gate: Gate): AsyncGenerator<() => Promise<readonly Feature[]>> {
  yield async () => (await readWorkingCopy(gate)).features;
  const paths = (await headState(gate)).lists.map(({ path }) => path);
  for (const commit of await commitsTouching(gate.repo, paths, VERSIONS_SEARCHED))
    yield async () => gate.states.featuresIn(await gate.states.at(commit));
}
