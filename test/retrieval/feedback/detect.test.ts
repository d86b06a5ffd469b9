import { describe, expect, test } from "vitest";
import { extract } from "../../../src/sources/code/extract.js";
import { jsonl, scratchFolder, workspaceWith, writeFiles } from "../../support/files.js";
import {
  ask,
  edit,
  filesIn,
  list,
  MAILER,
  REFUND,
  search,
  shop,
  sidecar,
  TELLING,
  thinShop,
  walk,
  written,
} from "./harness.js";

const raised = async (...args) => written(await ask(...args));
const withSidecar = (...args) => shop({ "understanding/refund.md": sidecar(REFUND, ...args) });

test("a sound answer writes nothing, not even the folder", async () => {
  const workspace = withSidecar(TELLING);
  expect(await ask(workspace, "refund an order")).toMatchObject({ feedback_file: null, warnings: [] });
  expect(filesIn(workspace)).toEqual([]);
});

describe("thin-sidecar", () => {
  test.each([
    "TODO",
    "",
    "Refunds an order.",
    "N/A\n\n## security\n\nnone\n\n## concepts\n\n- entities: [Cart, Card, Bank, Fee, Tax, Coupon]",
  ])("an answer whose sidecar says %j", async (text) => {
    expect(await raised(withSidecar(text), "refund an order")).toMatchObject([
      {
        node_id: REFUND,
        observed_problem: "thin-sidecar",
        evidence: expect.stringContaining("understanding/refund.md:2"),
      },
    ]);
  });

  test("is raised in a set and in a near miss, but not in what the question never met", async () => {
    const thin = [{ node_id: REFUND, observed_problem: "thin-sidecar" }];
    expect(await raised(thinShop(), "every refund", { filter: "kind is controller-method" })).toMatchObject(thin);
    expect(await raised(thinShop(), "refund receipt", { answer: [MAILER] })).toMatchObject(thin);
    expect(await raised(thinShop(), "receipt", { answer: [MAILER] })).toEqual([]);
    expect(await raised(shop(), "refund an order")).toEqual([]);
  });

  test("findings count as what a sidecar says, and so does another script", async () => {
    expect(await raised(withSidecar(`Refunds.\n\n## security\n\n${TELLING}`), "refund an order")).toEqual([]);
    expect(await raised(withSidecar("通过支付网关把钱退还给顾客，并为审计人员记录原因。"), "refund an order")).toEqual(
      [],
    );
  });
});

describe("mis-description", () => {
  test.each([
    [[`Handles \`GET /api/orders/{id}/refund\`. ${TELLING}`], "says GET /api/orders/{id}/refund"],
    [[`Handles POST /api/returns. ${TELLING}`], "says POST /api/returns,"],
    [[TELLING, "config-prefix"], "gives its kind as config-prefix"],
  ])("a sidecar that disagrees: %j", async (args, evidence) => {
    expect(await raised(withSidecar(...args), "refund an order")).toMatchObject([
      { observed_problem: "mis-description", evidence: expect.stringContaining(evidence) },
    ]);
  });

  test.each([
    [[`Handles POST /api/orders/:order_id/refund. ${TELLING}`]],
    [[`Handles POST /orders/{id}/refund. ${TELLING}`]],
    [[`Undoes POST /api/charges, at POST /api/orders/{id}/refund. ${TELLING}`]],
    [[TELLING, "controller_method_handler"]],
  ])("another spelling is no disagreement: %j", async (args) => {
    expect(await raised(withSidecar(...args), "refund an order")).toEqual([]);
  });
});

describe("a sidecar about a peer", () => {
  const peers = (kind, key) =>
    ["maxSize", "minSize"].map((name) => ({
      id: `shop java Limits ${kind}:${name}`,
      kind,
      descriptor: name,
      metadata: key ? { key: `cart.${name}` } : {},
    }));

  test.each([
    [peers("service"), "`minSize` bounds a cart.", 1],
    [peers("service"), "`minSize` is the opposite of maxSize.", 0],
    [peers("service"), "Calls `minSize` first.", 0],
    [peers("service"), "`Unheard` bounds a cart.", 0],
    [peers("config-key-consumer", true), "Reads `cart.minSize` at start.", 1],
    [peers("config-key-consumer", true), "Reads `cart.maxSize` at start.", 0],
  ])("is a mis-description only if it never names its own: %#", async (nodes, opening, count) => {
    const [{ id }] = nodes;
    const files = { "nodes.jsonl": jsonl(nodes), "understanding/a.md": sidecar(id, `${opening} ${TELLING}`) };
    const problems = await raised(workspaceWith(files), "money back", { answer: [id] });
    expect(problems.map(({ observed_problem }) => observed_problem)).toEqual(Array(count).fill("mis-description"));
  });
});

describe("stale-finding", () => {
  const gap = (...ids) => ({
    "test-map/detail/TEST-GAP-001.yaml": [
      "gap_id: TEST-GAP-001\nbehaviour: Vouchers expire",
      `node_ids: ${JSON.stringify(ids)}\n`,
    ].join("\n"),
  });
  const GONE = "shop java promo service:VoucherBook";
  const options = { answer: ["TEST-GAP-001"] };

  test("a finding whose code the graph lacks", async () => {
    expect(await raised(shop(gap(GONE)), "do vouchers expire", options)).toMatchObject([
      { node_id: "TEST-GAP-001", observed_problem: "stale-finding", target: GONE },
    ]);
  });

  test("a finding in a sidecar that has lost its code node", async () => {
    const workspace = shop({
      "understanding/v.md": sidecar(GONE, `${TELLING}\n\n## security\n\nVouchers can be guessed.`),
    });
    expect(await raised(workspace, "vouchers guessed", { answer: [`${GONE}#security`] })).toMatchObject([
      { observed_problem: "stale-finding", target: GONE },
    ]);
  });

  test("not for a kind of code that a sizeable graph never has", async () => {
    const graphOf = (kind) => jsonl(Array.from({ length: 50 }, (_, n) => ({ id: `shop java a ${kind}:C${n}`, kind })));
    const among = (kind) => raised(workspaceWith({ "nodes.jsonl": graphOf(kind), ...gap(GONE) }), "vouchers", options);
    expect([(await among("service")).length, (await among("controller")).length]).toEqual([1, 0]);
  });

  test("a finding or a sidecar whose source file has changed since indexing, but not bare code", async () => {
    const project = writeFiles(scratchFolder(), {
      "pay.py": "def refund_order():\n    pass\n\ndef mail():\n    pass\n",
    });
    await extract({ dir: project, workspace: project, repo: "shop" });
    const [refund, mail] = ["refund_order", "mail"].map((name) => `shop python pay.py function:${name}`);
    edit(project, { "understanding/r.md": sidecar(refund, `${TELLING}\n\n## security\n\nAnyone may call it.`) });
    const answered = (id) => raised(project, `about ${id}`, { calls: [search(id)], answer: [id] });
    expect(await answered(`${refund}#security`)).toEqual([]);
    writeFiles(project, { "pay.py": "def refund_order(user):\n    pass\n\ndef mail():\n    pass\n" });
    for (const node_id of [`${refund}#security`, refund])
      expect(await answered(node_id)).toMatchObject([{ node_id, observed_problem: "stale-finding", target: "pay.py" }]);
    expect(await answered(mail)).toEqual([]);
  });

  test("not while some of its code is there, nor in a graph that has no code", async () => {
    expect(await raised(shop(gap(GONE, MAILER)), "do vouchers expire", options)).toEqual([]);
    expect(await raised(workspaceWith(gap(GONE)), "do vouchers expire", options)).toEqual([]);
  });
});

describe("weak-embed-text", () => {
  const [lost, reworded] = [search("zwrot"), search("money back gateway")];

  test("a best answer that only rewording found", async () => {
    expect(await raised(withSidecar(TELLING), "zwrot shopper", { calls: [lost, reworded] })).toMatchObject([
      {
        observed_problem: "weak-embed-text",
        returned_for_query: "money back gateway",
        suggested_refinement: expect.stringContaining("zwrot"),
      },
    ]);
  });

  test("not for a guess, for what the question would have found, or for a search by name", async () => {
    const workspace = withSidecar(TELLING);
    expect(await raised(workspace, "zwrot", { calls: [lost, reworded], confidence: "LOW" })).toMatchObject([
      { observed_problem: "missing-node" },
    ]);
    expect(await raised(workspace, "zwrot for auditors", { calls: [lost, reworded] })).toEqual([]);
    expect(await raised(workspace, "zwrot", { calls: [lost, search(REFUND)] })).toEqual([]);
  });
});

describe("missing-edge", () => {
  const feature = (description, ...nodes) => ({
    "feature-flows/detail/F-001.yaml":
      `feature_id: F-001\nfeature_name: Thank buyers\ndescription: ${description}\n` +
      `contributing_nodes: ${JSON.stringify(nodes)}\n`,
  });
  const walked = { calls: [search("thank buyers"), walk("F-001", 2)], answer: [MAILER] };
  const expected = (evidence) => [
    { node_id: "F-001", observed_problem: "missing-edge", target: MAILER, evidence: expect.stringContaining(evidence) },
  ];

  test("a link that only a mention supplied, to a walk or to a filter", async () => {
    const files = feature("Done by ReceiptMailer.");
    expect(await raised(shop(files), "thank buyers", walked)).toMatchObject(expected("only a mention (feature-flows"));
    const listed = { calls: [list({ connected_to: "F-001" })], answer: [MAILER], filter: "joined to F-001" };
    expect(await raised(shop(files), "thank buyers", listed)).toMatchObject(expected("only a mention"));
  });

  test("a link that only a broken reference supplied", async () => {
    const workspace = shop(feature("Sends a note.", "shop java postal service:ReceiptMailer"));
    expect(await raised(workspace, "thank buyers", walked)).toMatchObject(expected("postal service:ReceiptMailer"));
  });

  test.each([MAILER, `${MAILER} (sends it)`, MAILER.replace("shop ", "")])("not where %j asserts it", async (id) => {
    expect(await raised(shop(feature("Done by ReceiptMailer.", id)), "thank buyers", walked)).toEqual([]);
  });

  test("not for what a search found anyway, nor between nodes that no edge type joins", async () => {
    const calls = [search("receipt mailer"), walk("F-001")];
    expect(await raised(shop(feature("Done by ReceiptMailer.")), "receipt mailer", { ...walked, calls })).toEqual([]);
    const notes = jsonl([
      { id: "a", label: "Note", title: "Spring fair", text: "It is held in Upper Wellow." },
      { id: "b", label: "Note", title: "Upper Wellow", text: "A village." },
    ]);
    const hop = { calls: [search("spring fair"), walk("a")], answer: ["b"] };
    expect(await raised(workspaceWith({ "nodes.jsonl": notes }), "spring fair", hop)).toEqual([]);
  });
});

describe("a planner's suggestions", () => {
  const claim = {
    node_id: REFUND,
    observed_problem: "mis-description",
    evidence: "No audit record is made.",
    suggested_refinement: "Drop the claim.",
  };

  test("are written once checked, with the query that really returned the node", async () => {
    const suggestions = [{ ...claim, quote: "records the reason", returned_for_query: "never asked", target: "whim" }];
    const [only, ...rest] = await raised(withSidecar(TELLING), "refund an order", { suggestions });
    expect(only).toMatchObject({ ...claim, evidence: expect.stringContaining("records the reason") });
    expect([only.returned_for_query, only.target, rest]).toEqual(["refund an order", undefined, []]);
  });

  test.each([
    [{ node_id: MAILER }, "No tool in this retrieval returned"],
    [{ node_id: "invented" }, "No tool in this retrieval returned"],
    [{ quote: "sends a pigeon" }, "does not say"],
    [{ evidence: "  " }, "evidence"],
    [{ observed_problem: "ugly" }, "observed_problem"],
    [{ observed_problem: "missing-edge", target: "invented" }, "No tool in this retrieval returned"],
    [{ observed_problem: "missing-edge", target: "shop openapi tags openapi-tag:payment" }, "already joins"],
  ])("%j is refused, with a warning", async (fault, cause) => {
    const options = { calls: [search("refund an order"), walk(REFUND)], suggestions: [{ ...claim, ...fault }, null] };
    const retrieval = await ask(withSidecar(TELLING), "refund an order", options);
    expect(retrieval).toMatchObject({ feedback_file: null, answer: [{ node_id: REFUND }] });
    expect(retrieval.warnings.join()).toContain(cause);
  });
});
