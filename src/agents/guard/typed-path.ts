import { posix, win32 } from 'node:path';

/** The absolute path for paths as an agent types them, each from the one before. Git Bash writes `C:` as `/c`. */
export function typedPath(cwd: string, typed: string | readonly string[], platform = process.platform): string {
  const paths = [cwd, typed].flat();
  if (platform !== 'win32') return posix.resolve(...paths);
  return win32.resolve(...paths.map((path) => path.replace(/^\/([a-z])(?:\/|$)/i, '$1:/')));
}
