// The notes that work trees leave for each other: claims, and the IDs that were handed out. Each is a git ref.

import { listRefs } from '../git/refs.ts';
import type { Repository } from '../git/repository.ts';
import { type JsonObject, objectIn } from '../support/json.ts';

export const NOTES = 'refs/harness-gate/';
/** This clone's copy of what the claims remote held when it was last asked. */
export const MIRROR = `${NOTES}remote/`;
export const MIRRORED_BRANCHES = `${MIRROR}heads/`;
export const KINDS = ['claims', 'ids'] as const;

export interface LedgerEntry {
  /** Such as "claims/f-1-0a1b2c". */
  name: string;
  oid: string;
  /** It is on the remote, not only in this clone. */
  isShared: boolean;
  /** When it was written, in milliseconds since 1970. */
  time: number;
  /** Anyone who can push may have written this, so each field is checked where it is used. */
  data: JsonObject;
}

/** Uses no network. Shared notes come first. */
export async function readNotes(repo: Repository, remote: string | undefined): Promise<LedgerEntry[]> {
  const folders = (remote ? [MIRROR, NOTES] : [NOTES]).flatMap((root) => KINDS.map((kind) => root + kind));
  return (await listRefs(repo, ['--sort=-refname', ...folders])).map(({ name, oid, time, subject }) => {
    const isShared = name.startsWith(MIRROR);
    return {
      name: name.slice((isShared ? MIRROR : NOTES).length),
      oid,
      isShared,
      time: time * 1000,
      data: objectIn(subject) ?? {},
    };
  });
}
