import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Socket } from 'node:net';
import { GateError } from '../support/errors.ts';
import { LIMITS } from '../support/limits.ts';
import { batchParser, type GitObject } from './batch-parser.ts';
import { GitFailure, type GitPlace, startGit } from './process.ts';

interface Request {
  name: string;
  limit: number;
  resolve(object: GitObject | undefined): void;
  reject(error: unknown): void;
}

/** Reads objects through one `git cat-file --batch`, with any number of requests in flight. */
export class ObjectStore {
  readonly #place: GitPlace;
  readonly #waiting: Request[] = [];
  readonly #early = new Map<string, Promise<GitObject | undefined>>();
  #git: ChildProcessWithoutNullStreams | undefined;
  #unsent = '';

  constructor(place: GitPlace) {
    this.#place = place;
    this.#git = this.#start();
    this.#holdProcess(false);
  }

  /** `name` is anything that git can resolve. Bytes past `limit` are dropped as they arrive. */
  find(name: string, limit: number = LIMITS.fileBytes): Promise<GitObject | undefined> {
    if (/[\n\r\0]/.test(name)) return Promise.resolve(undefined);
    this.#git ??= this.#start();
    if (this.#waiting.length === 0) this.#holdProcess(true);
    // Requests made in one turn go out in one write.
    if (this.#unsent === '') process.nextTick(() => this.#send());
    this.#unsent += `${name}\n`;
    return new Promise((resolve, reject) => this.#waiting.push({ name, limit, resolve, reject }));
  }

  async read(oid: string, limit: number = LIMITS.fileBytes): Promise<GitObject> {
    const object = await this.readIfThere(oid, limit);
    if (object) return object;
    throw new GateError(
      `This clone lacks the object ${oid.slice(0, 12)}.`,
      'fetch the history with: git fetch --unshallow',
    );
  }

  async readIfThere(oid: string, limit: number): Promise<GitObject | undefined> {
    const early = await this.#early.get(oid);
    if (!early || (!early.bytes && early.size <= limit)) return this.find(oid, limit);
    return early.size <= limit ? early : { ...early, bytes: undefined };
  }

  /** Asks for an object ahead of its `read`, and holds it until the returned function is called. */
  readAhead(oid: string, limit: number): () => void {
    const object = this.find(oid, limit);
    // A failure is reported by the `read` that needs the object.
    object.catch(() => {});
    this.#early.set(oid, object);
    return () => void (this.#early.get(oid) === object && this.#early.delete(oid));
  }

  close(): void {
    this.#git?.stdin.end();
    this.#git = undefined;
  }

  #send(): void {
    this.#git?.stdin.write(this.#unsent);
    this.#unsent = '';
  }

  /** While it owes no answer, the reader must not keep the gate from ending, whether or not it is closed. */
  #holdProcess(hold: boolean): void {
    const git = this.#git;
    for (const handle of git ? [git, git.stdout as Socket, git.stderr as Socket] : []) handle[hold ? 'ref' : 'unref']();
  }

  #start(): ChildProcessWithoutNullStreams {
    const { child, ended } = startGit(this.#place, ['cat-file', '--batch']);
    child.stdout.on(
      'data',
      batchParser(
        () => this.#waiting[0]?.limit ?? 0,
        (object) => {
          this.#waiting.shift()?.resolve(object);
          if (this.#waiting.length === 0) this.#holdProcess(false);
        },
      ),
    );
    ended.catch((error: unknown) => {
      this.#git = undefined;
      this.#unsent = '';
      // git ends at an object that it cannot fetch for a partial clone. The requests behind that one are made again.
      const failed = this.#waiting.splice(0, error instanceof GitFailure ? 1 : Infinity);
      for (const request of failed) request.reject(error);
      for (const { name, limit, resolve, reject } of this.#waiting.splice(0))
        this.find(name, limit).then(resolve, reject);
    });
    return child;
  }
}
