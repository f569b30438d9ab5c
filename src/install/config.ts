// Writes harness-gate.json, or adds to the one that is there whatever needs no waiver.
import { isBelow, type ProofLevel } from '../features/proof-record.ts';
import type { Gate } from '../gate/history/context.ts';
import { isInstalled } from '../gate/intact/installed.ts';
import type { Config } from '../gate/policy/policy.ts';
import { headState } from '../shift/working-copy.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import { formatJson } from '../support/json.ts';
import { editJson, type JsonEdit } from '../support/json-edit.ts';
import { pathMatcher } from '../support/paths.ts';
import { listSome } from '../support/text.ts';
import type { Plan } from './plan.ts';

export interface Wanted {
  /** What a new config would be, apart from its proof level. */
  config: Config & { $schema?: string };
  /** From --proof. */
  chosenProof: ProofLevel | undefined;
  startsList: boolean;
  endToEnd: string | undefined;
}

export async function planConfig(gate: Gate, plan: Plan, existing: Config | undefined, wanted: Wanted): Promise<void> {
  if (!existing && (await isInstalled(gate.repo, (await headState(gate)).tree))) {
    plan.notes.push(
      `The gate already runs here without a ${CONFIG_FILE}. None was written, as it could need a waiver.`,
    );
    if (wanted.chosenProof)
      plan.notes.push(`For --proof, write a ${CONFIG_FILE} with your "commands" and run init again.`);
    return;
  }
  // A list that has work in it may have no tests to show, so only a new one must have them from the start.
  const level = wanted.chosenProof ?? existing?.proof?.require ?? (wanted.startsList ? 'tested' : undefined);
  if (existing) await planAdditions(plan, existing, wanted.config, level);
  else planNew(plan, { ...wanted.config, proof: level && { require: level } });

  if (!level) {
    const raise = gate.command('init', '--proof', 'tested');
    plan.notes.push(`A feature can pass on written evidence alone. To require a passing test, run ${raise}`);
  } else if (level !== 'claimed' && !existing && !wanted.chosenProof)
    plan.notes.push(`A feature passes only with a test, as "proof.require" is ${level} in ${CONFIG_FILE}.`);
  if (wanted.endToEnd && !existing?.proof?.commands) {
    const setting = `"proof": { "commands": { "e2e": ${JSON.stringify(wanted.endToEnd)} } }`;
    plan.notes.push(
      `End-to-end tests can prove a feature without slowing each commit. In ${CONFIG_FILE}, add ${setting}`,
    );
  }
}

function planNew(plan: Plan, config: Config): void {
  const commands = Object.values(config.commands ?? {});
  plan.create(CONFIG_FILE, formatJson(config), commands.length > 0 ? `runs ${commands.join(', ')}` : 'the config');
  if (commands.length === 0)
    plan.notes.push(`No check or build command was found. Once there is one, add it to "commands" in ${CONFIG_FILE}.`);
  for (const [meaning, words] of Object.entries(config.statuses ?? {}))
    plan.notes.push(`Counted as ${meaning}: ${words.join(', ')}. If that is wrong, edit "statuses" in ${CONFIG_FILE}.`);
  if (config.snapshot?.include) noteIncluded(plan, config.snapshot.include);
}

function noteIncluded(plan: Plan, paths: readonly string[]): void {
  plan.notes.push(`Commands get a copy of these ignored files, through "snapshot.include": ${listSome(paths)}.`);
}

async function planAdditions(
  plan: Plan,
  existing: Config,
  fresh: Config,
  level: ProofLevel | undefined,
): Promise<void> {
  const edits: JsonEdit[] = [];
  const setInside = (key: 'proof' | 'snapshot' | 'handoff', inner: string, value: unknown): unknown =>
    edits.push(existing[key] ? { at: [key, inner], value } : { at: [key], value: { [inner]: value } });

  if (fresh.featureLists && !existing.featureLists) edits.push({ at: ['featureLists'], value: fresh.featureLists });
  else if (fresh.featureLists?.some((path) => !existing.featureLists?.includes(path)))
    plan.notes.push(`For the hooks to judge ${fresh.featureLists}, add it to "featureLists" in ${CONFIG_FILE}.`);
  if (fresh.handoff?.files) setInside('handoff', 'files', fresh.handoff.files);

  const before = existing.proof?.require;
  if (level && level !== before) setInside('proof', 'require', level);
  if (level && before && isBelow(level, before))
    plan.notes.push(`This lowers "proof.require" from ${before}. If that was committed, the change needs a waiver.`);

  const included = existing.snapshot?.include ?? [];
  const isDecided = await pathMatcher(included.map((pattern) => pattern.replace(/^!|\/$/g, '')));
  const more = fresh.snapshot?.include?.filter((path) => !isDecided(path)) ?? [];
  if (more.length > 0) {
    setInside('snapshot', 'include', [...included, ...more]);
    noteIncluded(plan, more);
  }
  if (edits.length > 0)
    plan.write(
      CONFIG_FILE,
      editJson(plan.read(CONFIG_FILE) ?? '', edits),
      `sets ${edits.map(({ at }) => at[0]).join(', ')}`,
    );
}
