import { defineConfig } from 'vitest/config'

const needsData = 'test/data/**/*.test.ts'
const needsPrograms = 'test/e2e/programs/**/*.test.ts'

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'core',
          include: ['test/**/*.test.ts'],
          exclude: [needsData, needsPrograms],
          testTimeout: 30_000,
        },
      },
      { test: { name: 'data', include: [needsData], testTimeout: 180_000 } },
      { test: { name: 'programs', include: [needsPrograms], testTimeout: 300_000, hookTimeout: 300_000 } },
    ],
  },
})
