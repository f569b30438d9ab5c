// The package managers' settings that decide how a script runs, or whether it does.
import { unique } from '../../../support/collections.ts';
import { lines } from '../../../support/text.ts';
import { type Fact, harmfulValues } from '../fact.ts';
import type { Packages } from './packages.ts';
import { isRealShell } from './task.ts';

export interface ScriptSettings {
  facts: Fact[];
  /** npm then skips pre and post scripts. */
  skipsLifecycle: boolean;
}

const isOff = (value: string): boolean => value === 'false';

/** Each setting, with a test for the values that do no harm. */
const GUARDED: Record<string, (value: string) => boolean> = {
  'script-shell': isRealShell,
  // A memory limit is harmless. Loading code into every Node process, or choosing its tests, is not.
  'node-options': (value) => !/(?:^|\s)(?:-r\b|--(?:require|import|(?:experimental-)?loader|test-))/.test(value),
  // With these a missing script, a failed one, or one that never starts can end in exit code 0.
  'if-present': isOff,
  bail: (value) => !isOff(value),
  usage: isOff,
  // These send a command to another package, or read more settings from another file.
  workspace: () => false,
  workspaces: isOff,
  recursive: isOff,
  dir: () => false,
  filter: () => false,
  userconfig: () => false,
  globalconfig: () => false,
};

/** pnpm writes `scriptShell` for npm's `script-shell`. */
const spelling = (key: string): string => key.toLowerCase().replace(/[^a-z]/g, '');

/** For the scripts of the package in `folder`: its own settings and the root's. */
export async function scriptSettings(packages: Packages, folder: string): Promise<ScriptSettings> {
  const files = new Map<string, [string, string][]>();
  for (const place of unique(['', folder])) {
    for (const file of [`${place}.npmrc`, `${place}.yarnrc`]) files.set(file, rcEntries(await packages.text(file)));
    const entries = Object.entries((await packages.pnpmSettings(place)) ?? {});
    files.set(
      `${place}pnpm-workspace.yaml`,
      entries.map(([key, value]) => [key, String(value)]),
    );
  }
  const valuesOf = (entries: [string, string][], name: string): string[] =>
    entries.filter(([key]) => spelling(key) === spelling(name)).map(([, value]) => value);
  const facts = [...files].flatMap(([file, entries]) =>
    Object.entries(GUARDED).map(([name, isHarmless]) =>
      harmfulValues(
        file,
        `the setting "${name}"`,
        valuesOf(entries, name).filter((value) => value !== '' && !isHarmless(value)),
      ),
    ),
  );
  const all = [...files.values()].flat();
  const skipsLifecycle =
    !valuesOf(all, 'ignore-scripts').every(isOff) || valuesOf(all, 'enable-pre-post-scripts').some(isOff);
  return { facts, skipsLifecycle };
}

/** `key = value` in .npmrc, and `key "value"` in .yarnrc. A key alone is true. */
function rcEntries(text = ''): [string, string][] {
  return lines(text).flatMap((line): [string, string][] => {
    const [, key, value] = /^([^\s=;#]+)[\s=]*([^;#]*)/.exec(line.trim()) ?? [];
    return key ? [[key, value?.trim().replace(/^(["'])(.*)\1$/, '$2') || (line.includes('=') ? '' : 'true')]] : [];
  });
}
