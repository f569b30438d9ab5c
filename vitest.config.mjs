import { defineConfig } from 'vitest/config';

// Tests make real commits and start real processes, so the limits are generous.
export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // These need more than Node and git, and have a config of their own.
    exclude: ['test/toolchains/**'],
    // By default one core is left idle, which on a small machine is half of them.
    maxWorkers: '100%',
    globalSetup: 'test/support/setup.ts',
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
