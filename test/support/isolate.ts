// No test, and no process that a test starts, sees the user's credentials, settings or cache.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, vi } from "vitest";

for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC|CLAUDE|GRAPH_RETRIEVER)_/.test(name)) delete process.env[name];
}
const scratch = mkdtempSync(join(tmpdir(), "graph-retriever-test-"));
process.env.TEST_SCRATCH = scratch;
process.env.GRAPH_RETRIEVER_CACHE = join(scratch, "cache");
// Vitest restores variables only before each test, so a file's last test would leave its own to the next file.
afterAll(() => void vi.unstubAllEnvs());
afterAll(() => rmSync(scratch, { recursive: true, force: true }));
