import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** Holds jest, ts-jest, Playwright, Yarn, pnpm and turbo. Link it into a project as its node_modules. */
export const TOOL_MODULES = join(import.meta.dirname, 'node_modules');

/** Throws if the program is not on PATH. */
export function pathOf(program) {
  return execFileSync('/bin/sh', ['-c', 'command -v "$1"', 'sh', program], { encoding: 'utf8' }).trim();
}

/** For Playwright's `launchOptions`, as its own download of a browser is not used. */
export function chromiumOptions() {
  const executablePath = process.env.CHROME_BIN ?? pathOf('chromium');
  return { executablePath, args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'] };
}
