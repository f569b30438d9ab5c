import { Recent } from '../support/collections.ts';
import type { Content } from '../support/content.ts';
import { folderOf, nameOf } from '../support/paths.ts';
import { decode } from '../support/text.ts';
import type { ObjectStore } from './objects.ts';

export interface TreeEntry {
  /** A symbolic link is no file: what it points to is not committed with it. */
  kind: 'file' | 'folder' | 'other';
  oid: string;
}

type Listing = ReadonlyMap<string, TreeEntry>;

const LARGEST_KEPT_FILE = 256 * 1024;

const FORMATS = {
  sha1: { oidBytes: 20, emptyTree: '4b825dc642cb6eb9a060e54bf8d69288fbee4904' },
  sha256: { oidBytes: 32, emptyTree: '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321' },
};

/** Entries are `<mode> <name>\0<oid as bytes>`. */
export function parseTree(bytes: Buffer, oidBytes: number): Listing {
  const entries = new Map<string, TreeEntry>();
  for (let start = 0, end = bytes.indexOf(0); end !== -1; end = bytes.indexOf(0, start)) {
    const label = bytes.toString('utf8', start, end);
    const kind = label.startsWith('100') ? 'file' : /^0?40000 /.test(label) ? 'folder' : 'other';
    start = end + 1 + oidBytes;
    entries.set(label.slice(label.indexOf(' ') + 1), { kind, oid: bytes.toString('hex', end + 1, start) });
  }
  return entries;
}

/** Looks into trees without starting another process. */
export class Trees {
  readonly empty: string;
  readonly #objects: ObjectStore;
  readonly #oidBytes: number;
  readonly #listings = new Recent<Promise<Listing>>(256);
  /** A replay asks for the same workflows and manifests in commit after commit. */
  readonly #contents = new Recent<Promise<Content>>(64);

  constructor(objects: ObjectStore, objectFormat: string) {
    const format = objectFormat === 'sha256' ? FORMATS.sha256 : FORMATS.sha1;
    this.empty = format.emptyTree;
    this.#objects = objects;
    this.#oidBytes = format.oidBytes;
  }

  /** `folder` is '' or ends in a slash. */
  async list(tree: string, folder = ''): Promise<Listing> {
    if (folder === '') {
      return this.#listings.get(tree, async () => {
        const { bytes } = await this.#objects.read(tree, Infinity);
        return parseTree(bytes as Buffer, this.#oidBytes);
      });
    }
    const entry = await this.#entry(tree, folder.slice(0, -1));
    return entry?.kind === 'folder' ? this.list(entry.oid) : new Map();
  }

  /** The paths of the files directly in a folder. */
  async files(tree: string, folder: string): Promise<string[]> {
    const listing = await this.list(tree, folder);
    return [...listing].filter(([, entry]) => entry.kind === 'file').map(([name]) => folder + name);
  }

  async oidOf(tree: string, path: string): Promise<string | undefined> {
    const entry = await this.#entry(tree, path);
    return entry?.kind === 'file' ? entry.oid : undefined;
  }

  async content(tree: string, path: string): Promise<Content | undefined> {
    const oid = await this.oidOf(tree, path);
    if (!oid) return undefined;
    const small = await this.#contents.get(oid, () => this.#objects.read(oid, LARGEST_KEPT_FILE));
    return small.bytes ? small : this.#objects.read(oid);
  }

  async text(tree: string, path: string): Promise<string | undefined> {
    const bytes = (await this.content(tree, path))?.bytes;
    return bytes && decode(bytes);
  }

  async #entry(tree: string, path: string): Promise<TreeEntry | undefined> {
    return (await this.list(tree, folderOf(path))).get(nameOf(path));
  }
}
