import type { ErrorObject, ValidateFunction } from 'ajv';
import type { Content, Unreadable } from './content.ts';
import type { JsonPath } from './json.ts';
import { parseJson } from './parse-json.ts';

interface SchemaProblem {
  at: JsonPath;
  /** Worded to follow the name of the value at `at`. */
  complaint: string;
}

export function schemaProblem({ instancePath, keyword, params, message, schemaPath }: ErrorObject): SchemaProblem {
  const at = instancePath
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  if (keyword === 'additionalProperties')
    return { at: [...at, params.additionalProperty], complaint: 'is not a known key' };
  if (keyword === 'enum') return { at, complaint: `must be one of ${params.allowedValues.join(', ')}` };
  if (keyword === 'type') return { at, complaint: `must be of type ${[params.type].flat().join(' or ')}` };
  if (keyword === 'pattern' && params.pattern === '\\S') return { at, complaint: 'must not be blank' };
  if (keyword === 'pattern' && schemaPath.startsWith('#/definitions/path/')) {
    return { at, complaint: 'must be a path inside the repository' };
  }
  return { at, complaint: message ?? 'is invalid' };
}

export function describeProblem({ at, complaint }: SchemaProblem): string {
  return `${at.length > 0 ? `"${at.join('.')}"` : 'it'} ${complaint}`;
}

/** Reads one of the gate's own JSON files, or says what is wrong with it and where. */
export async function parseValid<Value>(
  content: Content,
  validate: ValidateFunction,
): Promise<{ value: Value } | Unreadable> {
  const document = await parseJson(content);
  if ('cause' in document) return document;
  const [duplicate] = document.duplicateKeys;
  if (duplicate) return { cause: `has the key "${duplicate.at.join('.')}" twice`, line: duplicate.line };
  if (validate(document.value)) return { value: document.value as Value };
  const problems = (validate.errors ?? []).slice(0, 3).map(schemaProblem);
  const { linesOf } = await import('./json-source.ts');
  const [line] = linesOf(
    document.text,
    problems.map((problem) => problem.at),
  );
  return { cause: `is invalid: ${problems.map(describeProblem).join('; ')}`, line };
}
