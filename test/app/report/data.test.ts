import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { extractedWorkspace } from "../../support/checkouts.js";
import { runCli } from "../../support/cli.js";
import { scratchFolder } from "../../support/files.js";
import { graphWorkspace } from "../../support/ontology.js";

async function pageData(cwd, question) {
  const page = join(scratchFolder(), "answer.html");
  await runCli(["retrieve", question, "--no-feedback", "--html", page], { cwd });
  const data = JSON.parse(/id="data">(.*?)<\/script>/s.exec(readFileSync(page, "utf8"))[1]);
  return { ...data, opens: ({ href }) => existsSync(new URL(href, pathToFileURL(page))) };
}

test("code comes with its lines, masked, and each file by its path from the workspace", async () => {
  const code = '\n\nexport function openTill() {\n  const password = "walnut";\n  return password;\n}\n';
  const { workspace } = await extractedWorkspace({ shop: { "the #1 till/till.ts": code } });
  const { nodes, files, opens } = await pageData(workspace, "openTill");
  expect(nodes[0].code).toMatchObject({ line: 3, lines: code.replace("walnut", "••••••").trim().split("\n") });
  expect(files.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["shop/the #1 till/till.ts", "lineage/shop/nodes.jsonl"]),
  );
  expect(files.filter((file) => !opens(file))).toEqual([]);
});

test("a path that leads out of the repository is no link", async () => {
  const path = join(process.cwd(), "package.json");
  const { files } = await pageData(graphWorkspace([{ id: "n", title: "till", path }]), "till");
  expect(files.find(({ isSource }) => isSource)).toEqual({ file: path, isSource: true, path });
});

test("an absent answer comes with commands that a shell takes as they are", async () => {
  const { retrieval, next } = await pageData(graphWorkspace([{ id: "n", title: "till" }]), "the zebra's $stripes");
  expect(retrieval.answer).toEqual([]);
  expect(next.map(({ command }) => command)).toEqual(
    expect.arrayContaining([
      `graph-retriever search 'the zebra'\\''s $stripes' --repo shop`,
      "git grep -inF -e zebra -e stripes",
    ]),
  );
});

test("a finding is quoted, and not its severity", async () => {
  const { retrieval } = await pageData(process.cwd(), "List the high severity findings");
  const excerpts = retrieval.answer.map(({ excerpt }) => excerpt);
  expect(excerpts).toContainEqual(expect.stringContaining("Order ids are sequential"));
  expect(excerpts.filter((excerpt) => /^\W*severity/i.test(excerpt))).toEqual([]);
});
