import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openRetriever } from "../../../src/index.js";
import { listFeedback, resolveFeedback } from "../../../src/retrieval/feedback/review.js";
import { runCli } from "../../support/cli.js";
import { scratchFolder } from "../../support/files.js";
import { ask, edit, filesIn, folderOf, MAILER, REFUND, shop, sidecar, thinShop, withShop, written } from "./harness.js";

const listed = (workspace, status = "all") => withShop(workspace, (ontology) => listFeedback(ontology, { status }));
const decide = (workspace, id, verdict) => withShop(workspace, (ontology) => resolveFeedback(ontology, id, verdict));
const statusIn = async (workspace) => (await listed(workspace)).groups[0].suggestions[0].status;
const logOf = (workspace) => join(folderOf(workspace), "decisions.jsonl");

async function raisedOnce() {
  const workspace = thinShop();
  const [{ id }] = written(await ask(workspace, "refund an order"));
  return { workspace, id };
}

const BY_HAND = `# Retrieval feedback — café receipts

## Retrieval
- query as asked: "Who mails the café's receipts?"
- answer: none: really · confidence HIGH

## Refinement suggestions
Two things stood out.

- node_id: "F-009" (second hypothesis, F-009.yaml:12)
  returned_for_query: "receipts" (not returned)
  observed_problem: weak-embed-text / thin-sidecar
  evidence: It says: nothing
  suggested_refinement: "Say more."

- node_id: "${MAILER}"
  observed_problem: missing-edge
  evidence: "No edges."
  suggested_refinement: "Add one."
  retriever_confidence: high
`;

describe("list", () => {
  test("groups by node and problem, and ranks by different questions", async () => {
    const workspace = thinShop({ "understanding/mailer.md": sidecar(MAILER, "TBD") });
    await ask(workspace, "receipt mailer", { answer: [MAILER] });
    for (const question of ["refund an order", "Refund an order!", "who may refund"]) await ask(workspace, question);
    expect((await listed(workspace)).groups).toMatchObject([
      { node_id: REFUND, cite: "nodes.jsonl:1", questions: 2, suggestions: [{ node_state: "unchanged" }] },
      { node_id: MAILER, questions: 1 },
    ]);
  });

  test("recovers a hand-written list item by item", async () => {
    const { groups, warnings } = await listed(shop({ "retrieval-feedback/a.md": BY_HAND }));
    const cited = (line) => [{ question: "Who mails the café's receipts?", cite: `retrieval-feedback/a.md:${line}` }];
    expect(warnings).toEqual([]);
    expect(groups.flatMap(({ suggestions }) => suggestions)).toMatchObject([
      { node_id: "F-009", observed_problem: "weak-embed-text", evidence: "It says: nothing", raised: cited(10) },
      { node_id: "F-009", observed_problem: "thin-sidecar", node_state: "missing" },
      { node_id: MAILER, retriever_confidence: "HIGH", node_state: "unknown", raised: cited(16) },
    ]);
  });

  test.each([
    ["a byte-order mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["Windows-1252", (text) => Buffer.from(text.replaceAll("—", "-"), "latin1")],
    ["decomposed accents, and no final newline", (text) => text.normalize("NFD").trimEnd()],
    ["other letter case", (text) => text.replaceAll("node_id", "Node_ID").replace("missing-edge", "Missing_Edge")],
    ["tabs", (text) => text.replace(/^ {2}/gm, "\t")],
    ["a fence", (text) => `${text.replace("stood out.\n\n", "stood out.\n```yaml\n")}\`\`\`\n`],
  ])("reads %s as the clean file", async (_, saved) => {
    const [clean, other] = [BY_HAND, saved(BY_HAND)].map((text) => shop({ "retrieval-feedback/a.md": text }));
    expect(await listed(other)).toEqual(await listed(clean));
  });

  test("reads the older YAML form", async () => {
    const older =
      "artefact: retrieval-feedback\nrefinement_candidates:\n  - kind: id-drift\n    node_id_in_substrate: 7\n" +
      "    evidence_of_drift: |-\n      It moved.\n    suggested_action: Rename it.\n";
    expect((await listed(shop({ "retrieval-feedback/old.yml": older }))).groups).toMatchObject([
      {
        node_id: "7",
        observed_problem: "id-drift",
        suggestions: [{ evidence: "It moved.", suggested_refinement: "Rename it." }],
      },
    ]);
  });

  test("damage costs only its own item or file, and is named with its line", async () => {
    const { counts, warnings } = await listed(
      shop({
        "retrieval-feedback/a.md": `${BY_HAND}- evidence: of nothing\n<<<<<<< ours\n=======\n>>>>>>> theirs\n`,
        "retrieval-feedback/b.md": BY_HAND.replace("- answer", "- format_version: 2\n- answer").replace(
          "F-009",
          "F-010",
        ),
        "retrieval-feedback/c.md": "Notes from lunch.",
        "retrieval-feedback/decisions.jsonl": '{"id": "S-1"\n{"id": "S-2", "decision": "maybe"}\n',
        "retrieval-feedback/README.md": "What this folder is for.",
      }),
    );
    expect(counts.open).toBe(3);
    expect(warnings.map((warning) => warning.replace("retrieval-feedback/", "")).sort()).toEqual(
      [/^a.md:21: .*needs a node_id/, /^a.md:22: merge-conflict/, /^b.md:1: .*format_version 2.*Update/, /^c.md:1: /]
        .concat(/^decisions.jsonl:1: /, /^decisions.jsonl:2: /)
        .map((pattern) => expect.stringMatching(pattern)),
    );
  });
});

describe("resolve", () => {
  test("appends, even after a row with no final newline, and rewrites nothing", async () => {
    const { workspace, id } = await raisedOnce();
    const file = join(folderOf(workspace), filesIn(workspace)[0]);
    const before = readFileSync(file, "utf8");
    await decide(workspace, id, "rejected");
    const first = readFileSync(logOf(workspace), "utf8").trimEnd();
    writeFileSync(logOf(workspace), first);
    await decide(workspace, id, "applied");
    const [kept, added] = readFileSync(logOf(workspace), "utf8").split("\n");
    expect([readFileSync(file, "utf8"), kept]).toEqual([before, first]);
    expect(JSON.parse(added)).toMatchObject({ format_version: 1, id, decision: "applied", node_id: REFUND });
    expect(await listed(workspace, "open")).toMatchObject({ groups: [], counts: { open: 0, applied: 1, rejected: 0 } });
  });

  test("a rejected suggestion is not raised again until its node changes", async () => {
    const { workspace, id } = await raisedOnce();
    await decide(workspace, id, "rejected");
    edit(workspace, { "understanding/mailer.md": sidecar(MAILER, "Another node changes.") });
    expect(written(await ask(workspace, "who may refund"))).toEqual([]);
    edit(workspace, { "understanding/refund.md": sidecar(REFUND, "Still to write.") });
    expect(await statusIn(workspace)).toBe("rejected");
    expect(written(await ask(workspace, "refund an order"))).toMatchObject([{ id }]);
    expect(await statusIn(workspace)).toBe("open");
  });

  test("an applied suggestion opens again when a new question still meets the defect", async () => {
    const { workspace, id } = await raisedOnce();
    await decide(workspace, id, "applied");
    await ask(workspace, "refund an order");
    expect(await statusIn(workspace)).toBe("applied");
    await ask(workspace, "who may refund");
    expect(await statusIn(workspace)).toBe("open");
  });

  test("never appends through a link, or to a log that the row would garble", async () => {
    const [linked, wide] = [await raisedOnce(), await raisedOnce()];
    const outside = join(scratchFolder(), "notes.txt");
    writeFileSync(outside, "mine");
    symlinkSync(outside, logOf(linked.workspace));
    await expect(decide(linked.workspace, linked.id, "applied")).rejects.toThrow("symbolic link");
    expect(readFileSync(outside, "utf8")).toBe("mine");
    writeFileSync(logOf(wide.workspace), Buffer.from('\ufeff{"id": "S-1", "decision": "applied"}\n', "utf16le"));
    await expect(decide(wide.workspace, wide.id, "applied")).rejects.toThrow("Save it as UTF-8");
  });
});

test("the library lists and decides", async () => {
  const { workspace, id } = await raisedOnce();
  const retriever = await openRetriever({ workspace });
  await expect(retriever.resolveFeedback(id, "maybe")).rejects.toThrow("applied or rejected");
  await expect(retriever.listFeedback({ status: "new" })).rejects.toThrow("Unknown status");
  await retriever.resolveFeedback(id, "rejected", { note: "it is generated" });
  const { groups } = await retriever.listFeedback({ status: "rejected" });
  expect(groups[0].suggestions).toMatchObject([{ id, decision: { note: "it is generated" } }]);
  await retriever.close();
});

test("the command lists, shows and decides, and refuses what is unclear", async () => {
  const { workspace, id } = await raisedOnce();
  const feedback = (...args) => runCli(["feedback", ...args, "--workspace", workspace]);
  expect((await feedback("list")).stdout).toMatch(new RegExp(`thin-sidecar +1 question\\n +${id}`));
  expect((await feedback("show", id)).stdout).toContain("question: refund an order");
  for (const flags of [[], ["--applied", "--rejected"]])
    expect(await feedback("resolve", id, ...flags)).toMatchObject({ status: 2, stdout: "" });
  expect(await feedback("resolve", id.slice(0, -1), "--applied")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`Did you mean ${id}?`),
  });
  expect((await feedback("resolve", id, "--rejected")).status).toBe(0);
  expect((await feedback("list", "--json")).json()).toMatchObject({ groups: [], counts: { rejected: 1 } });
});
