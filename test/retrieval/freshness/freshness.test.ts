import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { extract } from "../../../src/sources/code/extract.js";
import { commit, extractedWorkspace, git, open, repository } from "../../support/checkouts.js";
import { runCli } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/files.js";
import { graphWorkspace } from "../../support/ontology.js";

const FILES = { "till.ts": "export function countCoins() {\n  return 1;\n}\n", "door.ts": "export const door = 1;\n" };
const EDITED = { "till.ts": "export function countCoins() {\n  return 2;\n}\n" };
const freshnessIn = async (retriever) => (await retriever.retrieve("countCoins")).freshness;

async function withDigests() {
  const { workspace, commits } = await extractedWorkspace({ shop: FILES });
  return { workspace, root: join(workspace, "shop"), indexed: commits.shop, retriever: await open(workspace) };
}

const handKept = (revision, files) =>
  graphWorkspace([{ id: "shop ts till function:countCoins", descriptor: "countCoins", path: "till.ts:1" }], [], {
    "manifest.yaml": `last_scan_commit: "${revision}"\nlast_scan_date: 2001-01-01\n`,
    ...files,
  });

async function withCommitOnly() {
  const root = scratchFolder();
  const indexed = repository(root, FILES);
  const workspace = handKept(indexed);
  return { workspace, root, indexed, retriever: await open(workspace, { source: root }) };
}

describe.each([
  ["digests", withDigests],
  ["only a commit", withCommitOnly],
])("with %s", (_, setUp) => {
  test("use: neither age, a touched file nor a change under lineage/ is a warning", async () => {
    const { root, indexed, retriever } = await setUp();
    const current = commit(root, { "lineage/other/nodes.jsonl": "" });
    writeFiles(root, { "lineage/other/edges.jsonl": "" });
    utimesSync(join(root, "till.ts"), 1, 1);
    expect(await freshnessIn(retriever)).toMatchObject({
      decision: "use",
      indexed_revision: indexed,
      current_revision: current,
    });
  });

  test.each([
    ["is edited", (root) => writeFiles(root, { "door.ts": "\n" }), "door.ts"],
    ["is committed", (root) => commit(root, { "door.ts": "\n" }), "door.ts"],
    ["is new", (root) => writeFiles(root, { "deep/gate.ts": "\n" }), "deep/gate.ts"],
  ])("use-with-warning: another file %s", async (_, change, path) => {
    const { root, retriever } = await setUp();
    change(root);
    expect(await freshnessIn(retriever)).toMatchObject({
      decision: "use-with-warning",
      reason: expect.stringContaining(path),
      stale_files: [],
    });
  });

  test.each([
    ["edited", (root) => writeFiles(root, EDITED)],
    ["committed", (root) => commit(root, EDITED)],
    ["deleted", (root) => rmSync(join(root, "till.ts"))],
    ["renamed", (root) => git(root, "mv", "till.ts", "cash.ts")],
  ])("refresh: the cited file is %s, and nothing is extracted again", async (_, change) => {
    const { workspace, root } = await setUp();
    const retriever = await open(workspace, { source: root, frozen: true });
    const manifest = () => readFileSync(join(workspace, "lineage/shop/manifest.yaml"), "utf8");
    const before = manifest();
    change(root);
    const stale = { decision: "refresh", stale_files: ["till.ts"] };
    expect(await freshnessIn(retriever)).toMatchObject(stale);
    for (const tool of ["impact", "ownership", "bundle"])
      expect((await retriever[tool]("countCoins")).freshness).toMatchObject(stale);
    expect(manifest()).toBe(before);
  });

  test("search and list judge the files of their own hits", async () => {
    const { workspace, root, retriever } = await setUp();
    writeFiles(root, EDITED);
    const refresh = { decision: "refresh", stale_files: ["till.ts"] };
    expect((await retriever.search("countCoins")).freshness).toMatchObject(refresh);
    expect((await retriever.list({ where: { path: "till.ts" } })).freshness).toMatchObject(refresh);
    expect((await retriever.list({ not: { path: "till.ts" } })).freshness.decision).toBe("use-with-warning");
    const { stdout } = await runCli(["search", "countCoins", "--workspace", workspace, "--source", root]);
    expect(stdout).toContain("Freshness: refresh");
  });

  test("the repository's own configuration runs no program", async () => {
    const { root, retriever } = await setUp();
    const marker = join(scratchFolder(), "ran").replaceAll("\\", "/");
    const program = `node -e "require('fs').writeFileSync('${marker}', '')"`;
    for (const key of ["core.fsmonitor", "diff.external", "diff.x.textconv", "filter.x.clean"])
      git(root, "config", key, program);
    writeFiles(root, { ...EDITED, ".gitattributes": "* filter=x diff=x\n" });
    expect((await freshnessIn(retriever)).decision).toBe("refresh");
    expect(JSON.stringify((await retriever.impact([], { diff: "HEAD" })).subjects)).toContain("till.ts");
    expect(existsSync(marker)).toBe(false);
    git(root, "-c", "core.fsmonitor=false", "status");
    expect(existsSync(marker)).toBe(true);
  });
});

describe("with digests", () => {
  test("files that extraction would skip, and other line ends, are no change", async () => {
    const { root, retriever } = await withDigests();
    writeFiles(root, {
      "logo.png": "\0",
      ".env": "A=1",
      "data.bin": "ab\0\0cd",
      ".git/info/exclude": "hidden.ts",
      "hidden.ts": "\n",
    });
    writeFiles(root, { "node_modules/x/index.js": "\n", "till.ts": FILES["till.ts"].replaceAll("\n", "\r\n") });
    expect((await freshnessIn(retriever)).decision).toBe("use");
    const { answer } = await retriever.retrieve("countCoins");
    expect((await retriever.node(answer[0].node_id, { section: "body" })).sections[0].text).toContain("return 1");
  });

  test("a secret that a file has gained since extraction is neither found nor quoted", async () => {
    const { workspace } = await extractedWorkspace({ shop: { "application.yml": "till:\n  drawer: oak\n" } });
    const retriever = await open(workspace);
    const edit = (line) => writeFiles(join(workspace, "shop"), { "application.yml": `till:\n  ${line}\n` });
    edit("drawer: walnut");
    expect((await retriever.search("walnut")).total).toBe(1);
    edit("password: walnut");
    expect((await retriever.search("walnut")).total).toBe(0);
    expect((await retriever.bundle("application.yml")).markdown).not.toContain("walnut");
  });

  test("a rewritten history with the same files is still good", async () => {
    const { root, retriever } = await withDigests();
    git(root, "commit", "-q", "--amend", "-m", "reworded");
    expect((await freshnessIn(retriever)).decision).toBe("use");
  });

  test("extracting again takes an uncommitted edit in", async () => {
    const { workspace, root, retriever } = await withDigests();
    writeFiles(root, EDITED);
    await extract({ dir: root, workspace, repo: "shop" });
    expect((await freshnessIn(retriever)).decision).toBe("use");
  });

  test("a retriever that does not refresh still sees that a cited file changed", async () => {
    const { workspace, root } = await withDigests();
    const retriever = await open(workspace, { refresh: false });
    expect((await freshnessIn(retriever)).decision).toBe("use");
    writeFiles(root, { "till.ts": "\n" });
    expect((await freshnessIn(retriever)).decision).toBe("refresh");
  });

  test("a folder that is no repository is compared all the same", async () => {
    const { root, retriever } = await withDigests();
    rmSync(join(root, ".git"), { recursive: true });
    writeFiles(root, { "gate.ts": "\n" });
    expect(await freshnessIn(retriever)).toMatchObject({ decision: "use-with-warning", current_revision: null });
  });
});

describe("with only a commit", () => {
  test("rebuild: the commit was rewritten, or is of another repository", async () => {
    const { root, retriever } = await withCommitOnly();
    git(root, "commit", "-q", "--amend", "-m", "reworded");
    expect((await freshnessIn(retriever)).decision).toBe("rebuild");
    expect((await freshnessIn(await open(handKept("abcdef12"), { source: root }))).decision).toBe("rebuild");
  });

  test("unknown: no checkout, no repository, no commit, or a clone too shallow to tell", async () => {
    const { workspace, root } = await withCommitOnly();
    commit(root, EDITED);
    const shallow = scratchFolder();
    git(shallow, "clone", "-q", "--depth", "1", pathToFileURL(root).href, ".");
    for (const [retriever, reason] of [
      [await open(workspace), "no source checkout"],
      [await open(workspace, { source: scratchFolder() }), "not a git checkout"],
      [await open(handKept("--all"), { source: root }), "neither digests nor a commit"],
      [await open(workspace, { source: shallow }), "shallow"],
    ]) {
      const { answer, freshness } = await retriever.retrieve("countCoins");
      expect([answer.length, freshness]).toMatchObject([
        1,
        { decision: "unknown", reason: expect.stringContaining(reason) },
      ]);
    }
  });

  test("a source root inside a larger repository sees only its own files", async () => {
    const top = scratchFolder();
    const indexed = repository(top, { "app/till.ts": FILES["till.ts"], "till.ts": "\n" });
    const retriever = await open(handKept(indexed.slice(0, 8)), { source: join(top, "app") });
    commit(top, EDITED);
    writeFiles(top, { "till.ts": "//\n" });
    expect((await freshnessIn(retriever)).decision).toBe("use");
    writeFiles(join(top, "app"), EDITED);
    expect((await freshnessIn(retriever)).stale_files).toEqual(["till.ts"]);
  });

  test("a finding about a changed file is stale, and becomes a suggestion", async () => {
    const { root, indexed } = await withCommitOnly();
    const gap =
      'gap_id: TEST-GAP-1\nbehaviour: Foreign currency is refused\nnode_ids: ["shop ts till function:countCoins"]\n';
    const retriever = await open(handKept(indexed, { "test-map/detail/TEST-GAP-1.yaml": gap }), { source: root });
    writeFiles(root, EDITED);
    const { freshness } = await retriever.retrieve("is foreign currency refused?", { feedback: true });
    expect(freshness.stale_files).toEqual(["till.ts"]);
    expect(JSON.stringify(await retriever.listFeedback())).toContain("stale-finding");
  });
});

test("without git, the answer still comes, with what digests can tell", async () => {
  const ask = async ({ workspace, root }) => {
    writeFiles(root, EDITED);
    const args = ["retrieve", "countCoins", "--json", "--no-feedback", "--workspace", workspace, "--source", root];
    const env = { PATH: scratchFolder(), GRAPH_RETRIEVER_CACHE: scratchFolder() };
    return (await runCli(args, { env })).json().freshness;
  };
  expect(await ask(await withDigests())).toMatchObject({ decision: "refresh", current_revision: null });
  expect(await ask(await withCommitOnly())).toMatchObject({
    decision: "unknown",
    reason: expect.stringContaining("git is not installed"),
  });
});

test("--revision fails unless it is the indexed one", async () => {
  const { workspace, root, indexed, retriever } = await withDigests();
  const later = commit(root);
  const statusOf = async (command, revision) =>
    (await runCli([command, "countCoins", "--revision", revision, "--workspace", workspace])).status;
  expect(await statusOf("retrieve", indexed.slice(0, 7).toUpperCase())).toBe(0);
  expect(await statusOf("search", later)).toBe(1);
  expect(await statusOf("impact", "")).toBe(2);
  for (const method of ["retrieve", "impact", "ownership", "bundle"])
    await expect(retriever[method]("countCoins", { revision: later })).rejects.toThrow(`was indexed at ${indexed}`);
});

test.each([
  ["appears in a folder that was empty", (root) => writeFiles(root, { "empty/inner/gate.ts": "\n" }), "gate.ts"],
  ["becomes text", (root) => writeFiles(root, { "data.ts": "export {};\n" }), "data.ts"],
  ["is no longer excluded", (root) => writeFiles(root, { ".git/info/exclude": "" }), "hidden.ts"],
])("after many questions, a file that %s is noticed", async (_, change, name) => {
  const { root, retriever } = await withDigests();
  writeFiles(root, { "data.ts": "\0\0", "hidden.ts": "\n", ".git/info/exclude": "hidden.ts\n" });
  mkdirSync(join(root, "empty/inner"), { recursive: true });
  // The times of files that were written a moment ago are not trusted.
  await setTimeout(40);
  for (let asked = 0; asked < 3; asked++) expect((await freshnessIn(retriever)).decision).toBe("use");
  change(root);
  expect((await freshnessIn(retriever)).reason).toContain(name);
});
