// Codex's sandbox keeps the git folder read-only unless Codex is started with --add-dir. Hooks run outside the sandbox,
// and no event says what it allows, so that is read from the transcript.
import { existsSync, readFileSync } from 'node:fs';
import { isObject, type JsonObject, objectIn, stringsIn } from '../support/json.ts';
import { pathInside } from '../support/paths.ts';
import { realPath } from './guard/places.ts';
import type { WorkTree } from './work-trees.ts';

/** Undefined if the transcript does not show it. */
export function sandboxAllowsCommits({ transcript_path: file }: JsonObject, tree: WorkTree): boolean | undefined {
  if (typeof file !== 'string' || !existsSync(file)) return undefined;
  const transcript = readFileSync(file);
  const found = transcript.lastIndexOf('"type":"turn_context"');
  if (found === -1) return undefined;
  const end = transcript.indexOf('\n', found);
  const line = transcript.toString('utf8', transcript.lastIndexOf('\n', found) + 1, end === -1 ? undefined : end);
  const turn = objectIn(line)?.payload;
  const policy = isObject(turn) ? turn.sandbox_policy : undefined;
  if (!isObject(policy)) return undefined;
  if (policy.type !== 'workspace-write') return policy.type !== 'read-only';
  // Inside a writable folder, Codex keeps `.git` read-only, and a linked work tree's own git folder, unless it is named.
  const roots = stringsIn(policy.writable_roots).map(realPath);
  const opensCommonDir = (root: string): boolean =>
    pathInside(root, realPath(tree.commonDir))?.startsWith('.git') === false;
  return roots.some(opensCommonDir) && (tree.gitDir === tree.commonDir || roots.includes(realPath(tree.gitDir)));
}
