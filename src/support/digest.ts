import { createHash } from 'node:crypto';

/** A name for any text that is safe in a path. */
export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}
