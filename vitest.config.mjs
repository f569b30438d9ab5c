import { defineConfig } from 'vitest/config';

// Tests make real commits and start real processes, so the limits are generous.
export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/setup.ts',
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
