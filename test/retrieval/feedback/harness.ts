import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { listTool } from "../../../src/query/tools/list.js";
import { searchTool } from "../../../src/query/tools/search.js";
import { traverseTool } from "../../../src/query/tools/traverse.js";
import { indexHandleFor } from "../../../src/retrieval/library/locate.js";
import { conclude } from "../../../src/retrieval/library/retrieve.js";
import { Run } from "../../../src/retrieval/loop/run.js";
import { runPlanner } from "../../../src/retrieval/loop/runner.js";
import { jsonl, workspaceWith, writeFiles } from "../../support/files.js";

export const REFUND = "shop java PaymentController controller-method:refundOrder";
export const MAILER = "shop java mail service:ReceiptMailer";
const TAG = "shop openapi tags openapi-tag:payment";
export const TELLING = "Gives a customer their money back through the gateway, and records the reason for auditors.";

export const sidecar = (id, text, kind = /(\S+):/.exec(id)[1]) =>
  `---\nnode_id: "${id}"\nnode_kind: ${kind}\n---\n\n## understanding\n\n${text}\n`;

export const shop = (files = {}) =>
  workspaceWith({
    "nodes.jsonl": jsonl([
      { id: REFUND, kind: "controller-method", descriptor: "refundOrder", path: "src/PaymentController.java:20" },
      { id: MAILER, kind: "service", descriptor: "ReceiptMailer", path: "src/ReceiptMailer.java" },
      { id: TAG, kind: "openapi-tag", descriptor: "payment", path: "api.yaml" },
    ]),
    "edges.jsonl": jsonl([
      { src: TAG, dst: REFUND, type: "exposes", metadata: { http_method: "POST", path: "/api/orders/{id}/refund" } },
    ]),
    ...files,
  });

export const thinShop = (files = {}) => shop({ "understanding/refund.md": sidecar(REFUND, "TODO"), ...files });
export const edit = (workspace, files) => writeFiles(join(workspace, "lineage", "shop"), files);
export const folderOf = (workspace) => join(workspace, "lineage", "shop", "retrieval-feedback");
export const filesIn = (workspace) => (existsSync(folderOf(workspace)) ? readdirSync(folderOf(workspace)).sort() : []);

export const search = (text) => [searchTool, { text }];
export const walk = (id, depth = 1) => [traverseTool, { id, depth }];
export const list = (where) => [listTool, { where }];

export async function withShop(workspace, work) {
  const handle = indexHandleFor({ workspace });
  return handle.use(work).finally(() => handle.close());
}

/** A retrieval whose planner makes the given calls and gives the given answer. */
export function ask(workspace, question, { calls = [search(question)], answer = [REFUND], ...draft } = {}) {
  async function* planner() {
    for (const [tool, input] of calls) yield { type: "call", tool, input, why: "scripted" };
    const claims = answer.map((node_id) => ({ node_id }));
    yield {
      type: "finish",
      draft: { summary: "", confidence: "HIGH", confidence_reason: "", ...draft, answer: claims },
    };
  }
  return withShop(workspace, async (ontology) => {
    const run = new Run(ontology, question);
    const retrieval = await conclude(run, "local", await runPlanner(run, planner), { feedback: true });
    run.release();
    if (retrieval.stop_reason !== "converged") throw new Error(retrieval.warnings.join("\n"));
    return retrieval;
  });
}

/** A file's two lists, as a program that knows only the format would read them. */
export function parseFeedback(path) {
  const [title, facts, suggestions, ...rest] = readFileSync(path, "utf8").split(
    /## (?:Retrieval|Refinement suggestions)/,
  );
  return { title, facts: Object.assign({}, ...load(facts)), suggestions: load(suggestions), rest };
}

export const written = ({ feedback_file }) => (feedback_file ? parseFeedback(feedback_file).suggestions : []);
