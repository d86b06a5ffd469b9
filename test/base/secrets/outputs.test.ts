import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MASK } from "../../../src/base/secrets/mask.js";
import { extractedWorkspace, git, open } from "../../support/checkouts.js";
import { graphWorkspace } from "../../support/ontology.js";

const FILES = {
  "settings.py": 'SECRET_KEY = "walnut"\nDATABASES = {"default": {"PASSWORD": "walnut", "NAME": "heron"}}\n',
  Dockerfile: "FROM scratch\nENV DB_PASSWORD walnut\nENV BIRD egret\n",
  "db.ts": 'export function connect() {\n  return dial("postgres://shop:walnut@ibis/shop");\n}\n',
  "deploy/db.yaml": "kind: Secret\nmetadata:\n  name: stork\nstringData:\n  dsn: walnut\n",
};

test("no secret leaves, and the rest of its file is found at its own line", async () => {
  const { workspace } = await extractedWorkspace({ shop: FILES });
  expect(readFileSync(join(workspace, "lineage/shop/nodes.jsonl"), "utf8")).not.toContain("walnut");
  const retriever = await open(workspace);
  expect((await retriever.search("walnut")).total).toBe(0);
  const places = { heron: "settings.py", egret: "Dockerfile", ibis: "db.ts", stork: "deploy/db.yaml" };
  for (const [word, path] of Object.entries(places)) {
    const [hit] = (await retriever.search(word)).results;
    expect(hit.location.path).toBe(path);
    const shown = JSON.stringify([hit, await retriever.node(hit.node_id), await retriever.bundle(word)]);
    expect(shown).toContain(MASK);
    expect(shown).not.toContain("walnut");
  }
});

test("nor does one leave by a pattern, a commit or a document", async () => {
  const { workspace } = await extractedWorkspace({
    shop: { ...FILES, "guide.rst": "Crane\n=====\n\nSet DB_PASSWORD=walnut first.\n" },
  });
  git(join(workspace, "shop"), "commit", "--amend", "-m", "Add the heron\n\nIt logs in with DB_PASSWORD=walnut.");
  const retriever = await open(workspace);
  expect((await retriever.search("wal.ut", { regex: true })).total).toBe(0);
  const [commit] = (await retriever.search("heron", { labels: ["Commit"] })).results;
  const [page] = (await retriever.search("set first", { kinds: ["section"] })).results;
  for (const { node_id } of [commit, page])
    expect(JSON.stringify(await retriever.node(node_id))).toContain(`DB_PASSWORD=${MASK}`);
});

test("a record that quotes a secret is still cited", async () => {
  const text = 'The till logs in with password = "walnut" at start.';
  const retriever = await open(graphWorkspace([{ id: "n", label: "Note", title: "till login", text }]));
  const { answer } = await retriever.retrieve("till login");
  expect(answer).toMatchObject([{ node_id: "n", excerpt: expect.stringContaining(`password = "${MASK}"`) }]);
});
