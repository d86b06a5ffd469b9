import { describe, expect, test } from "vitest";
import { lazy } from "../../../src/base/collections.js";
import { answering, BIRDS, birdWorkspace, QUESTION, suggestionFor } from "../../support/birds.js";
import { EXAMPLE } from "../../support/cli.js";
import { writeFiles } from "../../support/files.js";
import { HARBOUR, harbour } from "../../support/harbour.js";
import { commitAs, emptyRepository } from "../../support/history.js";
import { inProcess } from "../../support/mcp.js";

const text = (workspace) => inProcess(workspace, "text", { feedback: false });
/** No test changes it. */
const sharedHarbour = lazy(harbour);
const FEE = "15\tdef mooring_fee(ship, nights):\n16\t    return math.ceil(ship.length * nights)";

describe("on code", () => {
  test("retrieve gives places, then numbered bodies, and the trace only when asked", async () => {
    const { call } = text(await sharedHarbour());
    const question = "the mooring fee for a ship is rounded up";
    const reply = await call("retrieve", { question });
    expect(reply).toMatch(/^\d\. harbour\/berths\.py:15-16 mooring_fee/m);
    expect(reply).toContain(FEE);
    expect(reply.match(/math\.ceil/g)).toHaveLength(1);
    expect(reply).not.toMatch(/Iteration|Coverage|nodes\.jsonl/);
    expect(await call("retrieve", { question, explain: true })).toMatch(/Iteration 1: .*Coverage/s);
    expect(await call("retrieve", { question, bodies: 0 })).not.toContain("\t");
  });

  test("of a long body, the part that matched is shown", async () => {
    const reply = await text(await sharedHarbour()).call("search", { text: "equinox spring flood" });
    expect(reply).toContain("662\t    day = day + 300  # the equinox");
    expect(reply.length).toBeLessThan(2500);
  });

  const DOCUMENTED = [
    "def dredge(channel, draught):",
    '    """Deepens a channel.',
    "",
    ...Array(20).fill("    The silt that lies in the channel is lifted to the barge, for a given draught."),
    '    """',
    ...Array.from({ length: 40 }, (_, i) => `    step_${i} = channel.sound(${i})`),
    "    barge.load(channel.silt)",
    "",
    "    return barge",
  ].join("\n");

  test("logic is shown in place of a docstring, which a range still reads", async () => {
    const { call } = text(await harbour({ "harbour/dredger.py": DOCUMENTED }));
    const reply = await call("retrieve", { question: "silt in the channel is not lifted to the barge" });
    expect(reply).toContain("65\t    barge.load(channel.silt)\n66\n67\t    return barge");
    expect(reply.match(/that lies/g) ?? []).toHaveLength(1);
    expect(await call("node", { id: "dredge" })).toMatch(/channel\.\n3-24 \(comment goes on\)\n25\t.*67\t/s);
    expect(await call("node", { id: "dredger.py:3-24" })).toMatch(/23\t {4}The silt/);
    expect(await call("node", { id: "dredger.py:10" })).toMatch(/10\t {4}The silt/);
  });

  test("a sure answer is short and named once, unless more is asked for", async () => {
    const { call } = text(await sharedHarbour());
    const question = "mooring_fee";
    const reply = await call("retrieve", { question });
    expect(reply).toMatch(/^Confidence HIGH\.\n1\. harbour\/berths\.py:15-16 mooring_fee\n/);
    expect(reply.match(/^\d\. /gm).length).toBeLessThanOrEqual(3);
    expect(await call("retrieve", { question, explain: true })).toMatch(/^The best match .*\nConfidence HIGH: it has/);
  });

  test("node reads several at once, outlines a long file, and says how to go on in a long function", async () => {
    const { call } = text(await sharedHarbour());
    const several = await call("node", { id: ["mooring_fee", "tugs.py:6", "settings.py", "gull"] });
    expect(several).toContain(FEE);
    expect(several).toContain("harbour/tugs.py:5-6 Tug.fits\n5\t    def fits(self, ship):");
    expect(several).toMatch(/SECRET_KEY = "•+".*No node has the id or name "gull"/s);
    expect(await call("node", { id: "tides.py" })).toMatch(/Too long.*\n1-2 tide_0\n.*\n361-761 almanac$/s);
    const [, last, rest] = /(\d+)\t.*\n… more: (\S+)$/.exec(await call("node", { id: "almanac" }));
    expect(await call("node", { id: rest })).toMatch(new RegExp(`almanac\\n${Number(last) + 1}\\t.*761\\t.*399$`, "s"));
    expect(await call("node", { id: "tides.py:600" })).toMatch(/almanac\n585\t.*\n615\t[^\n]*$/s);
  });

  test("a pattern's lines come by file and function, within a path, and what is left is said", async () => {
    const { call } = text(await sharedHarbour());
    expect(await call("search", { text: "def fits", regex: true, path: "harbour/tugs.py" })).toBe(
      "harbour/tugs.py\n Tug.fits 5-6\n  5: def fits(self, ship):",
    );
    expect(await call("search", { text: "def fits", regex: true, path: "tests/" })).toBe("No line matches.");
    expect(await call("search", { text: "math.ceil", regex: true, bodies: 1 })).toContain(`mooring_fee\n${FEE}`);
    const long = await call("search", { text: "day", regex: true, path: "*.py" });
    expect(long).toMatch(/401 lines in all\. The rest, from offset \d+, are mostly in: harbour\/tides\.py/);
    expect(long.length).toBeLessThan(3000);
  });

  test("traverse and impact take a name, and give each caller's line", async () => {
    const { call } = text(await sharedHarbour());
    const caller = "harbour/tugs.py:5-6 Tug.fits (CALLS it, line 6)";
    expect(await call("traverse", { id: "mooring_fee", direction: "in", edges: ["CALLS"] })).toContain(caller);
    const impact = await call("impact", { subject: "mooring_fee" });
    expect(impact).toContain(caller);
    expect(impact).toContain("Tests to run: tests/test_berths.py");
  });

  test.each(["text", "json"])("a bundle's budget holds for the whole %s reply, in a retrieval too", async (view) => {
    const server = inProcess(await sharedHarbour(), view);
    for (const { call } of [server, await server.begin("tides")]) {
      const reply = await call("bundle", { task: "change the tide at high water", budget: 900 });
      const sent = view === "text" ? reply : JSON.stringify(reply);
      expect(sent).toContain("def tide_");
      expect(Buffer.byteLength(sent)).toBeLessThanOrEqual(2700);
    }
  });
});

describe("in a retrieval", () => {
  test("no line is sent twice, unless its reply was cancelled", async () => {
    const { call } = await text(await sharedHarbour()).begin("equinox");
    expect(await call("node", { id: "berths.py:15-16" })).toContain(FEE);
    expect(await call("node", { id: "berths.py:12-16" })).toMatch(/12\t.*\n13\n14\n15-16 \(sent above\)$/);
    let asked = 0;
    const cancelledMidway = {
      get aborted() {
        return asked++ > 0;
      },
    };
    await call("node", { id: "Tug" }, { signal: cancelledMidway });
    expect(await call("node", { id: "Tug" })).toContain("4\tclass Tug:");
  });

  test("finish takes places and loose quotations, and only confirms", async () => {
    const { call } = await text(await sharedHarbour()).begin("equinox");
    await expect(call("finish", answering("harbour/tugs.py:5"))).rejects.toThrow('returned "harbour/tugs.py:5"');
    await call("node", { id: "Berth" });
    const answer = [
      { node_id: "harbour/berths.py:11", quote: "whether the ship  can moor" },
      { node_id: "Berth", quote: "8\t        self.length=length" },
    ];
    expect(await call("finish", answering(...answer))).toBe("Accepted: 2 nodes, HIGH, 1 iteration.");
  });

  test("a loose quotation becomes the record's own words, and a false one comes back with the nearest", async () => {
    const { call } = await inProcess(await sharedHarbour()).begin("equinox");
    await call("node", { id: "Berth.fits" });
    const claim = (quote) => answering({ node_id: "Berth.fits", quote });
    await expect(call("finish", claim("return ship.width <= self.length"))).rejects.toThrow(
      /does not say.*\nThe nearest text .* is: return ship\.length <= self\.length$/s,
    );
    expect((await call("finish", claim("the ship can `moor`"))).answer[0].excerpt).toBe("the `ship` can moor");
  });

  test("the bounds are mentioned only when they are near, and finish names the feedback", async () => {
    const workspace = birdWorkspace([], { "retriever.yaml": "guidance: Birds are notes." });
    const { briefing, call } = await inProcess(workspace, "text").begin(QUESTION);
    expect(briefing).toMatch(/Guidance: Birds are notes\.\nLabels: Note, Place.*\{lighthouse\}.*on the cape/s);
    const replies = [];
    for (const bird of BIRDS.slice(0, 7)) replies.push(await call("search", { text: bird }));
    expect(replies.map((reply) => reply.includes("Left: searches"))).toEqual([...Array(6).fill(false), true]);
    const finished = await call("finish", { ...answering("auk"), suggestions: [suggestionFor("auk")] });
    expect(finished).toMatch(/^Accepted: 1 node.*\nFeedback: .*retrieval-feedback/);
  });
});

describe("on an ontology", () => {
  test("each tool answers from the example in under 6 KB", async () => {
    const { call } = text(EXAMPLE);
    const calls = [
      ["retrieve", { question: "Why can a customer be charged twice?" }, "lineage/bookshop/refactoring-scopes/detail/"],
      ["retrieve", { question: "What endpoints does the order API expose?" }, "POST /api/orders"],
      ["search", { labels: ["Feature"] }, "{F-004}"],
      ["node", { id: "REFACTOR-001" }, "severity=HIGH"],
      ["traverse", { id: "F-003" }, "StockLedger"],
      ["impact", { subject: "StockLedger" }, "{F-003}"],
      ["ownership", { subject: "POST /api/orders" }, "handler: "],
      ["dedup", { text: "Clicking Pay twice charges the customer twice" }, "{REFACTOR-001}"],
    ];
    for (const [name, input, expected] of calls) {
      const reply = await call(name, input);
      expect(reply).toContain(expected);
      expect(Buffer.byteLength(reply)).toBeLessThan(6000);
    }
  });

  test.each([
    ["search", { text: "nests" }],
    ["search", { text: "nests", regex: true }],
    ["search", { labels: ["Note"] }],
    ["retrieve", { question: QUESTION }],
  ])("%s %j says when the offset is past the end", async (name, input) => {
    expect(await text(birdWorkspace()).call(name, { ...input, offset: 99 })).toContain("`offset` is past the last");
  });

  test("a long set and a long record are paged without loss", async () => {
    const many = Array.from({ length: 130 }, (_, i) => ({
      id: `n${i}`,
      label: "Feature",
      title: `灯台 ${i} `.repeat(15),
    }));
    const lines = Array.from({ length: 4000 }, (_, i) => `第${i}行の記録`);
    const { call } = text(birdWorkspace([...many, { id: "long", text: lines.join("\n") }]));
    const pages = async (name, input, pattern) => {
      const found = [];
      for (let offset = 0; !Number.isNaN(offset); ) {
        const page = await call(name, { ...input, offset });
        found.push(...page.match(pattern));
        offset = Number(/more: .*offset (\d+)/.exec(page)?.[1]);
      }
      return found;
    };
    const ids = many.map(({ id }) => id);
    expect(await pages("search", { labels: ["Feature"] }, /(?<=\{)n\d+/g)).toEqual(ids);
    expect((await pages("retrieve", { question: "List every feature" }, /(?<=\{)n\d+/g)).sort()).toEqual(ids.sort());
    expect(await pages("node", { id: "long", section: "text" }, /^第.*/gm)).toEqual(lines);
  });
});

test("a commit has its date and author, and a line that changes in a retrieval is sent again", async () => {
  const root = emptyRepository();
  commitAs(root, "Round the mooring fee up", HARBOUR, "2024-03-04T12:00:00Z");
  const { call } = await text(root).begin("equinox");
  expect(await call("search", { text: "round fee", labels: ["Commit"] })).toMatch(
    /^1\. commit:[0-9a-f]{40} 2024-03-04 test: Round the mooring fee up$/,
  );
  expect(await call("node", { id: "berths.py:15-16" })).toContain(FEE);
  writeFiles(root, { "harbour/berths.py": HARBOUR["harbour/berths.py"].replace("math.ceil", "round") });
  expect(await call("node", { id: "berths.py:15-16" })).toMatch(/16\t {4}return round.*changed after it was indexed/s);
});
