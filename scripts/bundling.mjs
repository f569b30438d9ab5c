// How esbuild is called for every bundle.
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');

export const BUNDLING = {
  absWorkingDir: root,
  bundle: true,
  metafile: true,
  platform: 'node',
  target: 'node20',
  define: { 'import.meta.dirname': '__dirname', 'import.meta.url': '__filename' },
  // jsonc-parser's `main` is a UMD build that cannot be bundled.
  mainFields: ['module', 'main'],
  external: ['husky'],
  logLevel: 'error',
};

export const OUTPUT = {
  // Node starts CommonJS sooner than ES modules.
  format: 'cjs',
  supported: { 'dynamic-import': false },
  // Names are kept where there is no source map, so that stack traces can be read.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
};
