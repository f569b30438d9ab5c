import { posix } from 'node:path';

const MAY_BE_EMPTY =
  'css scss sass less styl pcss svelte astro mdx png jpg jpeg gif webp avif ico bmp woff woff2 ttf otf eot mp3 mp4 ogg wav webm';

/** The least that loads, for each kind of file that code imports but that has no names to stand in for. */
const EMPTY_FILES = new Map<string, string>([
  ...MAY_BE_EMPTY.split(' ').map((extension): [string, string] => [extension, '']),
  ['json', '{}\n'],
  ['svg', '<svg xmlns="http://www.w3.org/2000/svg"/>\n'],
  ['vue', '<template><slot /></template>\n'],
]);

const extensionOf = (path: string): string => posix.extname(path).slice(1).toLowerCase();

export const isAsset = (path: string): boolean => EMPTY_FILES.has(extensionOf(path));

/** What a new style sheet, data file, component or picture holds in the before-run. */
export function emptyAsset(path: string, text: string): string {
  const extension = extensionOf(path);
  return extension === 'json' && text.trimStart().startsWith('[') ? '[]\n' : (EMPTY_FILES.get(extension) ?? '');
}
