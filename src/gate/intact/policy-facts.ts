import { RULE_NAMES } from '../../rules/index.ts';
import { CONFIG_FILE } from '../../support/file-names.ts';
import { levelOf, type Policy } from '../policy/policy.ts';
import { projectCommands } from '../policy/project-commands.ts';
import { canonical, type Fact } from './fact.ts';

const LEVELS = ['off', 'warning', 'error'];

/** Defaults are facts too, so that a first config is compared with the policy that was really in force. */
export function policyFacts(policy: Policy, lists: readonly string[]): Fact[] {
  const { config = {} } = policy;
  const fact = (name: string, value: unknown): Fact => ({ file: CONFIG_FILE, name, value: canonical(value) });
  const commands = projectCommands(policy, undefined);
  return [
    ...RULE_NAMES.map((rule) => {
      const value = levelOf(policy, rule);
      const allows = (other: string): boolean => LEVELS.indexOf(other) > LEVELS.indexOf(value);
      return { file: CONFIG_FILE, name: `the level of ${rule}`, value, allows };
    }),
    ...commands.map((command) => fact(`the command "${command.name}"`, command)),
    ...lists.map((list) => fact(`the list ${list}`, true)),
    // Saying that there are no commands lifts a finding; dropping that statement, or naming one, does not.
    {
      ...fact('"commands"', config.commands !== undefined && commands.length === 0),
      allows: (other) => other === 'false',
    },
    fact('"schema"', policy.schema),
    fact('"statuses"', [config.statuses?.passing?.toSorted() ?? [], config.statuses?.open?.toSorted() ?? []]),
    fact('"handoff.files"', policy.handoffFiles?.toSorted()),
    fact('"handoff.when"', config.handoff?.when ?? 'newly-passing'),
    fact('"handoff.sections"', config.handoff?.sections?.toSorted() ?? []),
    fact('"snapshot.include"', config.snapshot?.include?.toSorted() ?? []),
    fact('"housekeeping"', config.housekeeping?.toSorted()),
  ];
}
