import type { Content } from '../support/content.ts';

export interface GitObject extends Content {
  oid: string;
  type: string;
}

const NEWLINE = 0x0a;

/**
 * Takes the output of `git cat-file --batch` in chunks of any size.
 * `limit` gives the most bytes to keep of the next object; `emit` gets undefined for one that git does not have.
 */
export function batchParser(
  limit: () => number,
  emit: (object: GitObject | undefined) => void,
): (chunk: Buffer) => void {
  let header = '';
  let object: GitObject | undefined;
  let received = 0;
  return (chunk) => {
    let offset = 0;
    while (offset < chunk.length) {
      if (object) {
        // The content is followed by a newline, which `copy` has no room for.
        const end = Math.min(chunk.length, offset + object.size + 1 - received);
        if (object.bytes && received < object.size) chunk.copy(object.bytes, received, offset, end);
        received += end - offset;
        offset = end;
        if (received > object.size) {
          emit(object);
          object = undefined;
        }
        continue;
      }
      const end = chunk.indexOf(NEWLINE, offset);
      header += chunk.toString('latin1', offset, end === -1 ? chunk.length : end);
      if (end === -1) return;
      offset = end + 1;
      const [, oid, type, length] = /^([0-9a-f]+) ([a-z]+) (\d+)$/.exec(header) ?? [];
      header = '';
      received = 0;
      const size = Number(length);
      if (!oid || !type) emit(undefined);
      else if (size > limit()) object = { oid, type, size, bytes: undefined };
      else if (offset + size >= chunk.length) object = { oid, type, size, bytes: Buffer.allocUnsafe(size) };
      else {
        // All of it is in this chunk, so nothing has to be copied.
        emit({ oid, type, size, bytes: chunk.subarray(offset, offset + size) });
        offset += size + 1;
      }
    }
  };
}
