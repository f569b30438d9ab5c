// Reads the project's own files for the rules that look into them.
import { GitFailure } from '../../git/process.ts';
import type { Repository } from '../../git/repository.ts';
import { decode } from '../../support/text.ts';

const LARGEST_SCANNED_FILE = 2 * 1024 * 1024;

/** git fails where a partial clone cannot fetch a file, which is one more way to lack it. */
function asMissing(error: unknown): undefined {
  if (!(error instanceof GitFailure)) throw error;
}

export class FileScanner {
  /** The paths of the files that the clone lacks. */
  readonly missing = new Set<string>();
  readonly #repo: Repository;
  readonly #mayLackFiles: boolean;

  /** With `mayLackFiles`, a missing file is noted. Without it, it is an error. */
  constructor(repo: Repository, mayLackFiles: boolean) {
    this.#repo = repo;
    this.#mayLackFiles = mayLackFiles;
  }

  /** Empty for a binary or very large file, and undefined for one that the clone lacks. */
  async bytes(path: string, oid: string): Promise<Buffer | undefined> {
    const { objects } = this.#repo;
    const object = this.#mayLackFiles
      ? await objects.readIfThere(oid, LARGEST_SCANNED_FILE).catch(asMissing)
      : await objects.read(oid, LARGEST_SCANNED_FILE);
    if (object) return !object.bytes || object.bytes.includes(0) ? Buffer.alloc(0) : object.bytes;
    this.missing.add(path);
    return undefined;
  }

  async text(path: string, oid: string): Promise<string | undefined> {
    const bytes = await this.bytes(path, oid);
    return bytes && decode(bytes);
  }
}
