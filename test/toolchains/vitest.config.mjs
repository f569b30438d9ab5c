import { delimiter, join } from 'node:path';
import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.mjs';

const here = import.meta.dirname;
// .ci/install-tools puts there what the machine does not have.
const PATH = [join(here, '.tools', 'bin'), process.env.PATH].join(delimiter);

// These tests need more than Node and git. They fail if a tool is missing: run .ci/install-tools first.
export default defineConfig({
  root: join(here, '..', '..'),
  test: {
    ...base.test,
    include: ['test/toolchains/**/*.test.ts'],
    exclude: ['**/node_modules', '**/.tools'],
    // Package managers link to their stores, which needs the disk that those are on.
    globalSetup: 'test/support/setup.ts',
    env: { PATH },
  },
});
