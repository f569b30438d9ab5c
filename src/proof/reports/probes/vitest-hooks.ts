// A module hook that hands vitest's main class to the probe. Not every version of vitest exports it.
export const HAND_OVER = 'harness-gate.vitest';

interface Loaded {
  source?: string | ArrayBuffer | NodeJS.TypedArray | null;
}

/** Undefined if this is not the module that declares the class. */
export function withHandOver<Result extends Loaded>(url: string, loaded: Result): Result | undefined {
  if (!loaded.source || !/\/vitest\/dist\/(?:.*\/cli-api[^/]*|(?:vendor[/-])?node[^/]*)\.js$/.test(url))
    return undefined;
  const source = typeof loaded.source === 'string' ? loaded.source : new TextDecoder().decode(loaded.source);
  if (!source.includes('\nclass Vitest {')) return undefined;
  return { ...loaded, source: `${source}\nglobalThis[Symbol.for('${HAND_OVER}')]?.(Vitest);` };
}

/** For versions of Node that run module hooks on a thread of their own. */
export async function load(
  url: string,
  context: object,
  next: (url: string, context: object) => Promise<Loaded>,
): Promise<Loaded> {
  const loaded = await next(url, context);
  return withHandOver(url, loaded) ?? loaded;
}
