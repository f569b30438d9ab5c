// Walks a shell script in the order in which it would run, and judges each thing that it does.
import { resolve } from 'node:path';
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from 'unbash';
import { guardCall, guardVariable } from './commands.ts';
import { guardEdits } from './files.ts';
import { type Invocation, operandsOf, programOf } from './invocation.ts';
import { expand, type Scope } from './words.ts';

/** Put off until the walk is over, so that the walk itself is synchronous. */
type Check = () => Promise<string | undefined> | string | undefined;

const DECLARES = ['export', 'declare', 'typeset', 'local', 'readonly'];

export async function guardScript(
  script: string,
  cwd: string,
  inherited?: Scope['variables'],
): Promise<string | undefined> {
  const checks: Check[] = [];
  walk(parse(script), { cwd, variables: new Map(inherited) }, checks);
  for (const check of checks) {
    const denial = await check();
    if (denial) return denial;
  }
  return undefined;
}

/** Returns what the node prints, where the script spells that out. */
function walk(node: SyntaxNode, outer: Scope, checks: Check[], stdin?: string): string | undefined {
  const isSubshell = ['Subshell', 'CommandExpansion', 'ProcessSubstitution'].includes(node.type);
  const scope = isSubshell ? { cwd: outer.cwd, variables: new Map(outer.variables) } : outer;
  if (node.type === 'Pipeline') {
    return node.commands.reduce<string | undefined>((input, command) => walk(command, scope, checks, input), undefined);
  }
  if (node.type === 'For') {
    scope.variables.set(node.name.value, node.wordlist?.flatMap((word) => expand(word, scope)) ?? []);
  }
  forEachChild(node, (child) => void walk(child, scope, checks));
  if (node.type === 'Redirected') redirect(node.redirects, scope, checks, undefined);
  return node.type === 'Command' ? run(node, scope, checks, stdin) : undefined;
}

function run(command: Command, scope: Scope, checks: Check[], piped: string | undefined): string | undefined {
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
    checks.push(() => guardVariable(assignment));
    if (part.type === 'Assignment') scope.variables.set(part.name, expand(part.value, scope));
  }
  const variables = new Map(scope.variables);
  checks.push(() => guardCall(call, (script, cwd) => guardScript(script, cwd, variables)));
  const output = outputOf(call);
  redirect(command.redirects, scope, checks, output);
  if (call.program === 'cd' || call.program === 'pushd') {
    const [folder = scope.variables.get('OLDPWD')?.[0] ?? ''] = operandsOf(words.slice(1));
    scope.variables.set('OLDPWD', [scope.cwd]);
    scope.cwd = resolve(scope.cwd, folder);
  } else if (call.program === 'popd') scope.cwd = scope.variables.get('OLDPWD')?.[0] ?? scope.cwd;
  return output;
}

function inputOf({ redirects }: Command, scope: Scope): string | undefined {
  const input = redirects.findLast((one) => one.type !== 'Redirect');
  return input?.type === 'HereDoc' ? input.body.text : input?.target && expand(input.target, scope).join(' ');
}

function outputOf({ program, words: [, ...args], stdin }: Invocation): string | undefined {
  if (program === 'cat') return args.length === 0 ? stdin : undefined;
  if (program === 'echo') return `${args.join(' ')}\n`;
  return program === 'printf' ? args.join('\n').replaceAll('\\n', '\n') : undefined;
}

function redirect(redirects: readonly Redirection[], scope: Scope, checks: Check[], output: string | undefined): void {
  for (const one of redirects) {
    if (one.type !== 'Redirect' || !one.operator.includes('>') || !one.target) continue;
    const kept = (before: string): string => (one.operator.endsWith('>>') ? before : '');
    const rewrite = (before: string): string | undefined =>
      output === undefined || one.descriptor ? undefined : kept(before) + output;
    const edits = expand(one.target, scope).map((path) => ({ file: resolve(scope.cwd, path), rewrite }));
    checks.push(() => guardEdits(edits));
  }
}
