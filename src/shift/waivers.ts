// Writes a waiver, and checks the reason that a person gives for one.

import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Gate } from '../gate/history/context.ts';
import { WAIVER_FOLDER } from '../gate/policy/manifest.ts';
import type { RuleName } from '../rules/index.ts';
import { GateError } from '../support/errors.ts';
import { formatJson } from '../support/json.ts';
import { isUnfilled } from '../support/placeholders.ts';
import { clip } from '../support/text.ts';
import { textOnDisk } from './disk.ts';
import { writeRecord } from './records.ts';
import { headState } from './working-copy.ts';

export function realReason(reason: string): string {
  if (!isUnfilled(reason)) return reason.trim();
  throw new GateError(`The reason "${clip(reason, 60)}" is a placeholder.`, 'say in --reason why this is needed.');
}

/** Returns its path. A command that is run twice writes one waiver. */
export async function writeWaiver(gate: Gate, rule: RuleName, names: string[], reason: string): Promise<string> {
  const { repo } = gate;
  const text = formatJson({ rule, features: names.length > 0 ? names : undefined, reason });
  const folder = join(repo.root, WAIVER_FOLDER);
  const spent = await repo.trees.list((await headState(gate)).tree, WAIVER_FOLDER);
  const twin = (existsSync(folder) ? readdirSync(folder) : []).find(
    (name) => name.endsWith('.json') && !spent.has(name) && textOnDisk(repo, WAIVER_FOLDER + name) === text,
  );
  if (twin) return WAIVER_FOLDER + twin;
  // The random part keeps the waivers of two branches from ever sharing a name.
  const path = `${WAIVER_FOLDER}${today()}-${rule}-${randomBytes(6).toString('hex')}.json`;
  writeRecord(repo, path, text);
  return path;
}

export function today(): string {
  return new Date().toISOString().slice(0, 10);
}
