import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    setupFiles: 'test/support/isolate.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxConcurrency: 3,
    maxWorkers: 2,
  },
});
