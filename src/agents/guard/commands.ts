// What one program, or one variable, may not do.
import { mentionsGate } from '../../gate/policy/manifest.ts';
import { removesGate, skipsHooks, writesWaiver } from './denials.ts';
import { guardEdits } from './files.ts';
import { guardGit, HOOK_SETTING } from './git.ts';
import { type Invocation, operandsOf, type ScriptGuard } from './invocation.ts';
import { HOOK_MANAGERS, PACKAGE_MANAGERS, SHELLS } from './programs.ts';
import { unwrap } from './wrappers.ts';
import { editsBy } from './writes.ts';

const SWITCHES: [name: RegExp, skips: (value: string) => boolean][] = [
  [/^(?:HUSKY|LEFTHOOK)$/, (value) => /^(?:0|false)$/.test(value)],
  // These list the hooks to leave out, and other tools' hooks are not the gate's concern.
  [/^(?:SKIP|LEFTHOOK_EXCLUDE)$/, mentionsGate],
  [/^(?:HARNESS_GATE_AMEND|LEFTHOOK_BIN|LEFTHOOK_CONFIG)$/, (value) => value !== ''],
  [/^GIT_CONFIG_KEY_\d+$/, (value) => HOOK_SETTING.test(value)],
  [/^GIT_CONFIG_PARAMETERS$/, (value) => /hookspath/i.test(value)],
];

/** `assignment` is `NAME=value`. */
export function guardVariable(assignment: string): string | undefined {
  const [name = '', value = ''] = assignment.split(/=(.*)/s);
  return SWITCHES.some(([pattern, skips]) => pattern.test(name) && skips(value)) ? skipsHooks(assignment) : undefined;
}

export async function guardCall(call: Invocation, guardScript: ScriptGuard): Promise<string | undefined> {
  if (call.program === 'git') return guardGit(call, guardScript);
  const denial = guardGateCommand(call) ?? guardUninstall(call) ?? (await guardEdits(editsBy(call)));
  if (denial) return denial;
  const wrapped = unwrap(call);
  const script = wrapped?.script ?? scriptGivenTo(call);
  return (
    wrapped?.assignments.map(guardVariable).find(Boolean) ??
    (script === undefined ? wrapped && guardCall(wrapped.inner, guardScript) : guardScript(script, call.cwd))
  );
}

function scriptGivenTo({ program, words: [, ...args], stdin }: Invocation): string | undefined {
  if (program === 'eval') return args.join(' ');
  if (!SHELLS.includes(program)) return undefined;
  const flag = args.findIndex((word) => /^-[a-zA-Z]*c[a-zA-Z]*$/.test(word));
  if (flag !== -1) return operandsOf(args.slice(flag))[0];
  return operandsOf(args).length === 0 || args.includes('-s') ? stdin : undefined;
}

const GATE_PROGRAM = /(?:^|[/\\])(?:harness-gate(?:@.*|\.cmd)?|\.harness-gate[/\\]run|dist[/\\]cli\.cjs)$/;

/** `archive` too: its waiver would let every unfinished feature leave the list. */
function guardGateCommand({ program, words }: Invocation): string | undefined {
  const [file = '', command = ''] = operandsOf(program === 'node' || SHELLS.includes(program) ? words.slice(1) : words);
  const asksForHelp = words.at(-1) === '--help' && words.at(-2) === command;
  const waives = GATE_PROGRAM.test(file) && ['waive', 'archive'].includes(command) && !asksForHelp;
  return waives ? writesWaiver(`harness-gate ${command}`) : undefined;
}

function guardUninstall({ program, words }: Invocation): string | undefined {
  const [verb = '', ...names] = operandsOf(words.slice(1));
  const uninstalls = HOOK_MANAGERS.includes(program)
    ? verb === 'uninstall'
    : PACKAGE_MANAGERS.includes(program) &&
      /^(?:uninstall|un|remove|rm|r|unlink)$/.test(verb) &&
      names.some((name) => name === 'harness-gate' || name === 'husky');
  return uninstalls ? removesGate(words.join(' ')) : undefined;
}
