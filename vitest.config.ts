import { defineConfig } from "vitest/config";

const shared = { setupFiles: "test/support/isolate.ts", testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    projects: [
      { test: { ...shared, name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/system/**"] } },
      // These need Redis, a browser, a model download or a package install.
      { test: { ...shared, name: "system", include: ["test/system/**/*.test.ts"], testTimeout: 600_000 } },
    ],
  },
});
