import { defineConfig } from "vitest/config";
import { COMPILED_SOURCE } from "./test/support/build.js";

const resolve = { alias: [{ find: /^(?:\.\.\/)+src\//, replacement: `${COMPILED_SOURCE}/` }] };
const shared = {
  setupFiles: "test/support/isolate.ts",
  testTimeout: 60_000,
  hookTimeout: 60_000,
  server: { deps: { external: [/\/\.test-build\//] } },
};

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    // The default leaves one core idle, which on a small machine is half of them.
    maxWorkers: "100%",
    projects: [
      {
        resolve,
        test: {
          ...shared,
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/system/**"],
          // Each worker imports the source and compiles the grammars once, and not once for every file.
          isolate: false,
          restoreMocks: true,
          unstubEnvs: true,
          // Every process that a test starts would spend half of its start-up on reading these certificates.
          env: { NODE_EXTRA_CA_CERTS: "" },
          // Optimising a grammar takes longer than parsing all the fixtures.
          execArgv: ["--liftoff-only"],
        },
      },
      // These need Redis, a browser, a model download or a package install.
      {
        resolve,
        test: {
          ...shared,
          name: "system",
          include: ["test/system/**/*.test.ts"],
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
