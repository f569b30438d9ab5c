// What the config says about the gate. A setting is a fact here if changing it could let a false pass through.
// That leaves out time limits, `app.ready`, `handoff.perBranch` and `claims`.
import { PROOF_LEVELS } from '../../features/proof-record.ts';
import { RULE_NAMES } from '../../rules/index.ts';
import { CONFIG_FILE } from '../../support/file-names.ts';
import { onlyAppendsSteps } from '../../support/shell-steps.ts';
import { levelOf, type Policy } from '../policy/policy.ts';
import { projectCommands, proofCommands } from '../policy/project-commands.ts';
import { canonical, type Fact } from './fact.ts';

const LEVELS = ['off', 'warning', 'error'];

/** Defaults are facts too, so that a first config is compared with the policy that was really in force. */
export function policyFacts(policy: Policy, lists: readonly string[]): Fact[] {
  const { config = {} } = policy;
  const { statuses = {}, handoff = {}, proof = {} } = config;
  const commands = projectCommands(policy, undefined);
  return [
    ...RULE_NAMES.map((rule) => mayRise(`the level of ${rule}`, levelOf(policy, rule), LEVELS)),
    ...commands.map(({ name, run }) => command(`the command "${name}"`, run)),
    ...proofCommands(policy).map(({ name, run }) => command(`the proof command "${name}"`, run)),
    ...(config.app ? [fixed('"app.run"', config.app.run)] : []),
    ...lists.map((list) => fixed(`the list ${list}`, true)),
    // Saying that there are no commands lifts a finding; dropping that statement, or naming one, does not.
    {
      ...fixed('"commands"', config.commands !== undefined && commands.length === 0),
      allows: (other) => other === 'false',
    },
    mayRise('"proof.require"', proof.require ?? 'claimed', PROOF_LEVELS),
    // Either way, a test could be made to fail without the work for a reason that is not the work.
    fixed('"proof.keep"', proof.keep?.toSorted() ?? []),
    // Without its report, a command that runs no test at all would count as green.
    mayGrow('"reports"', config.reports),
    mayGrow('"snapshot.include"', config.snapshot?.include),
    fixed('"schema"', policy.schema),
    // A new word changes the state of the features that already have it, with no edit to the list.
    fixed(
      '"statuses"',
      [statuses.passing, statuses.open, statuses.retired].map((words) => words?.toSorted() ?? []),
    ),
    fixed('"handoff.files"', policy.handoffFiles?.toSorted()),
    fixed('"handoff.when"', handoff.when ?? 'newly-passing'),
    fixed('"handoff.sections"', handoff.sections?.toSorted() ?? []),
    fixed('"housekeeping"', config.housekeeping?.toSorted()),
  ];
}

function fixed(name: string, value: unknown): Fact {
  return { file: CONFIG_FILE, name, value: canonical(value) };
}

function command(name: string, run: string): Fact {
  return { file: CONFIG_FILE, name, value: run, allows: (other) => onlyAppendsSteps(run, other) };
}

/** `scale` runs from the most lenient value to the strictest. */
function mayRise(name: string, value: string, scale: readonly string[]): Fact {
  return { file: CONFIG_FILE, name, value, allows: (other) => scale.indexOf(other) > scale.indexOf(value) };
}

/** A pattern that starts with "!" takes files away, so adding one is no growth. */
function mayGrow(name: string, patterns: readonly string[] = []): Fact {
  const excludes = (pattern: string): boolean => pattern.startsWith('!');
  const allows = (other: string): boolean => {
    const later = JSON.parse(other) as string[];
    return (
      patterns.every((pattern) => excludes(pattern) || later.includes(pattern)) &&
      later.filter(excludes).every((pattern) => patterns.includes(pattern))
    );
  };
  return { ...fixed(name, patterns), allows };
}
