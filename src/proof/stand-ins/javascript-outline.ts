import type { Node, Program } from '@babel/types';
import { isFunction, nodesUnder, propertyNameOf, stringIn } from '../syntax/javascript.ts';

/** What a JavaScript or TypeScript file offers to the files that import it. */
export interface Outline {
  /** Undefined for a script that neither imports nor exports. */
  format: 'esm' | 'commonjs' | undefined;
  /** Each exported name, with the module that it comes from if it is a re-export. */
  values: Map<string, string | undefined>;
  types: Set<string>;
  /** The modules whose every name it passes on, as `export *` and `...require()` do. */
  stars: Set<string>;
  /** True if `module.exports` is something other than a plain list of names, such as a function. */
  opaque: boolean;
  /** The methods of its top-level classes and objects, by an expression for their owner, such as `Cart.prototype`. */
  methods: Map<string, string[]>;
  /** The functions and methods, at any depth, that return a promise. */
  asyncNames: Set<string>;
  isClientComponent: boolean;
}

/** An expression without the casts and the `Object.freeze` around it. */
function bare(node: Node): Node {
  if (/^TS(As|Satisfies|NonNull)Expression$/.test(node.type) && 'expression' in node)
    return bare(node.expression as Node);
  const frozen = node.type === 'CallExpression' && dotted(node.callee) === 'Object.freeze' && node.arguments[0];
  return frozen ? bare(frozen) : node;
}

/** `module.exports.name` as text, or an empty string for anything that is not such a chain. */
function dotted(node: Node): string {
  if (node.type === 'Identifier') return node.name;
  return node.type === 'MemberExpression' ? `${dotted(node.object)}.${propertyNameOf(node) ?? ''}` : '';
}

const isExportsObject = (node: Node | undefined): boolean => !!node && /^(module\.)?exports$/.test(dotted(node));
const nameOf = (node: Node): string => (node.type === 'Identifier' ? node.name : (stringIn(node) ?? ''));

function boundNames(node: Node | null | undefined): string[] {
  switch (node?.type) {
    case 'Identifier':
      return [node.name];
    case 'VariableDeclaration':
      return node.declarations.flatMap(boundNames);
    case 'ObjectPattern':
      return node.properties.flatMap(boundNames);
    case 'ArrayPattern':
      return node.elements.flatMap(boundNames);
    case 'ObjectProperty':
      return boundNames(node.value);
    case 'AssignmentPattern':
      return boundNames(node.left);
    case 'RestElement':
      return boundNames(node.argument);
    default:
      return node && 'id' in node ? boundNames(node.id) : [];
  }
}

const isType = (node: Node): boolean => /(Interface|TypeAlias)(Declaration)?$/.test(node.type);

/** What each top-level name was declared as. */
function declarationsIn(program: Program): Map<string, Node> {
  const declared = new Map<string, Node>();
  for (const statement of program.body) {
    const node = ('declaration' in statement && statement.declaration) || statement;
    if ('declare' in node && node.declare) continue;
    if (node.type === 'VariableDeclaration') {
      for (const { id, init } of node.declarations)
        if (id.type === 'Identifier' && init) declared.set(id.name, bare(init));
    } else if (node.type === 'ClassDeclaration' || node.type === 'FunctionDeclaration') {
      if (node.id) declared.set(node.id.name, node);
    }
  }
  return declared;
}

type Exports = Pick<Outline, 'format' | 'values' | 'types' | 'stars' | 'opaque'>;
const noExports = (): Exports => ({
  format: undefined,
  values: new Map(),
  types: new Set(),
  stars: new Set(),
  opaque: false,
});

function esmExports(program: Program): Exports {
  const found = noExports();
  for (const node of program.body) {
    if (/^(Import|Export\w+)Declaration$/.test(node.type)) found.format = 'esm';
    if (node.type === 'ExportAllDeclaration' && node.exportKind !== 'type') found.stars.add(node.source.value);
    if (node.type === 'ExportDefaultDeclaration' && !isType(node.declaration)) found.values.set('default', undefined);
    if (node.type !== 'ExportNamedDeclaration') continue;
    for (const name of boundNames(node.declaration)) {
      if (node.exportKind === 'type') found.types.add(name);
      else found.values.set(name, undefined);
    }
    for (const specifier of node.specifiers) {
      const name = nameOf(specifier.exported);
      const plain = specifier.type === 'ExportSpecifier' ? specifier : undefined;
      if (node.exportKind === 'type' || plain?.exportKind === 'type') found.types.add(name);
      else found.values.set(name, plain && nameOf(plain.local) === name ? node.source?.value : undefined);
    }
  }
  return found;
}

function commonJsExports(nodes: readonly Node[], declared: ReadonlyMap<string, Node>): Exports {
  const found = noExports();
  const addName = (name: string | undefined): void => {
    found.format = 'commonjs';
    if (name === undefined) found.opaque = true;
    else if (name !== '__esModule') found.values.set(name, undefined);
  };
  const addAll = (expression: Node, seen: readonly Node[] = []): void => {
    const value = declared.get(dotted(bare(expression))) ?? bare(expression);
    const required =
      value.type === 'CallExpression' && dotted(value.callee) === 'require' && stringIn(value.arguments[0]);
    found.format = 'commonjs';
    if (required) found.stars.add(required);
    const properties = value.type === 'ObjectExpression' && !seen.includes(value) ? value.properties : undefined;
    if (!properties) found.opaque = true;
    for (const property of properties ?? []) {
      if (property.type === 'SpreadElement') addAll(property.argument, [...seen, value]);
      else addName(propertyNameOf(property));
    }
  };
  for (const node of nodes) {
    if (node.type === 'TSExportAssignment') addAll(node.expression);
    if (node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression') {
      if (isExportsObject(node.left)) addAll(node.right);
      else if (isExportsObject(node.left.object)) addName(propertyNameOf(node.left));
    }
    if (node.type === 'CallExpression' && isExportsObject(node.arguments[0])) {
      if (dotted(node.callee) === 'Object.defineProperty') addName(stringIn(node.arguments[1]));
      if (dotted(node.callee) === 'Object.assign') for (const source of node.arguments.slice(1)) addAll(source);
    }
  }
  return found;
}

function methodsIn(declared: ReadonlyMap<string, Node>): Map<string, string[]> {
  const methods = new Map<string, string[]>();
  const namesOf = (members: readonly Node[]): string[] =>
    members.flatMap((member) => {
      const value = 'value' in member ? (member.value as Node | null) : member;
      return isFunction(value && (declared.get(dotted(value)) ?? value)) ? (propertyNameOf(member) ?? []) : [];
    });
  for (const [name, node] of declared) {
    if (node.type === 'ObjectExpression') methods.set(name, namesOf(node.properties));
    if (node.type !== 'ClassDeclaration' && node.type !== 'ClassExpression') continue;
    const isStatic = (member: Node): boolean => 'static' in member && member.static === true;
    methods.set(name, namesOf(node.body.body.filter(isStatic)));
    methods.set(`${name}.prototype`, namesOf(node.body.body.filter((member) => !isStatic(member))));
  }
  return methods;
}

function returnsPromise(node: Node | null | undefined): boolean {
  if (!node || !isFunction(node) || ('generator' in node && node.generator)) return false;
  const type = 'returnType' in node && node.returnType?.type === 'TSTypeAnnotation' && node.returnType.typeAnnotation;
  const isDeclared = type && type.type === 'TSTypeReference' && dotted(type.typeName) === 'Promise';
  return isDeclared || ('async' in node && node.async === true);
}

/** The name that a node gives to a value, with that value. */
function naming(node: Node): [name: string | undefined, value: Node | null | undefined] {
  switch (node.type) {
    case 'VariableDeclarator':
      return [dotted(node.id), node.init];
    case 'FunctionDeclaration':
      return [node.id?.name, node];
    case 'ExportDefaultDeclaration':
      return ['default', node.declaration];
    case 'ExportSpecifier':
      return [nameOf(node.exported), node.local];
    case 'AssignmentExpression':
      return [isExportsObject(node.left) ? 'default' : propertyNameOf(node.left), node.right];
    case 'ObjectProperty':
    case 'ClassProperty':
      return [propertyNameOf(node), node.value];
    default:
      return [isFunction(node) ? propertyNameOf(node) : undefined, node];
  }
}

export function outlineOf(program: Program): Outline {
  const nodes = [...nodesUnder(program)];
  const declared = declarationsIn(program);
  const esm = esmExports(program);
  const commonJs = commonJsExports(nodes, declared);
  // TypeScript and Babel allow `import` beside `module.exports`, so what a file exports decides its format.
  const exportsNothing = !esm.values.size && !esm.stars.size;
  const asyncNames = nodes
    .map(naming)
    .flatMap(([name, value]) => (name && value && returnsPromise(declared.get(dotted(value)) ?? value) ? name : []));
  return {
    ...(exportsNothing && commonJs.format ? commonJs : esm),
    methods: methodsIn(declared),
    asyncNames: new Set(asyncNames),
    isClientComponent: program.directives.some(({ value }) => value.value === 'use client'),
  };
}
