// The npm package that the gate is installed in, which may lie below the git root.

import { realpathSync } from 'node:fs';
import { scriptsIn } from '../gate/policy/project-commands.ts';
import { contentOf } from '../support/content.ts';
import { GateError } from '../support/errors.ts';
import { isObject, type JsonObject } from '../support/json.ts';
import { parseJson } from '../support/parse-json.ts';
import { pathInside } from '../support/paths.ts';
import type { Plan } from './plan.ts';

export interface NpmPackage {
  /** With its trailing slash, or '' for the root. */
  folder: string;
  path: string;
  text: string;
  manifest: JsonObject;
}

/** From the root down to the given folder. */
function foldersTo(root: string, folder: string): string[] {
  const names = pathInside(root, realpathSync(folder))?.split('/').filter(Boolean) ?? [];
  return ['', ...names.map((_, last) => `${names.slice(0, last + 1).join('/')}/`)];
}

/** The outermost package that depends on the gate, else the outermost one around the current folder. */
export async function findPackage(plan: Plan): Promise<NpmPackage | undefined> {
  const { root } = plan.repo;
  const aroundGate = foldersTo(root, import.meta.dirname).filter((folder) => !folder.includes('node_modules/'));
  const aroundUser = foldersTo(root, process.cwd());
  const textIn = (folder: string): string | undefined => plan.read(`${folder}package.json`);
  const folder =
    [...aroundUser, ...aroundGate].find((one) => textIn(one)?.includes('"harness-gate"')) ??
    aroundUser.find((one) => textIn(one) !== undefined);
  if (folder === undefined) return undefined;
  const [path, text] = [`${folder}package.json`, textIn(folder) ?? ''];
  const parsed = await parseJson(contentOf(Buffer.from(text)));
  if ('cause' in parsed || !isObject(parsed.value)) {
    const cause = 'cause' in parsed ? parsed.cause : 'is not a JSON object';
    throw new GateError(`${path} ${cause}.`, 'correct the file and run the command again.');
  }
  return { folder, path, text, manifest: parsed.value };
}

export function scriptsOf({ manifest }: NpmPackage): Map<string, string> {
  return scriptsIn(JSON.stringify(manifest));
}
