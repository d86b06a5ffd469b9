export const hit = (node_id, title, more = {}) => ({
  repo: "shop",
  node_id,
  label: "CodeNode",
  title,
  score: 1,
  source_file: "nodes.jsonl",
  source_line: 3,
  cite: "nodes.jsonl:3",
  ...more,
});

export const edge = (source, type, target, inferred = false) => ({
  source,
  type,
  target,
  inferred,
  cite: "edges.jsonl:2",
});

const step = (tool, outcome) => ({ tool, input: { text: "holds" }, why: "It may name the job.", outcome });

const TITLES = {
  sweeper: "HoldSweeper",
  ledger: "StockLedger",
  race: "Two checkouts race for the last copy",
  late: "A late payment revives a cancelled order",
  feature: "Stock holds for unpaid orders",
  ghost: "LegacyHolds",
};

/** A retrieval of two iterations that uses every field the page shows. */
export function sampleReport() {
  const retrieval = {
    question: "What cleans up after the stock ledger?",
    repo: "shop",
    generation: "0123456789abcdef",
    planner: "local",
    answer: [
      hit("sweeper", TITLES.sweeper, {
        kind: "service",
        route: "POST /jobs/sweep",
        excerpt: "`HoldSweeper` runs once a minute.",
        excerpt_cite: "understanding/sweeper.md:12",
        location: { path: "src/HoldSweeper.java", line: 18 },
        observed: { count: 3, error_count: 1, last_seen: "2024-03-01T10:00:00Z", cite: "access.log:9" },
        duplicates: ["old-sweeper"],
      }),
      hit("race", TITLES.race, { label: "RefactoringScope", severity: "HIGH" }),
    ],
    related: [hit("feature", TITLES.feature, { label: "Feature" })],
    summary: "HoldSweeper releases the expired holds.",
    confidence: "HIGH",
    confidence_reason: "Every part of the question is covered.",
    set: { filter: "services that import StockLedger", count: 2 },
    conflicts: [{ node_id: "race", relation: "corrects", by: hit("late", TITLES.late) }],
    coverage: { decision: "act", gaps: ["No test covers the sweep."] },
    iterations: 2,
    stop_reason: "converged",
    trace: [
      {
        number: 1,
        query: "stock ledger",
        why: "The question as asked.",
        steps: [step("search", "3 hits")],
        read: ["ledger"],
        walked: [edge("ledger", "PART_OF_FEATURE", "feature"), edge("ghost", "PART_OF_FEATURE", "feature")],
        added: ["ledger", "feature", "ghost", "race"],
      },
      {
        number: 2,
        query: "expired holds",
        why: "The ledger leaves them to another job.",
        steps: [step("search", "1 hit"), { ...step("node", "No such node."), failed: true }],
        read: ["sweeper"],
        walked: [edge("ledger", "MENTIONS", "sweeper", true), edge("late", "MENTIONS", "race", true)],
        added: ["sweeper", "late"],
      },
    ],
    search: { requested_mode: "auto", mode: "lexical", fallback_reason: "no embeddings" },
    freshness: { decision: "unknown", reason: "There is no checkout to compare with." },
    warnings: ["One file is damaged."],
    feedback_file: "retrieval-feedback/sweep.md",
  };
  const nodes = Object.entries(TITLES).map(([node_id, title]) => ({
    node_id,
    label: "CodeNode",
    title,
    cite: `${node_id}.md:1`,
    ...(node_id === "ghost" && { stub: true }),
    props: {},
    sections: [{ name: "understanding", text: `All about ${title}.`, cite: `${node_id}.md:7` }],
  }));
  const lines = ["void sweep() {", "  // Runs once a minute.", "  holds.release();", "}"];
  const ledger = { path: "src/StockLedger.java", line: 40 };
  Object.assign(nodes[1], { location: ledger, route: "GET /stock", code: { ...ledger, lines, omitted: 0 } });
  const files = [
    { file: "nodes.jsonl", isSource: false, path: "lineage/shop/nodes.jsonl", href: "lineage/shop/nodes.jsonl" },
    { file: "src/HoldSweeper.java", isSource: true, path: "src/HoldSweeper.java", href: "src/HoldSweeper.java" },
  ];
  return { retrieval, nodes, files, next: [] };
}

export const HOSTILE =
  "</script></title></noscript><!--<script>window.broken=1</script><img " +
  `src=x onerror="window.broken=1">'"&amp;$&\u2028`;

/** The sample with markup after every string, except those that choose among fixed values. */
export function hostileReport() {
  const fixed = ["stop_reason", "relation", "decision"];
  return JSON.parse(JSON.stringify(sampleReport()), (key, value) =>
    typeof value === "string" && !fixed.includes(key) ? value + HOSTILE : value,
  );
}
