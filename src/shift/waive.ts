// Writes a maintainer's waiver.
import type { Feature } from '../features/feature.ts';
import { handleOf, keyOf } from '../features/feature.ts';
import { featureNamed } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import type { Waiver } from '../gate/policy/waivers.ts';
import { commitsTouching } from '../git/file-history.ts';
import type { RuleName } from '../rules/index.ts';
import { RULE_NAMES, RULES } from '../rules/index.ts';
import { unique } from '../support/collections.ts';
import { GateError } from '../support/errors.ts';
import { clip } from '../support/text.ts';
import { writeWaiver } from './waivers.ts';
import { headState, readWorkingCopy } from './working-copy.ts';

const VERSIONS_SEARCHED = 100;

export function ruleNamed(name: string): RuleName {
  const rule = RULE_NAMES.find((known) => known === name);
  if (!rule) throw new GateError(`There is no rule "${clip(name, 60)}".`, `use one of: ${RULE_NAMES.join(', ')}.`);
  return rule;
}

/** `names` are features as the user typed them. Without any, the whole rule is waived. */
export async function waiveRule(gate: Gate, rule: RuleName, names: readonly string[], reason: string): Promise<Waiver> {
  if (names.length > 0 && !RULES[rule].namesFeatures)
    throw new GateError(`${rule} is not about single features.`, gate.command('waive', rule, '--reason', reason));

  const handles: string[] = [];
  for (const name of names) handles.push(await handleFor(gate, name));
  const file = await writeWaiver(gate, rule, unique(handles), reason);
  return { file, rule, features: handles.length > 0 ? unique(handles) : null, reason };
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
