// Starts the project's app on a free port for the commands that need it, and stops it.
import { once } from 'node:events';
import { get } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Guard } from './guard.ts';
import { type Lock, tryLock } from './lock.ts';
import type { Output } from './output.ts';
import { type Launch, startProcess } from './process.ts';
import type { App } from './request.ts';

export interface StartedApp {
  /** For the commands that use it. */
  variables: { PORT: string; BASE_URL: string };
  /** Why it did not come up, worded to follow "the app". It has then been stopped. */
  problem: string | undefined;
  hasEnded(): boolean;
  stop(): Promise<void>;
}

const DEFAULT_SECONDS = 120;
const POLL_MS = 100;

export async function startApp(
  app: App,
  { cwd, env }: Pick<Launch, 'cwd' | 'env'>,
  output: Output,
  guard: Guard,
): Promise<StartedApp> {
  const { port, lock } = await reservePort();
  const variables = { PORT: String(port), BASE_URL: `http://localhost:${port}` };
  const launch = { run: app.run, cwd, env: { ...env, ...variables }, onOutput: (chunk: Buffer) => output.add(chunk) };
  const running = startProcess(launch, guard);
  const ending = new AbortController();
  void running.ended.then((mishap) => ending.abort(mishap?.problem ?? 'ended before it answered'));
  let stopping: Promise<void> | undefined;
  const stop = (): Promise<void> => {
    stopping ??= running.stop().then(lock.release);
    return stopping;
  };

  const problem = await waitUntilReady(app, variables.BASE_URL, ending.signal);
  if (problem !== undefined) await stop();
  guard.signal.throwIfAborted();
  return { variables, problem, hasEnded: () => ending.signal.aborted, stop };
}

/** The system may offer the same port to another gate until the app has taken it, so gates also lock their ports. */
async function reservePort(): Promise<{ port: number; lock: Lock }> {
  for (;;) {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    await once(server.close(), 'close');
    const lock = tryLock(`port-${port}`);
    if (lock) return { port, lock };
  }
}

async function waitUntilReady(app: App, base: string, ended: AbortSignal): Promise<string | undefined> {
  const seconds = app.timeoutSeconds ?? DEFAULT_SECONDS;
  const url = `${base}/${(app.ready ?? '').replace(/^\//, '')}`;
  const deadline = performance.now() + seconds * 1000;
  let lastStatus: number | undefined;
  while (!ended.aborted && performance.now() < deadline) {
    const status = await statusOf(url, deadline - performance.now(), ended);
    // With no path to ask for, any answer shows that the app is up: an API often has nothing at its root.
    if (status !== undefined && (status < 400 || app.ready === undefined)) return undefined;
    lastStatus = status ?? lastStatus;
    await sleep(POLL_MS);
  }
  if (ended.aborted) return ended.reason;
  return `${lastStatus ? `still answered ${lastStatus}` : 'gave no answer'} at ${url} after ${seconds} s`;
}

function statusOf(url: string, timeout: number, signal: AbortSignal): Promise<number | undefined> {
  return new Promise((resolve) => {
    // Without an agent, no proxy setting applies and no connection is kept open.
    const request = get(url, { agent: false, signal, timeout: Math.max(timeout, 1) }, (response) => {
      resolve(response.statusCode);
      response.destroy();
    });
    request.on('timeout', () => request.destroy()).on('error', () => resolve(undefined));
  });
}
