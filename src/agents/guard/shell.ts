// Walks a shell script in the order in which it would run, and lists each thing that it does.

import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from 'unbash';
import { callEffects, variableEffects } from './commands.ts';
import { type Effect, editing } from './effects.ts';
import { type Invocation, operandsOf, programOf } from './invocation.ts';
import { typedPath } from './typed-path.ts';
import { expand, type ShellState } from './words.ts';

const DECLARES = ['export', 'declare', 'typeset', 'local', 'readonly'];

export function scriptEffects(script: string, cwd: string, inherited?: ShellState['variables']): Effect[] {
  const effects: Effect[] = [];
  walk(parse(script), { cwd, variables: new Map(inherited) }, effects);
  return effects;
}

/** Returns what the node prints, where the script spells that out. */
function walk(node: SyntaxNode, outer: ShellState, effects: Effect[], stdin?: string): string | undefined {
  const isSubshell = ['Subshell', 'CommandExpansion', 'ProcessSubstitution'].includes(node.type);
  const scope = isSubshell ? { cwd: outer.cwd, variables: new Map(outer.variables) } : outer;
  if (node.type === 'Pipeline') {
    return node.commands.reduce<string | undefined>(
      (input, command) => walk(command, scope, effects, input),
      undefined,
    );
  }
  if (node.type === 'For') {
    scope.variables.set(node.name.value, node.wordlist?.flatMap((word) => expand(word, scope)) ?? []);
  }
  forEachChild(node, (child) => void walk(child, scope, effects));
  if (node.type === 'Redirected') redirect(node.redirects, scope, effects, undefined);
  return node.type === 'Command' ? run(node, scope, effects, stdin) : undefined;
}

function run(command: Command, scope: ShellState, effects: Effect[], piped: string | undefined): string | undefined {
  const words = [...(command.name ? [command.name] : []), ...command.args].flatMap((word) => expand(word, scope));
  const call: Invocation = {
    program: programOf(words[0]),
    words,
    cwd: scope.cwd,
    stdin: inputOf(command, scope) ?? piped,
  };
  const declares = DECLARES.includes(call.program);
  for (const part of [...command.prefix, ...(declares ? command.args : [])]) {
    if (part.type !== 'Assignment' && part.type !== 'Word') continue;
    const [assignment = ''] = expand(part, scope);
    effects.push(...variableEffects(assignment));
    if (part.type === 'Assignment') scope.variables.set(part.name, expand(part.value, scope));
  }
  effects.push(...callEffects(call, (script, cwd) => scriptEffects(script, cwd, scope.variables)));
  const output = outputOf(call);
  redirect(command.redirects, scope, effects, output);
  if (call.program === 'cd' || call.program === 'pushd') {
    const [folder = scope.variables.get('OLDPWD')?.[0] ?? ''] = operandsOf(words.slice(1));
    scope.variables.set('OLDPWD', [scope.cwd]);
    scope.cwd = typedPath(scope.cwd, folder);
  } else if (call.program === 'popd') scope.cwd = scope.variables.get('OLDPWD')?.[0] ?? scope.cwd;
  return output;
}

function inputOf({ redirects }: Command, scope: ShellState): string | undefined {
  const input = redirects.findLast((one) => one.type !== 'Redirect');
  return input?.type === 'HereDoc' ? input.body.text : input?.target && expand(input.target, scope).join(' ');
}

function outputOf({ program, words: [, ...args], stdin }: Invocation): string | undefined {
  if (program === 'cat') return args.length === 0 ? stdin : undefined;
  if (program === 'echo') return `${args.join(' ')}\n`;
  return program === 'printf' ? args.join('\n').replaceAll('\\n', '\n') : undefined;
}

function redirect(
  redirects: readonly Redirection[],
  scope: ShellState,
  effects: Effect[],
  output: string | undefined,
): void {
  for (const one of redirects) {
    if (one.type !== 'Redirect' || !one.operator.includes('>') || !one.target) continue;
    const kept = (before: string): string => (one.operator.endsWith('>>') ? before : '');
    const rewrite = (before: string): string | undefined =>
      output === undefined || one.descriptor ? undefined : kept(before) + output;
    const edits = expand(one.target, scope).map((path) => ({ file: typedPath(scope.cwd, path), rewrite }));
    effects.push(...editing(edits));
  }
}
