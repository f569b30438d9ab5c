import { getInput } from '@actions/core';
import type { Shard } from '../gate/checks/plan.ts';
import { GateError } from '../support/errors.ts';
import { clip } from '../support/text.ts';

export interface Inputs {
  mode: 'commits' | 'squash';
  runCommands: boolean;
  shard: Shard;
  comment: boolean;
}

/** An input that is given as empty, as by an unset expression, has its default. */
export function readInputs(): Inputs {
  return {
    mode: oneOf('mode', ['commits', 'squash']),
    runCommands: oneOf('run-commands', ['true', 'false']) === 'true',
    shard: readShard(),
    comment: oneOf('comment', ['false', 'true']) === 'true',
  };
}

/** The first choice is the default. */
function oneOf<const Choice extends string>(name: string, choices: readonly [Choice, ...Choice[]]): Choice {
  const given = getInput(name).toLowerCase() || choices[0];
  const choice = choices.find((known) => known === given);
  if (!choice) throw invalid(name, choices.join(' or '));
  return choice;
}

function readShard(): Shard {
  const [, index = 0, count = 0] = /^(\d{1,4}) *\/ *(\d{1,4})$/.exec(getInput('shard') || '1/1')?.map(Number) ?? [];
  if (index < 1 || index > count) throw invalid('shard', 'k/n with k from 1 to n, such as 2/4');
  return { index, count };
}

function invalid(name: string, expected: string): GateError {
  return new GateError(`The input "${name}" is "${clip(getInput(name), 60)}".`, `set it to ${expected}.`);
}
