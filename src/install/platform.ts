// How paths and scripts must be spelled for git's shell. Each function takes the platform, so that it can be tested anywhere.

type Platform = NodeJS.Platform;

export function withSlashes(path: string, platform: Platform = process.platform): string {
  return platform === 'win32' ? path.replaceAll('\\', '/') : path;
}

/** Git Bash divides PATH at colons, so there a drive is written /c and not C:. */
export function folderOnShellPath(folder: string, platform: Platform = process.platform): string {
  if (platform !== 'win32') return folder;
  return withSlashes(folder, platform).replace(/^([a-z]):/i, (_all, drive: string) => `/${drive.toLowerCase()}`);
}

/**
 * The pre-commit framework starts a hook by reading its first line, and on Windows finds no /bin/sh.
 * Elsewhere the direct path saves a process in every hook.
 */
export function shebang(platform: Platform = process.platform): string {
  return platform === 'win32' ? '#!/usr/bin/env sh\n' : '#!/bin/sh\n';
}

/** The text as the value of a shell variable, with nothing in it expanded. */
export function shellLiteral(text: string): string {
  return /^[\w./-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
