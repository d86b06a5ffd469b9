import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../../support/cli.js";
import { jsonl, workspaceWith } from "../../support/files.js";

const gold = (node) =>
  `queries:\n  - {id: q1, question: kiln, intent: feature-locate, metric: ` +
  `MRR, answer_set: [{node: ${node}, grade: 3}]}\n`;

function pottery() {
  return workspaceWith({
    "nodes.jsonl": jsonl([
      { id: "kiln", kind: "service", path: "src/fire/Kiln.java:4", text: "Fires the pots." },
      { id: "glaze", label: "Concept", text: "A glassy coat." },
      { id: "clay", label: "Concept", text: "Wet earth." },
      { id: "shelf", label: "Feature", text: "Drying space." },
      { id: "crack", label: "Finding", text: "Cooling is too quick in fire/Kiln.java:80." },
    ]),
    "edges.jsonl": jsonl([
      { src: "kiln", dst: "glaze", type: "MELTS" },
      { src: "glaze", dst: "clay", type: "COATS" },
      { src: "shelf", dst: "kiln", type: "FEEDS" },
    ]),
    "query-gold-set.yaml": gold("kiln"),
    "failing.yaml": gold("absent"),
  });
}

const workspace = pottery();
const run = (command, ...args) => runCli([command, "shop", ...args, "--workspace", workspace, "--json"]);
const rows = async (...args) => (await run(...args)).json().map(({ node_id, hop, via }) => `${node_id} ${hop} ${via}`);

test("graph-build prints counts, and downloads no model", async () => {
  for (const flags of [[], ["--no-embeddings"]])
    expect((await run("graph-build", ...flags)).json()).toMatchObject({ nodes: 5, embeddings: { model: null } });
});

test("graph-search gives rows, with no expansion", async () => {
  expect((await run("graph-search", "glassy")).json()).toMatchObject([
    { label: "Concept", node_id: "glaze", title: "glaze", cite: "nodes.jsonl:2", score: 1, hop: 0, via: "search" },
  ]);
  expect(await rows("graph-search", "glassy drying pots", "--label", "Concept", "--label", "Feature")).toHaveLength(2);
  expect(await rows("graph-search", "glassy drying pots", "--k", "1")).toHaveLength(1);
});

test("graph-node reads a node, with findings as sections, and exits 1 for an unknown one", async () => {
  const id = "bookshop java example.bookshop.stock service:StockLedger";
  const node = (await runCli(["graph-node", "bookshop", id, "--json"])).json();
  expect(node).toMatchObject({ node_id: id, labels: ["CodeNode", "Sidecar"], source_file: "nodes.jsonl" });
  expect(Object.keys(node)).toEqual(expect.arrayContaining(["title", "source_line", "props", "neighbour_count"]));
  expect(node.sections.map(({ section }) => section)).toContain("finding:stress_findings");
  expect(await run("graph-node", "kilm")).toMatchObject({ status: 1, stderr: expect.stringContaining("kiln") });
  expect((await runCli(["graph-node", "no-such-repo", id])).status).toBe(2);
});

test("graph-neighbours lists edges, and none for an unknown node", async () => {
  expect(
    (await run("graph-neighbours", "glaze")).json().sort((a, b) => a.direction.localeCompare(b.direction)),
  ).toMatchObject([
    { direction: "in", edge_type: "MELTS", node_id: "kiln", label: "CodeNode", title: expect.any(String) },
    { direction: "out", edge_type: "COATS", node_id: "clay", label: "Concept" },
  ]);
  expect(await run("graph-neighbours", "kilm")).toMatchObject({ status: 0, stdout: "[]\n" });
});

test("graph-traverse walks both ways, by hop, and says when it cuts", async () => {
  expect(await rows("graph-traverse", "clay")).toEqual(["glaze 1 COATS", "kiln 2 MELTS"]);
  expect(await rows("graph-traverse", "clay", "--depth", "9", "--edge", "coats", "--edge", "FEEDS")).toHaveLength(1);
  expect((await run("graph-traverse", "clay", "--limit", "1")).stderr).toContain("1 of 2 rows");
  expect((await run("graph-traverse", "kilm")).status).toBe(1);
});

test("query expands from its hits, and filters what it reaches", async () => {
  expect(await rows("query", "wet earth", "--no-embeddings")).toEqual([
    "clay 0 search",
    "glaze 1 COATS",
    "kiln 2 MELTS",
  ]);
  expect(await rows("query", "wet earth", "--hops", "0")).toEqual(["clay 0 search"]);
  expect(await rows("query", "wet earth", "--edge", "COATS")).toHaveLength(2);
  expect(await rows("query", "wet earth", "--hops", "3", "--label", "Feature")).toEqual(["shelf 3 FEEDS"]);
});

test("provenance finds what stands for a file or cites it, then their neighbours", async () => {
  expect(await rows("provenance", "fire\\Kiln.java", "--hops", "0")).toEqual(["kiln 0 path", "crack 0 text"]);
  expect((await rows("provenance", "Kiln.java")).slice(2).sort()).toEqual(["glaze 1 MELTS", "shelf 1 FEEDS"]);
  expect(await rows("provenance", "Wheel.java")).toEqual([]);
});

test("query-probe prints each class's mean and floor, and exits 1 when the gate fails", async () => {
  const passing = await run("query-probe");
  expect(passing.status).toBe(0);
  expect(passing.json().classes).toMatchObject([{ intent: "feature-locate", loop: 1, floor: 0.75 }]);
  expect((await run("query-probe", "--gold", join(workspace, "lineage/shop/failing.yaml"))).status).toBe(1);
});

test("the help groups them apart", async () => {
  const [before, after] = (await runCli(["--help"])).stdout.split("lineage-extractor:");
  expect(before).not.toContain("graph-search");
  expect(
    after
      .match(/^ {2}[\w-]+/gm)
      .join("")
      .trim()
      .split(/ +/),
  ).toEqual(
    "graph-build graph-search graph-node graph-neighbours graph-traverse query provenance query-probe".split(" "),
  );
});
