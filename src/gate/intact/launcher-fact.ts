// The launcher may change in one way only: to a later version of itself, exactly as the gate writes it.
import { digest } from '../../support/digest.ts';
import type { Fact } from './fact.ts';

/** A digest of each version of hooks/run, oldest first. A test fails until a new version is added. */
const VERSIONS = ['0d7d0f355cfb66605fe9069aa10e3941', 'efdb760ce96235db78a6a9ff28004dbe'];

/** The one line that init fills in. */
export const PACKAGE_LINE = /^package=.*$/m;

const withUnixLines = (text: string): string => text.replaceAll('\r\n', '\n');

/** How many versions this launcher is behind the gate's own. Undefined if the gate never wrote it. */
export function versionsBehind(text: string): number | undefined {
  const index = VERSIONS.indexOf(digest(withUnixLines(text).replace(PACKAGE_LINE, 'package=')));
  return index === -1 ? undefined : VERSIONS.length - 1 - index;
}

/** Every space counts, as one more or less can change what a shell script does. */
export function launcherFact(file: string, text: string): Fact {
  const value = withUnixLines(text);
  const allows = (other: string): boolean =>
    (versionsBehind(other) ?? Infinity) < (versionsBehind(value) ?? Infinity) &&
    PACKAGE_LINE.exec(other)?.[0] === (PACKAGE_LINE.exec(value)?.[0] ?? 'package=');
  return { file, name: file, value, allows };
}
