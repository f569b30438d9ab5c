// The commands of one `withRunner` that really run, with the site and the app that they share.
import type { Repository } from '../git/repository.ts';
import { unique } from '../support/collections.ts';
import type { Failure, Outcome } from '../support/outcome.ts';
import { clip } from '../support/text.ts';
import type { StartedApp } from './app.ts';
import { type Guard, startGuard } from './guard.ts';
import { stampOf } from './installs.ts';
import type { Memory, Reliance } from './memory.ts';
import { Output } from './output.ts';
import { runProcess } from './process.ts';
import type { App, Command, RunTarget } from './request.ts';
import type { Left, Site } from './site.ts';
import { withTicker } from './ticker.ts';
import { openSite, usualReliance } from './workplace.ts';

/** A command that was answered from memory. A later one may need what it left. */
export interface Earlier {
  command: Command;
  left: Left;
  failed: boolean;
}

interface OpenSite {
  site: Site;
  reliance: Reliance;
  apps: Map<string, { app: StartedApp; output: Output; failure?: Failure }>;
}

export class Session {
  readonly #repo: Repository;
  readonly #target: RunTarget;
  readonly #memory: Memory;
  readonly #guard: Guard;
  #open: OpenSite | undefined;

  static async start(repo: Repository, target: RunTarget, memory: Memory): Promise<Session> {
    return new Session(repo, target, memory, await startGuard());
  }

  private constructor(repo: Repository, target: RunTarget, memory: Memory, guard: Guard) {
    this.#repo = repo;
    this.#target = target;
    this.#memory = memory;
    this.#guard = guard;
  }

  /** Those of the `skipped` commands whose output is no longer there run again first. */
  async run(command: Command, skipped: readonly Earlier[]): Promise<Outcome> {
    const owed = skipped.filter(({ left }) => left === 'unknown' || Object.keys(left).length > 0);
    const wanted = owed.map(({ left }) => left);
    const { site } = await this.#enter(wanted);
    for (const earlier of site.holds(wanted) ? [] : owed) {
      const outcome = await this.#runOnce(earlier.command);
      if (outcome.status !== 'failed' || earlier.failed) continue;
      const problem = `was not run, as an earlier command (${clip(earlier.command.run, 120)}) ${outcome.problem}`;
      return { ...outcome, problem, seen: undefined, builds: false };
    }
    return this.#runOnce(command);
  }

  async end(): Promise<void> {
    try {
      await this.#leave();
    } finally {
      this.#guard.end();
    }
  }

  async #enter(wanted: readonly Left[] = []): Promise<OpenSite> {
    if (this.#open?.site.isSpoiled) await this.#leave();
    if (this.#open) return this.#open;
    const site = await openSite(this.#repo, this.#target, wanted, this.#guard.signal);
    const paths = unique([...usualReliance(this.#repo.root), ...site.reliesOn]);
    this.#open = { site, reliance: { paths, stamp: stampOf(paths) }, apps: new Map() };
    return this.#open;
  }

  async #leave(): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    for (const { app, output } of open?.apps.values() ?? []) {
      await app.stop();
      output.close(false);
    }
    open?.site.close();
  }

  async #runOnce(command: Command): Promise<Outcome> {
    const { name, run, timeoutSeconds, observer } = command;
    const open = await this.#enter();
    const { site, reliance } = open;
    const isolated = this.#target.isolated === true;
    const served = command.app && (await this.#serve(open, command.app));
    if (served?.failure) {
      await site.settle();
      const result = { outcome: served.failure, isolated, left: {}, reliance };
      this.#memory.record(command, command.remembersFailure ? result : undefined);
      return served.failure;
    }

    const env = { ...site.env, ...served?.app.variables };
    const watch = await observer?.start(site.cwd, env);
    const output = this.#outputOf(name, run);
    const launch = { run, cwd: site.cwd, env: watch?.env ?? env, onOutput: (chunk: Buffer) => output.add(chunk) };
    const ending = withTicker(`${name}: ${run}`, () => runProcess(launch, timeoutSeconds, this.#guard));
    // The observer gets to clean up after an interruption too.
    await ending.catch(() => {});
    const seen = await watch?.finish();
    const mishap = await ending;
    const log = output.close(mishap !== undefined);
    const effects = await site.settle();
    // What an app writes while it serves cannot be told from what the command wrote, and differs from run to run.
    const { changed, builds, left } = served ? { ...effects, builds: false, left: {} } : effects;

    const outcome: Outcome = mishap
      ? { ...(await this.#failure(site, run, mishap.problem, output, log)), timedOut: mishap.timedOut, builds, seen }
      : { status: 'green', changed, builds, seen };
    const isWorthKeeping = changed.length === 0 && (!mishap || (mishap.isAnswer && command.remembersFailure));
    this.#memory.record(command, isWorthKeeping ? { outcome, isolated, left, reliance } : undefined);
    return outcome;
  }

  /** An app that never came up is not tried again. One that a command brought down is, so that the next has its chance. */
  async #serve({ site, apps }: OpenSite, request: App): Promise<{ app: StartedApp; failure?: Failure }> {
    const known = apps.get(request.run);
    if (known && (known.failure || !known.app.hasEnded())) return known;
    await known?.app.stop();
    known?.output.close(false);

    const { startApp } = await import('./app.ts');
    const output = this.#outputOf('app', request.run);
    const app = await withTicker(`app: ${request.run}`, () => startApp(request, site, output, this.#guard));
    const problem = `was not run, as the app (${clip(request.run, 120)}) ${app.problem}`;
    const failure =
      app.problem === undefined
        ? undefined
        : { ...(await this.#failure(site, request.run, problem, output, output.close(true))), appFailed: true };
    apps.set(request.run, { app, output, failure });
    return { app, failure };
  }

  /** A before-run has a log of its own, so that it cannot replace that of a real failure. */
  #outputOf(name: string, run: string): Output {
    return new Output(this.#repo.gitDir, this.#target.before ? `before ${name}` : name, run);
  }

  async #failure(site: Site, run: string, problem: string, output: Output, log: string | undefined): Promise<Failure> {
    const { findClues } = await import('./clues.ts');
    // A before-run is meant to fail, and needs no explaining.
    const clues = this.#target.before ? undefined : await findClues(this.#repo, site, `${run}\n${output.tail()}`);
    const { forcedBy } = site;
    return { status: 'failed', problem, timedOut: false, output: output.ending(), log, forcedBy, clues, builds: false };
  }
}
