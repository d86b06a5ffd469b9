import { join } from "node:path";
import { expect, test } from "vitest";
import { extract } from "../../../src/sources/code/extract.js";
import { open } from "../../support/checkouts.js";
import { jsonl, scratchFolder, writeFiles } from "../../support/files.js";
import { emptyRepository } from "../../support/history.js";
import { ENCRYPTED, pdfOf } from "../../support/pdf.js";

const DOCUMENTS = {
  "docs/design.pdf": pdfOf([["Overview"], ["Chargebacks are reconciled nightly by settle_batch.", "See src/bank.py."]]),
  "docs/payroll.pdf": ENCRYPTED,
  "docs/standup.vtt":
    "WEBVTT\n\n00:01.000 --> 00:02.000\nHello all.\n\n01:02.000 --> 01:05.500\n" +
    "The courier strike delays settle_batch.\n",
  "docs/ops.html":
    "<html><script>zeppelin()</script>\n<h1>Ops</h1>\n" +
    "<h2>Failover</h2><p>Promote the <b>replica</b> before settle_batch.",
  "docs/guide.rst":
    "Guide\n=====\n\nWarehouses\n----------\n\nPallets are counted weekly in src/bank.py by settle_batch.\n",
  "docs/intro.adoc": "= Intro\n\n== Coupons\n\nVouchers expire quarterly, see link:../src/bank.py[settle_batch].\n",
};
const CODE = {
  "src/bank.py": "def settle_batch():\n    return 1\n",
  "src/mail.html": "<html><p class='teaser'>Dear old {{ name }}",
};
const CASES = [
  [
    "chargebacks reconciled",
    "Chargebacks are reconciled nightly by settle_batch.",
    { path: "docs/design.pdf", page: 2 },
  ],
  [
    "courier strike",
    "The courier strike delays settle_batch.",
    { path: "docs/standup.vtt", start_ms: 62_000, end_ms: 65_500 },
  ],
  ["promote the replica", "Promote the replica before settle_batch.", { path: "docs/ops.html", line: 3 }],
  [
    "pallets counted",
    "Pallets are counted weekly in src/bank.py by settle_batch.",
    { path: "docs/guide.rst", line: 4 },
  ],
  [
    "vouchers expire",
    "Vouchers expire quarterly, see link:../src/bank.py[settle_batch].",
    { path: "docs/intro.adoc", line: 3 },
  ],
];

const workspace = scratchFolder();
const extracted = await extract({
  dir: writeFiles(join(workspace, "shop"), { ...DOCUMENTS, ...CODE }),
  workspace,
  repo: "shop",
});

test.each(CASES)(
  "in a repository, %s is cited at its place and joined to the code",
  async (question, excerpt, location) => {
    const retriever = await open(workspace);
    const { answer, warnings } = await retriever.retrieve(question);
    expect(answer[0]).toMatchObject({ label: "Doc", excerpt, location });
    expect(warnings).toEqual([]);
    const { results } = await retriever.neighbours(answer[0].node_id);
    expect(results.map((hit) => hit.location?.path)).toContain("src/bank.py");
  },
);

test("an encrypted PDF is reported, and costs only itself", () => {
  expect(extracted.problems).toEqual([{ path: "docs/payroll.pdf", message: expect.stringContaining("encrypted") }]);
});

test("a page's markup and a PDF's syntax are not searched, but a template's markup is", async () => {
  const retriever = await open(workspace);
  for (const word of ["zeppelin", "Helvetica", "WEBVTT"]) expect((await retriever.search(word)).results).toEqual([]);
  expect((await retriever.search("teaser")).results[0].location.path).toBe("src/mail.html");
});

const collected = writeFiles(scratchFolder(), {
  ...DOCUMENTS,
  "lineage/shop/nodes.jsonl": jsonl([{ id: "settle", title: "settle_batch", kind: "function", path: "src/bank.py:1" }]),
  "lineage/shop/retriever.yaml": "collections: [docs]\n",
});

test.each(CASES)(
  "in a collection, %s is cited at its place and joined to the code",
  async (question, excerpt, { path, line, ...place }) => {
    const retriever = await open(collected);
    const { answer, warnings } = await retriever.retrieve(question);
    expect(answer[0]).toMatchObject({ source_file: `../../${path}`, excerpt, ...(!line && { location: place }) });
    expect(warnings.join()).toContain("1 problem");
    expect((await retriever.neighbours(answer[0].node_id)).results.map((hit) => hit.node_id)).toContain("settle");
  },
);

test("with no set-up, a page is cited in its own file, and read as its text", async () => {
  const retriever = await open(emptyRepository(writeFiles(scratchFolder(), { ...DOCUMENTS, ...CODE })));
  const { answer, freshness } = await retriever.retrieve("chargebacks reconciled");
  expect(answer[0]).toMatchObject({ source_file: "../../docs/design.pdf", location: { page: 2 } });
  expect(freshness.decision).toBe("use");
  expect((await retriever.node(answer[0].node_id)).sections).toMatchObject([
    { text: expect.stringMatching(/^Chargebacks/) },
  ]);
  expect(
    JSON.stringify(await retriever.node((await retriever.search("docs/design.pdf")).results[0].node_id)),
  ).not.toContain("endobj");
});
