import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../../support/cli.js";
import { jsonl, scratchFolder, workspaceWith } from "../../support/files.js";

const NODES = jsonl([{ id: "sweeper", title: "Hold sweeper", text: "Releases expired holds. It runs at midnight." }]);

async function askWithPage(fileIn) {
  const workspace = workspaceWith({ "nodes.jsonl": NODES });
  const nodes = join(workspace, "lineage/shop/nodes.jsonl");
  const file = fileIn(nodes);
  const run = await runCli(["retrieve", "expired holds", "--no-feedback", "--json", "--html", file], {
    cwd: workspace,
  });
  expect(run.json().answer[0].node_id).toBe("sweeper");
  expect(readFileSync(nodes, "utf8")).toBe(NODES);
  return { ...run, file };
}

test("the page holds the whole text of the answer", async () => {
  const { status, file } = await askWithPage(() => join(scratchFolder(), "answer.html"));
  expect(status).toBe(0);
  expect(readFileSync(file, "utf8")).toContain("Releases expired holds. It runs at midnight.");
});

test("a missing folder is named, and the answer still comes", async () => {
  const { status, stderr } = await askWithPage(() => join(scratchFolder(), "missing", "answer.html"));
  expect([status, stderr]).toEqual([2, expect.stringMatching(/Cannot write .*answer\.html \(ENOENT\)/)]);
});

function linkTo(target) {
  const link = join(scratchFolder(), "answer.html");
  symlinkSync(target, link);
  return link;
}

test.each([
  ["one of its files", (nodes) => nodes],
  ["a new file", (nodes) => `${nodes}.html`],
  ["a link to one of its files", linkTo],
])("the page is not written in the substrate: %s", async (_, fileIn) => {
  const { status, stderr } = await askWithPage(fileIn);
  expect([status, stderr]).toEqual([2, expect.stringContaining("inside the substrate")]);
});
