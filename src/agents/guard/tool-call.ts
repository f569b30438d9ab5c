// Reads a tool call of any of the agents, and says why it is denied, if it is. Starts no process.
import { resolve } from 'node:path';
import { isObject, type JsonObject } from '../../support/json.ts';
import { shellWord } from '../../support/text.ts';
import { type FileEdit, patchEdits, replacing } from './edits.ts';
import { guardEdits } from './files.ts';
import { couldMatter } from './programs.ts';

export async function guardToolCall(event: JsonObject, cwd: string): Promise<string | undefined> {
  const denial = await denialFor(String(event.tool_name), isObject(event.tool_input) ? event.tool_input : event, cwd);
  return denial && `harness-gate: ${denial}`;
}

async function denialFor(tool: string, input: JsonObject, cwd: string): Promise<string | undefined> {
  const { command, file_path: path = input.path, dir_path: folder = input.workdir } = input;
  if (typeof path === 'string') {
    return guardEdits([{ file: resolve(cwd, path), ...(tool === 'Delete' ? { removes: true } : changeIn(input)) }]);
  }
  if (tool === 'apply_patch') return guardEdits(patchEdits(String(command), cwd));
  const script = Array.isArray(command) ? command.map(String).map(shellWord).join(' ') : command;
  if (typeof script !== 'string' || !couldMatter(script)) return undefined;
  return (await import('./shell.ts')).guardScript(script, typeof folder === 'string' ? resolve(cwd, folder) : cwd);
}

function changeIn(input: JsonObject): Pick<FileEdit, 'rewrite'> {
  const content = input.content ?? input.contents;
  if (typeof content === 'string') return { rewrite: () => content };
  const edits = Array.isArray(input.edits) ? input.edits.filter(isObject) : [input];
  return { rewrite: replacing(edits.map((edit) => [edit.old_string, edit.new_string])) };
}
