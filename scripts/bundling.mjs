// How Rolldown is called for every bundle.
import { join } from 'node:path';
import { build } from 'rolldown';

export const root = join(import.meta.dirname, '..');

/** Returns the files of the bundle. They are written to `dir` if there is one. */
export async function bundle(input, { dir, ...output } = {}) {
  const built = await build({
    cwd: root,
    input,
    platform: 'node',
    // The start of the CLI loads the rest only after it has set Node up.
    external: ['husky', './main.cjs'],
    preserveEntrySignatures: 'allow-extension',
    // jsonc-parser's `main` is a UMD build that cannot be bundled.
    resolve: { mainFields: ['module', 'main'] },
    transform: { target: 'node20' },
    // A module that one command imports late may be among another's first.
    checks: { ineffectiveDynamicImport: false },
    write: dir !== undefined,
    output: {
      dir,
      // Node starts CommonJS sooner than ES modules.
      format: 'cjs',
      dynamicImportInCjs: false,
      exports: 'named',
      strict: true,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
      codeSplitting: false,
      // Names and lines are kept where there is no source map, so that stack traces can be read.
      minify: { compress: true, mangle: false, codegen: { removeWhitespace: false } },
      comments: false,
      // Node reads a file sooner if it has no other characters.
      charset: 'ascii',
      ...output,
    },
  });
  return built.output.filter(({ type }) => type === 'chunk');
}
