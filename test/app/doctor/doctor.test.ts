import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tinyModel } from "../../index/search/semantic/tiny-model.js";
import { runCli } from "../../support/cli.js";
import { jsonl, scratchFolder, workspaceWith, writeFiles } from "../../support/files.js";

const NODES = jsonl([{ id: "N-1", label: "Note", title: "Refund", text: "A refund." }]);
const doctor = (cwd, flags = [], env = {}) => runCli(["doctor", ...flags], { cwd, env });
const health = async (cwd, flags = [], env = {}) => (await doctor(cwd, ["--json", ...flags], env)).json();
const issue = (message, remedy) => ({ message: expect.stringMatching(message), remedy: expect.stringMatching(remedy) });

test("a sound substrate has its facts, and no issue", async () => {
  const workspace = workspaceWith({ "nodes.jsonl": NODES });
  expect(await health(workspace)).toMatchObject({
    version: expect.stringMatching(/^\d+\.\d+\.\d+/),
    tool_schema_digest: expect.stringMatching(/^[0-9a-f]{16}$/),
    repos: ["shop"],
    substrates: [
      { repo: "shop", labels: { Note: 1 }, embeddings: { model: null }, freshness: { decision: "unknown" } },
    ],
    claude: { credentials: false, setup: "absent" },
    issues: [],
  });
  expect(await doctor(workspace)).toMatchObject({ status: 0, stdout: expect.stringContaining("Nothing is wrong") });
});

test("--problems, which the warning names, lists damage and unresolved references by file and line", async () => {
  const edges = jsonl([{ src: "N-1", dst: "N-404", type: "depends_on" }]);
  const workspace = workspaceWith({ "nodes.jsonl": `${NODES}{broken\n`, "edges.jsonl": `\n\n${edges}` });
  expect((await runCli(["search", "refund"], { cwd: workspace })).stderr).toContain("doctor --problems");
  expect((await doctor(workspace)).stdout).not.toContain("nodes.jsonl:2");
  const { status, stdout } = await doctor(workspace, ["--problems"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^lineage\/shop\/nodes\.jsonl:2: .*not valid JSON/m);
  expect(stdout).toMatch(/^lineage\/shop\/edges\.jsonl:3: .*"N-404"/m);
});

test("with no substrate it still reports, and says how to get one", async () => {
  const folder = scratchFolder();
  expect((await doctor(folder)).status).toBe(1);
  expect(await health(folder)).toMatchObject({
    workspace: null,
    substrates: [],
    claude: { setup: "absent" },
    issues: [{ severity: "error", ...issue(/No lineage/, /extract/) }],
  });
});

test("with no default repo it examines each, and one that cannot open costs only itself", async () => {
  const workspace = workspaceWith({ "nodes.jsonl": NODES });
  writeFiles(workspace, { "lineage/newer/retriever.yaml": "version: 99\n" });
  expect(await health(workspace)).toMatchObject({
    substrates: [{ repo: "shop" }],
    issues: [{ severity: "error", repo: "newer", ...issue(/version 99/, /Update/) }],
  });
  expect((await doctor(workspace)).stdout).toContain("error: newer: ");
  expect(await doctor(workspace, ["--repo", "shpo"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"shop"'),
  });
});

test("decisions that cannot be read do not hide the rest", async () => {
  const workspace = workspaceWith({
    "nodes.jsonl": NODES,
    "retrieval-feedback/decisions.jsonl": '{"format_version": 2}',
  });
  expect(await health(workspace)).toMatchObject({
    substrates: [{ nodes: 1 }],
    issues: [{ severity: "warning", ...issue(/decisions\.jsonl:1/, /Update/) }],
  });
});

test("says that credentials are there, and never what they are", async () => {
  const workspace = workspaceWith({ "nodes.jsonl": NODES });
  const env = { ANTHROPIC_API_KEY: "dummy-not-to-be-shown" };
  const outputs = [await doctor(workspace, ["--json"], env), await doctor(workspace, ["--problems"], env)];
  expect(outputs[0].json().claude.credentials).toBe(true);
  expect(JSON.stringify(outputs)).not.toContain("not-to-be-shown");
  const { issues } = await health(workspace, [], { GRAPH_RETRIEVER_PLANNER: "claude" });
  expect(issues).toMatchObject([{ severity: "error", ...issue(/no credentials/, /ANTHROPIC_API_KEY/) }]);
});

test("follows the Claude Code set-up from current to incomplete", async () => {
  const workspace = workspaceWith({ "nodes.jsonl": NODES });
  await runCli(["setup", "claude"], { cwd: workspace });
  expect(await health(workspace)).toMatchObject({ claude: { setup: "current" }, issues: [] });
  rmSync(join(workspace, ".mcp.json"));
  expect(await health(workspace)).toMatchObject({
    claude: { setup: "incomplete" },
    issues: [issue(/\.mcp\.json/, /setup claude/)],
  });
  await runCli(["setup", "claude"], { cwd: workspace });
  rmSync(join(workspace, ".claude"), { recursive: true });
  expect(await health(workspace)).toMatchObject({ claude: { setup: "server-only" }, issues: [] });
});

test("an extracted substrate has its skips, and is behind once the source changes", async () => {
  const project = writeFiles(scratchFolder(), { "app.py": "def pay():\n    pass\n", "logo.bin": Buffer.alloc(64) });
  await runCli(["extract", ".", "--workspace", "."], { cwd: project });
  expect(await health(project)).toMatchObject({
    substrates: [{ skipped: { binary: 1 }, freshness: { decision: "use" } }],
    issues: [],
  });
  writeFiles(project, { "app.py": "def refund():\n    pass\n" });
  expect((await health(project)).issues).toContainEqual(expect.objectContaining(issue(/behind.*app\.py/, /extract/)));
});

test("finds pending embeddings, a model that is gone, and a cache that cannot be written", async () => {
  const workspace = workspaceWith({ "nodes.jsonl": NODES });
  const model = tinyModel();
  await runCli(["build", "--embedding-model", model], { cwd: workspace });
  writeFiles(workspace, { "lineage/shop/nodes.jsonl": NODES + jsonl([{ id: "N-2", text: "A parcel." }]), blocked: "" });
  expect((await health(workspace)).issues).toMatchObject([issue(/1 of 2 texts/, /build --embeddings/)]);
  rmSync(model, { recursive: true });
  expect((await health(workspace)).issues).toMatchObject([issue(/missing or damaged/, /build --embeddings/)]);
  const { issues } = await health(workspace, [], { GRAPH_RETRIEVER_CACHE: join(workspace, "blocked") });
  expect(issues).toMatchObject([issue(/cannot write/, /GRAPH_RETRIEVER_CACHE/)]);
});
