// Reads a tool call of any of the agents, and says why it is denied, if it is.
import { isObject, type JsonObject } from '../../support/json.ts';
import { shellWord } from '../../support/text.ts';
import { gatedRootAt } from '../work-trees.ts';
import { type FileEdit, patchEdits, replacing } from './edits.ts';
import { type Effect, editing } from './effects.ts';
import { couldMatter } from './programs.ts';
import { typedPath } from './typed-path.ts';

/** Where the call runs: the agent's own folder, unless the call names another. */
export function folderOfCall({ tool_input: input }: JsonObject, cwd: string): string {
  const folder = isObject(input) ? (input.dir_path ?? input.workdir) : undefined;
  return typeof folder === 'string' ? typedPath(cwd, folder) : cwd;
}

/** `inPowerShell` is for an agent whose shell tool has the same name in every shell. */
export async function toolEffects(event: JsonObject, cwd: string, inPowerShell = false): Promise<Effect[]> {
  const { tool_name: tool, tool_input: given } = event;
  // Copilot hands a patch over as it is, and Cursor has the command at the top of the event.
  if (typeof given === 'string') return editing(patchEdits(given, cwd));
  const input = isObject(given) ? given : event;
  const { command, file_path: path = input.path } = input;
  if (typeof path === 'string')
    return editing([{ file: typedPath(cwd, path), ...(tool === 'Delete' ? { removes: true } : changeIn(input)) }]);
  if (tool === 'apply_patch') return editing(patchEdits(String(command), cwd));

  const folder = folderOfCall(event, cwd);
  if (Array.isArray(command)) return shellEffects(command.map(String).map(shellWord).join(' '), folder);
  if (typeof command !== 'string') return [];
  if (tool !== 'PowerShell' && !inPowerShell) return shellEffects(command, folder);
  return shellEffects((await import('./powershell.ts')).asPosixScript(command), folder);
}

async function shellEffects(script: string, cwd: string): Promise<Effect[]> {
  return couldMatter(script) ? (await import('./shell.ts')).scriptEffects(script, cwd) : [];
}

function changeIn(input: JsonObject): Pick<FileEdit, 'rewrite'> {
  const content = input.content ?? input.contents ?? input.file_text;
  if (typeof content === 'string') return { rewrite: () => content };
  const edits = Array.isArray(input.edits) ? input.edits.filter(isObject) : [input];
  return {
    rewrite: replacing(edits.map((edit) => [edit.old_string ?? edit.old_str, edit.new_string ?? edit.new_str])),
  };
}

/** The reason why the first effect that is not allowed is denied. */
export async function guardEffects(effects: readonly Effect[]): Promise<string | undefined> {
  for (const effect of effects) {
    const denial = await guardEffect(effect);
    if (denial) return denial;
  }
  return undefined;
}

async function guardEffect(effect: Effect): Promise<string | undefined> {
  if ('denial' in effect) return effect.denial;
  if ('edit' in effect) return (await import('./files.ts')).guardEdit(effect.edit);
  const root = 'archive' in effect ? gatedRootAt(effect.archive) : undefined;
  return root && (await import('./project.ts')).guardArchive(root);
}
