import { posix } from 'node:path';
import { assignedNames, definitionIn, inScope, parsePython, type Statement } from '../syntax/python.ts';
import { flatten, isMark, isWord, splitAt, type Token } from '../syntax/tokens.ts';
import { type PythonAdditions, pythonRuntime } from './python-runtime.ts';
import { shebangOf } from './source-change.ts';

/** What a Python module offers to the modules that import it. */
interface Outline {
  names: Map<string, { kind: PythonAdditions['kinds'][string]; visible: boolean }>;
  listed: Set<string>;
  stars: Set<string>;
  methods: Map<string, Set<string>>;
}

/** Names that steer the import system, which would break on a stand-in. */
const MACHINERY = new Set(['__all__', '__getattr__', '__dir__', '__path__', 'annotations']);

const soundsLikeException = (name: string): boolean => /(Error|Exception|Warning|Exit|Interrupt)$/.test(name);

/** The module and the bound names of an import statement. The module is empty for a plain `import a, b`. */
function importIn(tokens: readonly Token[]): { source: string; names: string[] } | undefined {
  const keyword = tokens.findIndex((item) => isWord(item, 'import'));
  if (keyword < 0) return undefined;
  const source = tokens.slice(1, keyword).map((item) => item.text);
  // `import a.b` binds `a`, and `import a.b as c` binds `c`.
  const bound = splitAt(flatten(tokens.slice(keyword + 1)), ',').map((part) =>
    isWord(part.at(-2), 'as') ? part.at(-1) : part[0],
  );
  return { source: source.join(''), names: bound.flatMap((item) => item?.text ?? []) };
}

/** The names in a statement that sets or extends `__all__`. */
function listedIn({ tokens }: Statement): string[] {
  if (!isWord(tokens[0], '__all__') || isWord(tokens[2], 'remove') || isMark(tokens[1], '-=')) return [];
  return flatten(tokens).flatMap((item) => /^["'](\p{ID_Continue}+)["']$/u.exec(item.text)?.[1] ?? []);
}

function outlineOf(path: string, statements: readonly Statement[]): Outline {
  const outline: Outline = { names: new Map(), listed: new Set(), stars: new Set(), methods: new Map() };
  const { names } = outline;
  const ownPackage = posix.basename(path) === '__init__.py' ? posix.basename(posix.dirname(path)) : undefined;
  const isException = (name: string): boolean => soundsLikeException(name) || names.get(name)?.kind === 'exception';
  const add = (name: string, visible: boolean): unknown =>
    names.set(name, { kind: isException(name) ? 'exception' : /^[A-Z]+[a-z]/.test(name) ? 'class' : 'value', visible });
  for (const statement of inScope(statements)) {
    const definition = definitionIn(statement);
    const imported = importIn(statement.tokens);
    if (definition?.kind === 'class') {
      const { name, parameters } = definition;
      const kind = isException(name) || parameters.some((base) => isException(base.text)) ? 'exception' : 'class';
      names.set(name, { kind, visible: true });
      outline.methods.set(name, new Set(inScope(statement.body).flatMap((member) => definitionIn(member)?.name ?? [])));
    } else if (definition) names.set(definition.name, { kind: 'value', visible: true });
    else if (!imported) for (const name of assignedNames(statement)) add(name, true);
    else {
      const { source } = imported;
      const fromOwnPackage = ownPackage !== undefined && (source === '.' || source.split('.').at(-1) === ownPackage);
      for (const name of imported.names) {
        if (name === '*') outline.stars.add(source);
        else if (fromOwnPackage && !/^\.\w/.test(source)) names.set(name, { kind: 'submodule', visible: false });
        // A stand-in for a library must stay out of `import *`, where it would replace the importer's real one.
        else add(name, source.startsWith('.'));
      }
    }
    for (const name of listedIn(statement)) outline.listed.add(name);
  }
  return outline;
}

function asyncNamesIn(statements: readonly Statement[]): string[] {
  return inScope(statements).flatMap((statement) => {
    const definition = definitionIn(statement);
    if (definition?.kind === 'class') return asyncNamesIn(statement.body);
    if (definition?.kind !== 'async def') return [];
    // What an async generator or context manager returns is iterated or entered, not awaited.
    const yields = inScope(statement.body).some(({ tokens }) => tokens.some((item) => isWord(item, 'yield')));
    return yields ? [] : definition.name;
  });
}

/** The before-run's text for a Python file, or undefined if it only needs to be put back. */
export function pythonStandIns(path: string, before: string | undefined, after: string): string | undefined {
  const [oldStatements, newStatements] = [parsePython(before ?? ''), parsePython(after)];
  if (!oldStatements || !newStatements) return undefined;
  const [old, now] = [outlineOf(path, oldStatements), outlineOf(path, newStatements)];
  const names = [...now.names].filter(([name]) => !old.names.has(name) && !MACHINERY.has(name));
  const stars = [...now.stars].filter((source) => !old.stars.has(source));
  const methods = [...now.methods].flatMap(([owner, members]) =>
    [...members]
      .filter((name) => old.methods.get(owner)?.has(name) === false && !name.startsWith('__'))
      .map((name): [string, string] => [owner, name]),
  );
  if (!names.length && !stars.length && !methods.length) return before === undefined ? shebangOf(after) : undefined;
  const listed = names.map(([name]) => name).filter((name) => now.listed.has(name));
  const start = before ?? `${shebangOf(after)}${listed.length ? '__all__ = []' : ''}`;
  return `${start}\n\n${pythonRuntime({
    kinds: Object.fromEntries(names.map(([name, { kind }]) => [name, kind])),
    visible: names.filter(([, { visible }]) => visible).map(([name]) => name),
    listed,
    stars,
    methods,
    asyncNames: asyncNamesIn(newStatements),
  })}`;
}
