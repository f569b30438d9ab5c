// What one program does, or setting one variable.
import { mentionsGate } from '../../gate/policy/manifest.ts';
import { removesGate, skipsHooks, writesWaiver } from './denials.ts';
import { type Effect, editing, type ScriptReader } from './effects.ts';
import { gitEffects, HOOK_SETTING } from './git.ts';
import { type Invocation, operandsOf } from './invocation.ts';
import { asPosixScript } from './powershell.ts';
import { HOOK_MANAGERS, PACKAGE_MANAGERS, POWERSHELLS, SHELLS } from './programs.ts';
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
export function variableEffects(assignment: string): Effect[] {
  const [name = '', value = ''] = assignment.split(/=(.*)/s);
  const skips = SWITCHES.some(([pattern, skipsWith]) => pattern.test(name) && skipsWith(value));
  return skips ? [{ denial: skipsHooks(assignment) }] : [];
}

export function callEffects(call: Invocation, readScript: ScriptReader): Effect[] {
  if (call.program === 'git') return gitEffects(call, readScript);
  const wrapped = unwrap(call);
  const script = wrapped?.script ?? scriptGivenTo(call);
  return [
    ...gateCommandEffects(call),
    ...uninstallEffects(call),
    ...editing(editsBy(call)),
    ...(wrapped?.assignments.flatMap(variableEffects) ?? []),
    ...(script === undefined ? [] : readScript(script, call.cwd)),
    ...(script === undefined && wrapped ? callEffects(wrapped.inner, readScript) : []),
  ];
}

function scriptGivenTo({ program, words: [, ...args], stdin }: Invocation): string | undefined {
  if (program === 'eval') return args.join(' ');
  if (POWERSHELLS.includes(program)) {
    const flag = args.findIndex((word) => /^-c(?:ommand)?$/i.test(word));
    return flag === -1 ? undefined : asPosixScript(args.slice(flag + 1).join(' '));
  }
  if (!SHELLS.includes(program)) return undefined;
  const flag = args.findIndex((word) => /^-[a-zA-Z]*c[a-zA-Z]*$/.test(word));
  if (flag !== -1) return operandsOf(args.slice(flag))[0];
  return operandsOf(args).length === 0 || args.includes('-s') ? stdin : undefined;
}

const GATE_PROGRAM = /(?:^|[/\\])(?:harness-gate(?:@.*|\.cmd)?|\.harness-gate[/\\]run|dist[/\\]cli\.cjs)$/;

/** An agent may run every command of the gate but these two. */
function gateCommandEffects({ program, words, cwd }: Invocation): Effect[] {
  const [file = '', command = ''] = operandsOf(program === 'node' || SHELLS.includes(program) ? words.slice(1) : words);
  const has = (flag: string): boolean => words.some((word, at) => word === flag && words[at - 1] !== '--reason');
  if (!GATE_PROGRAM.test(file) || has('--help')) return [];
  if (command === 'waive') return [{ denial: writesWaiver('harness-gate waive') }];
  // With --finished, archive itself refuses a list that has open features.
  return command === 'archive' && !has('--finished') ? [{ archive: cwd }] : [];
}

function uninstallEffects({ program, words }: Invocation): Effect[] {
  const [verb = '', ...names] = operandsOf(words.slice(1));
  const uninstalls = HOOK_MANAGERS.includes(program)
    ? verb === 'uninstall'
    : PACKAGE_MANAGERS.includes(program) &&
      /^(?:uninstall|un|remove|rm|r|unlink)$/.test(verb) &&
      names.some((name) => name === 'harness-gate' || name === 'husky');
  return uninstalls ? [{ denial: removesGate(words.join(' ')) }] : [];
}
