import { existsSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { digest } from "../../../src/base/digest.js";
import { indexHandleFor } from "../../../src/retrieval/library/locate.js";
import { jsonl, workspaceWith, writeFiles } from "../../support/files.js";
import { ontologyAt } from "../../support/ontology.js";
import { coldContent, contentOf, gap, gapPath, visit } from "./harness.js";

const threeGaps = () => workspaceWith(Object.fromEntries([1, 2, 3].map((n) => [gapPath(n), gap(n, "A lantern.")])));

/** Names come and go with `n`, and at 5 one has too many bearers to be a mention. Each has a clash and a broken row. */
function rows(n, text) {
  const can = { id: "can", kind: "class", descriptor: "OilCan", path: "a/OilCan.js" };
  const wicks = Array.from({ length: n === 5 ? 13 : 1 }, (_, id) => ({
    id,
    title: n === 1 ? "Wick oil" : "Wick",
    text,
  }));
  return `${"\n".repeat(text.indexOf(" ") % 2)}${jsonl([...(n % 2 ? [] : [can]), ...wicks, { id: 0 }])}{`;
}

/** Its reference, which fits no node, moves down with `n`. */
const sidecar = (n, text) =>
  `---\nnode_id: can\n---\n## understanding\n${text}${"\n".repeat(n)}## concepts\n- entities: [Spout]\n`;

test("after any edits, an update equals a cold build", async () => {
  const number = fc.integer({ min: 1, max: 5 });
  // Of one length, so that most changes keep the file's size.
  const words = [
    "lantern",
    "Wick oil",
    "wick",
    "DOC-GAP-1",
    "DOC-GAP-4",
    "Wick\n",
    "a/OilCan.js",
    "OilCan.tip",
    "Gap 2",
  ];
  const word = fc.constantFrom(...words.map((text) => text.padEnd(11)));
  const text = fc.array(word, { minLength: 3, maxLength: 3 }).map((chosen) => chosen.join(" "));
  const kinds = fc.constantFrom("write", "write", "rows", "sidecar", "sidecar", "rename", "delete");
  const edit = fc.tuple(kinds, number, number, text);
  const property = fc.asyncProperty(fc.array(edit, { minLength: 7, maxLength: 9 }), async (edits) => {
    const workspace = threeGaps();
    const dir = join(workspace, "lineage/shop");
    const handle = indexHandleFor({ workspace });
    await handle.use(() => {});
    for (const [kind, n, m, prose] of edits) {
      const path = join(dir, gapPath(n));
      if (kind === "write") writeFiles(dir, { [gapPath(n)]: gap(n, prose) });
      if (kind === "rows") writeFiles(dir, { "nodes.jsonl": rows(n, prose) });
      if (kind === "sidecar") writeFiles(dir, { "understanding/can.md": sidecar(n, prose) });
      if (kind === "rename" && existsSync(path)) renameSync(path, join(dir, gapPath(m)));
      if (kind === "delete") rmSync(path, { force: true });
      // An open handle updates from what it holds, and a new one from the cache file.
      const updated = m % 2 ? await handle.use(({ graph }) => contentOf(graph)) : (await visit(workspace)).content;
      expect(await coldContent(workspace)).toMatchObject(updated);
    }
    await handle.close();
  });
  await fc.assert(property, { seed: 8, numRuns: 15 });
});

test("only changed files are parsed, even when size and time are as before", async () => {
  const workspace = threeGaps();
  const dir = join(workspace, "lineage/shop");
  const parsed = async () => (await ontologyAt(workspace)).cache.parsed_files;
  expect([await parsed(), await parsed()]).toEqual([3, 0]);
  utimesSync(join(dir, gapPath(1)), 1, 1);
  expect(await parsed()).toBe(0);
  writeFiles(dir, { [gapPath(1)]: gap(1, "A lattice.") });
  utimesSync(join(dir, gapPath(1)), 1, 1);
  expect(await parsed()).toBe(1);
  rmSync(join(dir, gapPath(2)));
  expect(await parsed()).toBe(0);
});

test("code goes to its new owner when only nodes.jsonl changes", async () => {
  const code = "function light() {\n  return wick;\n}\n";
  const rows = (id) => jsonl([{ id, kind: "function", path: "lamp.js:1-3" }]);
  const manifest = `source_root: .\nfiles:\n  lamp.js: "${digest(code)}"\n`;
  const workspace = writeFiles(workspaceWith({ "nodes.jsonl": rows("old"), "manifest.yaml": manifest }), {
    "lamp.js": code,
  });
  const owners = async () => {
    const { graph } = await ontologyAt(workspace, { source: workspace });
    return graph.nodes.filter((node) => graph.sections(node).length).map(({ id }) => id);
  };
  expect(await owners()).toEqual(["old"]);
  writeFiles(workspace, { "lineage/shop/nodes.jsonl": rows("new") });
  expect(await owners()).toEqual(["new"]);
});

test("a page and a source file with one path are cached apart, and prose follows its row", async () => {
  const [code, page] = ["Trim the wick.\n", "# Care\n\nFill with oil.\n"];
  const pageRows = (id) => jsonl([{ id, repo_rel_path: "care.md", heading: "Care" }]);
  const workspace = writeFiles(
    workspaceWith({
      "nodes.jsonl": jsonl([{ id: "file", kind: "file", path: "care.md" }]),
      "doc-nodes.jsonl": pageRows("old"),
      "manifest.yaml": `source_root: .\nfiles:\n  care.md: "${digest(code)}"\n`,
    }),
    { "care.md": code, "manual/care.md": page },
  );
  const visit = async () => {
    const { graph, cache } = await ontologyAt(workspace, {
      source: workspace,
      documentation: join(workspace, "manual"),
    });
    const bodies = graph.nodes.flatMap((node) =>
      graph.sections(node).flatMap(({ fromSource, text }) => (fromSource ? `${node.id}: ${text}` : [])),
    );
    return { bodies, parsed: cache.parsed_files };
  };
  expect((await visit()).bodies).toEqual(["file: Trim the wick.", "old: Fill with oil."]);
  writeFiles(workspace, { "lineage/shop/doc-nodes.jsonl": pageRows("new") });
  expect(await visit()).toEqual({ bodies: ["file: Trim the wick.", "new: Fill with oil."], parsed: 1 });
});

test.each(["retriever.yaml", "Retriever.YML"])("a change to %s is noticed", async (name) => {
  const workspace = threeGaps();
  for (const guidance of ["one", "two"]) {
    writeFiles(workspace, { [`lineage/shop/${name}`]: `guidance: ${guidance}\n` });
    // Settings that were written a moment ago are always read afresh.
    await setTimeout(40);
    expect((await ontologyAt(workspace)).settings.guidance).toBe(guidance);
  }
});

test("a generation in use outlives a refresh, and a second release does not close the next", async () => {
  const workspace = threeGaps();
  const before = await coldContent(workspace);
  const handle = indexHandleFor({ workspace });
  const old = await handle.lease();
  writeFiles(join(workspace, "lineage/shop"), { [gapPath(1)]: gap(1, "Oil.") });
  const next = await handle.lease();
  await Promise.all([next.release(), next.release()]);
  expect(before).toMatchObject(contentOf(old.ontology.graph));
  await old.release();
  expect(await coldContent(workspace)).toMatchObject(await handle.use(({ graph }) => contentOf(graph)));
  await handle.close();
  await expect(handle.lease()).rejects.toThrow("closed");
});

test("a name is still found after tens of thousands of words that start one", async () => {
  const workspace = threeGaps();
  const text = `${"Gap filler ".repeat(30_000)}\n\nSee Gap 2 and DOC-GAP-3.`;
  writeFiles(join(workspace, "lineage/shop"), { [gapPath(9)]: gap(9, text) });
  const { nodes } = (await visit(workspace)).content;
  const { node, edges } = nodes.find(({ node }) => node.id === "DOC-GAP-9");
  const mentioned = edges.flatMap(({ source, target }) => (source === node.index ? nodes[target].node.id : []));
  expect(mentioned.sort()).toEqual(["DOC-GAP-2", "DOC-GAP-3"]);
});
