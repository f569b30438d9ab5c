// A team's own schema is the one thing compiled at run time, so ajv loads only for those who have one.
import { Ajv, type AnySchema, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import featureListSchema from '../../../schemas/feature-list.schema.json';
import type { Repository } from '../../git/repository.ts';
import type { Unreadable } from '../../support/content.ts';
import { messageOf } from '../../support/errors.ts';
import { isObject } from '../../support/json.ts';
import { parseJson } from '../../support/parse-json.ts';

const compiled = new Map<string, ValidateFunction | Unreadable>();

export async function teamSchema(repo: Repository, tree: string, path: string): Promise<ValidateFunction | Unreadable> {
  const oid = await repo.trees.oidOf(tree, path);
  if (!oid) return { cause: 'is named as "schema" in the config but is not committed' };
  if (!compiled.has(oid)) {
    const document = await parseJson(await repo.objects.read(oid));
    compiled.set(oid, 'cause' in document ? document : compile(document.value));
  }
  return compiled.get(oid) as ValidateFunction | Unreadable;
}

function compile(schema: unknown): ValidateFunction | Unreadable {
  const { $schema: dialect = '', $async: _async, ...rest } = isObject(schema) ? schema : {};
  const Dialect = String(dialect).includes('2020-12') ? Ajv2020 : String(dialect).includes('2019-09') ? Ajv2019 : Ajv;
  const ajv = addFormats(new Dialect({ allErrors: true, strict: false, logger: false }));
  try {
    const { $schema: _draft, ...builtIn } = featureListSchema;
    ajv.addSchema(builtIn, 'harness-gate:feature-list');
    return ajv.compile(isObject(schema) ? rest : (schema as AnySchema));
  } catch (error) {
    return { cause: `is not a usable JSON schema: ${messageOf(error)}` };
  }
}
