import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// Tests make real commits and start real processes, so the limits are generous.
export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // These need more than Node and git, and have a config of their own.
    exclude: ['test/toolchains/**'],
    // Some tests only wait, for a timeout or a retry, so there is one worker more than there are cores.
    maxWorkers: availableParallelism() + 1,
    // No test mocks a module, so a worker need not load the source again for each file.
    isolate: false,
    globalSetup: ['test/support/in-memory.ts', 'test/support/setup.ts'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
