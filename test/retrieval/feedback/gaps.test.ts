import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { retrievalLines } from "../../../src/app/cli/render/retrieval.js";
import { runGoldSet } from "../../../src/app/eval/run.js";
import { listFeedback, resolveFeedback } from "../../../src/retrieval/feedback/review.js";
import { subjectAmong } from "../../../src/retrieval/feedback/subject.js";
import { addFeedback } from "../../../src/retrieval/library/add-feedback.js";
import { indexHandleFor } from "../../../src/retrieval/library/locate.js";
import { retrieve } from "../../../src/retrieval/library/retrieve.js";
import { extract } from "../../../src/sources/code/extract.js";
import { repository } from "../../support/checkouts.js";
import { runCli } from "../../support/cli.js";
import { jsonl, scratchFolder, workspaceWith, writeFiles } from "../../support/files.js";
import { ask, edit, filesIn, MAILER, REFUND, shop, sidecar, TELLING, withShop, written } from "./harness.js";

/** With the real planner. */
function asked(workspace, question, options = {}) {
  const handle = indexHandleFor({ workspace, ...options });
  return handle.use((ontology) => retrieve(ontology, question, { feedback: true })).finally(() => handle.close());
}
const described = () => shop({ "understanding/refund.md": sidecar(REFUND, TELLING) });
const CODE = { "src/loyalty.py": 'def award_loyalty_points(user):\n    """Awards loyalty points."""\n    return 1\n' };
const LOYALTY = "where are loyalty points awarded";

describe("missing-node", () => {
  test("names the subject, the nearest nodes and a file, once", async () => {
    const workspace = described();
    const question = "does refundOrder use KafkaPublisher";
    expect(written(await ask(workspace, question, { confidence: "LOW" }))).toMatchObject([
      {
        node_id: "subject:kafkapublisher",
        observed_problem: "missing-node",
        evidence: expect.stringContaining(`Nearest: ${REFUND} (`),
        suggested_refinement: expect.stringContaining("understanding/refund.md"),
        file_to_change: "concepts/detail/entities/kafkapublisher.yaml",
      },
    ]);
    expect((await ask(workspace, question, { confidence: "LOW" })).feedback_file).toBeNull();
  });

  test("is raised by a weak answer that is still a lead for an unseen name, and not for an unseen word", async () => {
    const raised = async (word) =>
      written(await ask(described(), `who gives a customer their money back by ${word}`, { confidence: "LOW" }));
    expect(await raised("cheque")).toEqual([]);
    expect(await raised("Stripe")).toMatchObject([{ node_id: "subject:stripe" }]);
  });

  test("names the sidecar of a code node that the ontology has, where the source gives the answer", async () => {
    const id = "shop python src/a.py function:f1";
    const workspace = workspaceWith({ "nodes.jsonl": jsonl([{ id, descriptor: "f1", path: "src/a.py:1" }]) });
    const source = scratchFolder();
    repository(source, { "src/a.py": CODE["src/loyalty.py"].replace("award_loyalty_points", "f1") });
    expect(written(await asked(workspace, LOYALTY, { source }))).toMatchObject([
      { file_to_change: "understanding/shop__python__src_a.py__function__f1.md" },
    ]);
  });

  test("rewordings count together and come first, and one rejection settles them", async () => {
    const workspace = described();
    for (const question of ["where is bitcoin mined", "kafka partitions", "how is kafka partitioned", "is there kafka"])
      await asked(workspace, question);
    const { groups } = await withShop(workspace, listFeedback);
    expect(groups.map(({ node_id, questions }) => [/kafka|bitcoin/.exec(node_id)[0], questions])).toEqual([
      ["kafka", 3],
      ["bitcoin", 1],
    ]);
    await withShop(workspace, (ontology) => resolveFeedback(ontology, groups[0].suggestions[0].id, "rejected"));
    expect((await asked(workspace, "what about Kafka")).feedback_file).toBeNull();
    expect(subjectAmong("subject:saml login", ["subject:ldap login"])).toBe("subject:saml login");
  });

  test.each(["beside", "around"])("shows the places in a checkout that lies %s the ontology", async (where) => {
    const workspace = described();
    const source = where === "around" ? workspace : scratchFolder();
    repository(source, CODE);
    for (const question of [LOYALTY, `${LOYALTY} to a user`]) {
      const retrieval = await asked(workspace, question, { source });
      expect(retrieval.answer).toEqual([]);
      expect(new Set(retrieval.source_places.map(({ path }) => path))).toEqual(new Set(["src/loyalty.py"]));
      expect(retrievalLines(retrieval).join("\n")).toMatch(/In the source, and not in the ontology:\n.*loyalty\.py:1/);
      expect(written(retrieval)[0].suggested_refinement).toMatch(/^Enrich .*src\/loyalty\.py:1/);
    }
    await asked(workspace, "where is bitcoin mined", { source });
    expect((await asked(workspace, "where is bitcoin mined", { source })).source_places).toBeUndefined();
    expect((await asked(workspace, LOYALTY, { source, exclude: ["src"] })).source_places).toBeUndefined();
  });

  test("an answered question leaves the source alone, and a source that fails costs only a warning", async () => {
    await withShop(described(), async (ontology) => {
      const failing = { ...ontology, withSource: () => Promise.reject(new Error("it is too large")) };
      expect(await retrieve(failing, "refundOrder", { feedback: true })).toMatchObject({ warnings: [] });
      const retrieval = await retrieve(failing, LOYALTY, { feedback: true });
      expect(retrieval.warnings).toEqual(["The source was not searched: it is too large."]);
      expect(written(retrieval)).toHaveLength(1);
    });
  });

  test("is not raised with no lineage/, nor by an extracted one", async () => {
    const project = scratchFolder();
    repository(project, CODE);
    expect((await asked(project, "where is bitcoin mined")).feedback_file).toBeNull();
    expect(existsSync(join(project, "lineage"))).toBe(false);
    const extracted = writeFiles(scratchFolder(), CODE);
    await extract({ dir: extracted, workspace: extracted, repo: "shop" });
    expect((await asked(extracted, "where is bitcoin mined")).feedback_file).toBeNull();
  });
});

describe("on the way to the answer", () => {
  const FILE = "feature-flows/detail/F-001.yaml";
  const feature = (reference) =>
    shop({ [FILE]: `feature_id: F-001\nfeature_name: Thank buyers\ncontributing_nodes: ["${reference}"]\n` });

  test.each([
    [MAILER.replace("Receipt", "Reciept"), MAILER],
    [REFUND.replace("PaymentController", "BillingController"), REFUND],
    [`${REFUND}ById`, REFUND],
  ])("the broken reference %j is raised with its likely target", async (reference, target) => {
    expect(written(await asked(feature(reference), "Thank buyers"))).toMatchObject([
      {
        node_id: "F-001",
        observed_problem: "missing-edge",
        target,
        suggested_refinement: `Replace ${reference} with ${target} in ${FILE}.`,
        file_to_change: FILE,
      },
    ]);
  });

  test("so is one that was meant for the answer, from a record that the question never found", async () => {
    const workspace = feature(MAILER.replace("Receipt", "Reciept"));
    expect(written(await asked(workspace, "ReceiptMailer"))).toMatchObject([{ node_id: "F-001", target: MAILER }]);
    expect(written(await asked(workspace, "refundOrder"))).toEqual([]);
  });

  test("code that a feature names and does not list, when its code is asked for", async () => {
    const workspace = feature(REFUND);
    const text = `feature_id: F-001\nfeature_name: Thank buyers\ndescription: Done by ReceiptMailer.\n`;
    const raised = async () => written(await ask(workspace, "what code thanks buyers", { answer: ["F-001"] }));
    edit(workspace, { [FILE]: `${text}contributing_nodes: ["${MAILER}"]` });
    expect((await raised()).map(({ observed_problem }) => observed_problem)).not.toContain("missing-edge");
    edit(workspace, { [FILE]: text });
    expect(await raised()).toMatchObject([{ node_id: "F-001", observed_problem: "missing-edge", target: MAILER }]);
  });

  test("code that was asked for, and lacks the words of the feature that lists it", async () => {
    const options = { answer: ["F-001"] };
    expect(written(await ask(feature(MAILER), "where do we thank buyers", options))).toMatchObject([
      { node_id: MAILER, observed_problem: "weak-embed-text", suggested_refinement: expect.stringContaining("buyers") },
    ]);
    expect(written(await ask(feature(MAILER), "why do we thank buyers", options))).toEqual([]);
    const workspace = feature(MAILER);
    edit(workspace, { "understanding/m.md": sidecar(MAILER, `Thanks buyers. ${TELLING}`) });
    expect(written(await ask(workspace, "where do we thank buyers", options))).toEqual([]);
  });

  test("one with no likely target is raised only if the question asks about it", async () => {
    const target = "shop java promo service:VoucherBook";
    const options = { answer: ["F-001"] };
    expect(written(await ask(feature(target), "thank buyers", options))).toEqual([]);
    expect(written(await ask(feature(target), "thank buyers with VoucherBook", options))).toMatchObject([{ target }]);
  });

  test("a missing sidecar, where most code of the kind has one", async () => {
    const ids = ["Alpha", "Bravo", "Charlie"].map((name) => `shop java a service:${name}Sender`);
    const nodes = jsonl(ids.map((id) => ({ id, kind: "service", descriptor: id.split(":")[1] })));
    const workspace = workspaceWith({ "nodes.jsonl": nodes, "understanding/b.md": sidecar(ids[1], TELLING) });
    expect(written(await asked(workspace, "AlphaSender"))).toEqual([]);
    edit(workspace, { "understanding/c.md": sidecar(ids[2], TELLING) });
    expect(written(await asked(workspace, "AlphaSender"))).toMatchObject([
      { observed_problem: "thin-sidecar", file_to_change: "understanding/shop__java__a__service__AlphaSender.md" },
    ]);
  });
});

describe("feedback add", () => {
  const question = "who posts the invoice to a shopper";
  const add = (workspace, ...args) => withShop(workspace, (ontology) => addFeedback(ontology, ...args));
  const scored = async (workspace) => (await withShop(workspace, (ontology) => runGoldSet(ontology))).questions;

  test("becomes a suggestion and a question for eval, which applying it mends", async () => {
    const workspace = described();
    const run = await runCli(["feedback", "add", question, "--node", "ReceiptMailer", "--json"], { cwd: workspace });
    const { suggestions, questions_file } = JSON.parse(run.stdout);
    expect(suggestions).toMatchObject([{ node_id: MAILER, suggested_refinement: expect.stringContaining("invoice") }]);
    expect((await add(workspace, `${question}?`, [MAILER])).feedback_file).toBeNull();
    expect(readFileSync(questions_file, "utf8").trim().split("\n")).toHaveLength(1);
    const [before] = await scored(workspace);
    edit(workspace, { [suggestions[0].file_to_change]: sidecar(MAILER, "Posts the invoice to a shopper.") });
    const [after] = await scored(workspace);
    expect([before.loop.score, after.loop.score]).toEqual([0, 1]);
    expect((await add(workspace, question, [MAILER])).suggestions).toEqual([]);
  });

  test.each([
    [question, [], "--node ID"],
    [question, ["ReceiptMailr"], "Near names"],
    [" ", [MAILER], "question"],
  ])("refuses %j with %j, and writes nothing", async (text, nodes, cause) => {
    const workspace = described();
    await expect(add(workspace, text, nodes)).rejects.toThrow(cause);
    expect(filesIn(workspace)).toEqual([]);
  });
});
