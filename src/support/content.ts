// A file's bytes, and what can be wrong with them.
import type { JsonPath } from './json.ts';

/** A file's content. Past the size limit the bytes are not read. */
export interface Content {
  size: number;
  bytes: Buffer | undefined;
}

/** Why a file cannot be read, worded to follow its name. */
export interface Unreadable {
  cause: string;
  line?: number;
  /** The file is past one of the limits, so making it smaller is the fix. */
  overLimit?: true;
  /** The file is in a format that the gate does not read, so there is nothing to repair. */
  unsupported?: true;
}

export interface DuplicateKey {
  at: JsonPath;
  line: number;
}

export function contentOf(bytes: Buffer): Content {
  return { size: bytes.length, bytes };
}
