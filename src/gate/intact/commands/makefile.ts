// Reads a makefile as text, without running Make. Both branches of a conditional are kept, each with its condition.
import { lines, squeeze } from '../../../support/text.ts';

export interface MakeRule {
  targets: string[];
  prerequisites: string;
  /** The conditionals around it, or ''. */
  condition: string;
  recipe: { text: string; condition: string }[];
}

export interface MakeVariable {
  name: string;
  value: string;
  /** The conditionals around it, and the targets that it is limited to. */
  condition: string;
}

export interface Makefile {
  /** By target, in the order of their first rules. */
  rules: Map<string, MakeRule[]>;
  /** By name. */
  variables: Map<string, MakeVariable[]>;
}

const MODIFIERS = /^(?:(?:export|override|private)\s+)+/;
const ASSIGNMENT = /^([^\s:=]+?)\s*(?::{1,3}|[?+!])?=(.*)$/s;

/** `read` gives an included file's text, or nothing if it is not to be followed. */
export async function parseMakefile(
  text: string,
  read: (included: string, soFar: Makefile) => Promise<string | undefined>,
  into: Makefile = { rules: new Map(), variables: new Map() },
  outer: readonly string[] = [],
): Promise<Makefile> {
  const conditions = [...outer];
  let rule: MakeRule | undefined;
  let block: MakeVariable | undefined;
  for (const raw of lines(text.replace(/\\\r?\n\s*/g, ' '))) {
    const condition = conditions.join(', ');
    if (block) {
      if (/^\s*endef\b/.test(raw)) block = undefined;
      else block.value += `${raw.trim()}\n`;
      continue;
    }
    if (rule && raw.startsWith('\t')) {
      rule.recipe.push({ text: squeeze(raw), condition });
      continue;
    }
    const line = squeeze(raw.replace(/(?<!\\)#.*/, '')).replace(MODIFIERS, '');
    const [keyword = '', ...operands] = line.split(' ');
    if (line === '') continue;
    if (/^ifn?(?:eq|def)\b/.test(line)) conditions.push(line);
    else if (keyword === 'else') conditions.push(`${conditions.pop()} ${line}`);
    else if (keyword === 'endif') conditions.pop();
    else if (keyword === 'define') {
      block = { name: operands[0]?.replace(/[:?+!]*=$/, '') ?? '', value: '', condition };
      append(into.variables, block.name, block);
    } else if (/^[-s]?include$/.test(keyword)) {
      for (const operand of operands) {
        const included = await read(operand, into);
        if (included) await parseMakefile(included, read, into, conditions);
      }
    } else {
      const statement = statementIn(line, condition);
      rule = statement && 'targets' in statement ? statement : undefined;
      for (const target of rule?.targets ?? []) append(into.rules, target, rule as MakeRule);
      if (statement && 'name' in statement) append(into.variables, statement.name, statement);
    }
  }
  return into;
}

function append<Item>(groups: Map<string, Item[]>, key: string, item: Item): void {
  const group = groups.get(key) ?? [];
  groups.set(key, group);
  group.push(item);
}

export function valuesOf({ variables }: Makefile, name: string): string[] {
  return variables.get(name)?.map(({ value }) => value) ?? [];
}

function statementIn(line: string, condition: string): MakeRule | MakeVariable | undefined {
  const [, name, value = ''] = ASSIGNMENT.exec(line) ?? [];
  if (name) return { name, value: value.trim(), condition };
  const [, targets, rest = ''] = /^([^:]+)::?(.*)$/.exec(line) ?? [];
  if (!targets) return undefined;
  const [prerequisites = '', inline] = rest.trim().split(/;(.*)/);
  const [, own, ownValue = ''] = ASSIGNMENT.exec(rest.trim().replace(MODIFIERS, '')) ?? [];
  if (own && !own.includes(';')) return { name: own, value: ownValue.trim(), condition: `${condition} ${targets}:` };
  const recipe = inline === undefined ? [] : [{ text: inline.trim(), condition }];
  return { targets: targets.trim().split(' '), prerequisites, condition, recipe };
}

/** `$(NAME)`, `${NAME}`, and the function of a `$(call NAME,…)`. Two dollar signs are the shell's. */
const REFERENCE = /(?<!\$)\$[({](?:call )?([\w.-]+)[)},]/g;

export function referencesIn(text: string): string[] {
  return [...text.matchAll(REFERENCE)].map(([, name = '']) => name);
}

const DEEPEST_EXPANSION = 4;
/** Variables that repeat each other grow exponentially, so a text is left as it is once it has this length. */
const LONGEST_EXPANSION = 20_000;

/** Puts in all the values that each variable is given. Functions and unknown variables stay as they are. */
export function expand(text: string, makefile: Makefile): string {
  let expanded = text;
  for (let depth = 0; depth < DEEPEST_EXPANSION; depth++) {
    let room = LONGEST_EXPANSION - expanded.length;
    expanded = expanded.replace(/(?<!\$)\$[({]([\w.-]+)[)}]/g, (reference, name: string) => {
      if (room < 0) return reference;
      const values = valuesOf(makefile, name);
      room -= values.join(' ').length;
      return values.length > 0 ? values.join(' ') : name === 'MAKE' ? 'make' : reference;
    });
  }
  return expanded;
}
