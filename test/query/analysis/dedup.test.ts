import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { InputError, openRetriever } from "../../../src/index.js";
import { namesIn } from "../../../src/query/ranking/likeness/names.js";
import { FINDINGS, job } from "../../app/jobs/harness.js";
import { EXAMPLE, runCli } from "../../support/cli.js";
import { jsonl, workspaceWith } from "../../support/files.js";

const bookshop = await openRetriever({ workspace: EXAMPLE });
afterAll(() => bookshop.close());

async function graphOf(nodes) {
  const retriever = await openRetriever({
    workspace: workspaceWith({ "nodes.jsonl": jsonl([...FINDINGS, ...nodes]) }),
  });
  onTestFinished(() => retriever.close());
  return retriever;
}
const finding = (id, title, text) => ({ id, label: "Finding", title, text });
const ids = ({ candidates }) => candidates.map(({ node_id }) => node_id);
const textOf = ({ title, text }) => `${title}\n\n${text}`;
const RETOLD =
  "No retry for receipt emails\n\nWhen the mail server is unavailable ReceiptMailer only logs the failure.";

describe("a verdict", () => {
  it("is duplicate for a finding in other words, with its citation and what they share", async () => {
    const result = await bookshop.dedup(RETOLD);
    expect(result).toMatchObject({ verdict: "duplicate", reason: expect.stringContaining("Both name ReceiptMailer") });
    expect(result.candidates[0]).toMatchObject({
      score: result.score,
      cite: "refactoring-scopes/detail/REFACTOR-006.md:1",
    });
    const scores = result.candidates.map(({ score }) => score);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  });

  it.each([
    [
      "class",
      "Cache is never cleared",
      "`PriceCache` keeps every entry, until the heap is full.",
      "PriceCache",
      "StockCache",
    ],
    ["class of one word", "Input is never trimmed", "`Parser` keeps the spaces around each field.", "Parser", "Loader"],
    ["file", "Handle is never closed", "src/io/reader.py opens it for each request, and leaks it.", "reader", "writer"],
    [
      "route",
      "GET /api/carts has no rate limit",
      "Anyone can call it in a loop and starve the pool.",
      "/api/carts",
      "/api/lists",
    ],
    ["version", "Upgrade the image library to 2.4.1", "The older one has a known overflow.", "2.4.1", "2.7.0"],
  ])("is related for the same words about another %s, and says which", async (_kind, title, text, theirs, ours) => {
    const graph = await graphOf([finding("OLD", title, text)]);
    expect((await graph.dedup(textOf({ title, text }))).verdict).toBe("duplicate");
    expect(await graph.dedup(textOf({ title, text }).replace(theirs, ours))).toMatchObject({
      verdict: "related",
      reason: expect.stringContaining(`The draft is about ${ours}, and this about ${theirs}`),
    });
  });

  it("puts the same class in other words before the same words in another class", async () => {
    const graph = await graphOf([
      finding("SAME", "InvoiceMailer drops mail", "A failed send is logged, with no retry, so invoices are lost."),
    ]);
    expect(ids(await graph.dedup(textOf(FINDINGS[0]).replaceAll("Receipt", "Invoice"))).slice(0, 2)).toEqual([
      "SAME",
      "BUG-1",
    ]);
  });

  it("is never new for one sentence that gives the gist of a long record", async () => {
    const text = `The conveyor halts when two parcels touch, since the scanner reads one barcode for both. Staff then
      walk the belt, lift each box, key its number by hand and restart the motor from the panel. On busy evenings
      this costs an hour, lorries leave late, and couriers charge a fee. Spacing rollers or a second camera would \
help.`;
    const graph = await graphOf([finding("LONG", "Sorting line throughput", text)]);
    const result = await graph.dedup("Touching parcels jam and confuse the barcode scanner");
    expect(result.verdict).not.toBe("new");
    expect(ids(result)[0]).toBe("LONG");
    expect((await graph.dedup("Parcels need prettier wrapping paper and ribbon")).verdict).toBe("new");
  });

  it.each([
    ["calls itself one", (title, text) => `Follow-up: ${title}\n\n${text}`],
    ["cites the report", (title, text) => `${title}\n\nAfter OLD-7, ${text}`],
  ])("is related for a follow-up that %s", async (_, draftOf) => {
    const [title, text] = ["Parcel labels print blank", "the label has no address on it."];
    const graph = await graphOf([finding("OLD-7", title, text)]);
    expect((await graph.dedup(textOf({ title, text }))).verdict).toBe("duplicate");
    expect(await graph.dedup(draftOf(title, text))).toMatchObject({
      verdict: "related",
      reason: expect.stringContaining("follow-up"),
    });
  });

  it.each([
    ["After #41, ", "related"],
    ["After https://tracker.example/shop/issues/41, ", "related"],
    ["On till 41, ", "duplicate"],
  ])("knows a numbered issue where a draft opens with %j", async (opening, verdict) => {
    const [title, text] = ["Parcel labels print blank", "the label has no address on it."];
    const graph = await graphOf([finding("41", title, text)]);
    expect((await graph.dedup(`${title}\n\n${opening}${text}`)).verdict).toBe(verdict);
  });

  it("is not duplicate where a small ontology shares one word with it", async () => {
    expect((await bookshop.dedup("Gift cards cannot be combined with discount codes")).score).toBeLessThan(0.4);
  });

  it("is never new for a record's own words under a vague title", async () => {
    const { title, text } = FINDINGS[1];
    expect((await (await graphOf([])).dedup(`Seen yesterday\n\n${title}. ${text}`)).verdict).not.toBe("new");
  });

  it("is not duplicate for the one record that shares a word", async () => {
    const result = await (await graphOf([])).dedup("Author portraits upload sideways");
    expect(ids(result)[0]).toBe("BUG-3");
    expect(result.verdict).not.toBe("duplicate");
  });

  it("is less sure when another candidate is about as close", async () => {
    const draft = "Parcel labels print blank\n\nThe label has no address on it.";
    const old = finding("A", "Parcel labels print blank at night", "No address appears.");
    const others = Array.from({ length: 12 }, (_, i) =>
      finding(`P${i}`, `Parcel ${i} is late`, `Van ${i} broke down.`),
    );
    const alone = await (await graphOf([...others, old])).dedup(draft);
    const twin = { ...old, id: "B", title: "Parcel labels print blank at noon" };
    const crowded = await (await graphOf([...others, old, twin])).dedup(draft);
    expect(crowded.score).toBeLessThan(alone.score - 0.1);
    expect(crowded.reason).toContain("B is about as close");
  });

  it("counts the code that a record is linked to as named by it", async () => {
    const { reason } = await bookshop.dedup("OrderController lets a signed-in customer read another customer's order");
    expect(reason).toMatch(/REFACTOR-002\. Both name OrderController/);
  });

  it("is not swayed by a report's id and filing fields", async () => {
    const dressed = `## REFACTOR-900 — ${RETOLD.replace("\n\n", "\n\n**Severity**: HIGH\n**Statement**: ")}`;
    expect((await bookshop.dedup(dressed)).verdict).toBe("duplicate");
  });

  it("is not swayed by a terminal's colour codes", async () => {
    expect(await bookshop.dedup(`\x1b[1;31m${RETOLD}\x1b[0m`)).toEqual(await bookshop.dedup(RETOLD));
  });

  it.each(["Loyalty points expire in January", "zebras", "the", "?!"])("is new for %j", async (text) => {
    expect((await bookshop.dedup(text)).verdict).toBe("new");
  });
});

describe("the candidates", () => {
  it("never include the draft's own node, even folded into a twin", async () => {
    const graph = await graphOf([1, 2].map((copy) => ({ ...FINDINGS[0], id: `COPY-${copy}` })));
    const result = await graph.dedup(textOf(FINDINGS[0]), { id: "BUG-1" });
    expect(result).toMatchObject({ verdict: "duplicate" });
    expect(result.candidates[0]).toMatchObject({ node_id: "COPY-1", duplicates: ["COPY-2"] });
    expect(ids(result)).not.toContain("BUG-1");
  });

  it("are narrowed by label, and an unknown label is named", async () => {
    const { candidates } = await bookshop.dedup("another customer's order", { labels: ["TestGap"], limit: 1 });
    expect(candidates).toMatchObject([{ label: "TestGap" }]);
    expect((await bookshop.dedup(RETOLD, { labels: ["Bug"] })).warnings.join()).toContain('label "Bug"');
  });

  it("leave out bare code, unless its label is asked for", async () => {
    const graph = await graphOf([{ id: "code", descriptor: "TaxTable", kind: "class", path: "src/TaxTable.java" }]);
    expect(ids(await graph.dedup("TaxTable is wrong"))).not.toContain("code");
    expect(ids(await graph.dedup("TaxTable is wrong", { labels: ["CodeNode"] }))).toEqual(["code"]);
  });
});

it("tells names by their kind", () => {
  const text = "In Till.open, a KeyError: see SHOP-12, till.max-size, v1.2.3 and https://docs.example/SomePage";
  expect(namesIn(text).map(({ kind, written }) => `${kind} ${written}`)).toEqual([
    "place Till",
    "member KeyError",
    "ticket SHOP-12",
    "setting till.max-size",
    "version 1.2.3",
  ]);
});

it.each([[" "], ["x".repeat(100_001)], [RETOLD, { limit: 0 }], [RETOLD, { planner: "oracle" }]])(
  "refuses bad input: %#",
  async (text, options) => {
    await expect(bookshop.dedup(text, options)).rejects.toThrow(InputError);
  },
);

describe("the command", () => {
  it("checks one draft, given or piped", async () => {
    expect((await runCli(["dedup", "--text", RETOLD])).stdout).toMatch(/^duplicate .*REFACTOR-006\.md:1/s);
    expect((await runCli(["dedup", "--text", "-", "--json"], { input: RETOLD })).json()).toEqual(
      await bookshop.dedup(RETOLD),
    );
  });

  it.each([[[]], [["in.jsonl"]], [["in.jsonl", "--out", "o", "--text", "x"]]])("refuses %j", async (args) => {
    expect(await runCli(["dedup", ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Give either"),
    });
  });

  it("groups drafts that duplicate each other, and not those that only share a template", async () => {
    const form =
      "\n\nSteps to reproduce: open the kiosk, choose a basket and watch. " +
      "Expected behaviour: nothing odd. Reported by nightly audit.";
    const texts = {
      a: `Barcode scanner freezes after sleep\n\n\`ScannerDriver\` never reopens its port.${form}`,
      b: `Loyalty points expire early\n\nThe balance is cleared in January.${form}`,
      a2: `After sleep the barcode scanner freezes\n\n\`ScannerDriver\` does not reopen the port.${form}`,
      elsewhere: `Barcode scanner freezes after sleep\n\n\`WandDriver\` never reopens its port.${form}`,
      c: `Gift wrap is charged per page\n\nThe fee is multiplied.${form}`,
      known: `${FINDINGS[3].title}`,
      known2: `${textOf(FINDINGS[3])} It was seen again on Monday.`,
    };
    const run = job(Object.entries(texts).map(([id, text]) => ({ id, text })));
    await run.run();
    expect(run.rows().map(({ group }) => group)).toEqual(["a", undefined, "a", undefined, undefined, "known", "known"]);
    expect(Object.keys(run.rows()[1])).toEqual(["id", "verdict", "score", "candidates", "reason"]);
  });
});
