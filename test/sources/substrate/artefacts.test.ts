import { describe, expect, it } from "vitest";
import { jsonl } from "../../support/files.js";
import { CONTROLLER, FIXTURE, HANDLER, SIDECAR, TAG } from "./fixture.js";
import { loadFiles, problemAt } from "./load.js";

const graph = loadFiles(FIXTURE);

describe("a sound substrate", () => {
  it("gives one node for each artefact, cited at its line", () => {
    const cited = graph.nodes.filter(({ stub }) => !stub).map((node) => `${node.labels} ${node.id} ${node.line}`);
    expect(graph.problems).toEqual([]);
    expect(cited).toEqual([
      `CodeNode ${CONTROLLER} 1`,
      `CodeNode,Sidecar ${HANDLER} 2`,
      `CodeNode ${TAG} 3`,
      "Finding 7 4",
      "Doc documentation docs/cart.md 1",
      "Doc documentation docs/cart.md#limits 2",
      "ADR ADR-0001 1",
      "Test test/CartTest.java::CartTest 1",
      `Finding ${HANDLER}#security 24`,
      "Concept entity:cart 1",
      "Feature,FeatureReflection F-001 1",
      "TestGap TEST-GAP-002 1",
      "RefactoringScope REFACTOR-004 1",
      "DocGap DOC-GAP-005 1",
      "ImplicitADR ADR-CANDIDATE-003 1",
      "ShoeboxThread SHB-006 1",
    ]);
  });

  it("gives each edge its direction and the line that asserts it", () => {
    const test = "test/CartTest.java::CartTest";
    const page = "documentation docs/cart.md";
    expect(graph.links).toEqual([
      `${TAG} EXPOSES ${HANDLER} @1`,
      `${CONTROLLER} CALLS 7 @2`,
      `${page} DOC_REFERENCES ${page}#limits @1`,
      "ADR-CANDIDATE-003 PROMOTED_TO ADR-0001 @1",
      `${CONTROLLER} REALISES ADR-0001 @1`,
      "?Gone.java REALISES ADR-0001 @1",
      "ADR-0001 SUPERSEDED_BY ?ADR-0002 @1",
      `${test} COVERS ${CONTROLLER} @1`,
      `${test} VALIDATES F-001 @1`,
      `${test} ENFORCES ADR-0001 @1`,
      `${test} REGRESSES ?BUG-9 @1`,
      `${HANDLER} ENRICHED_BY ${HANDLER} @2`,
      `${HANDLER} MENTIONS_CONCEPT entity:cart @16`,
      `${HANDLER} MENTIONS_CONCEPT ?entity:Coupon @16`,
      `${HANDLER} LINKS_DOC ${page} @22`,
      `${HANDLER} SURFACES_FINDING ${HANDLER}#security @24`,
      `${CONTROLLER} MENTIONS_CONCEPT entity:cart @5`,
      `${HANDLER} PART_OF_FEATURE F-001 @9`,
      "?shop java service service:CartService PART_OF_FEATURE F-001 @10",
      `${HANDLER} HAS_TEST_GAP TEST-GAP-002 @6`,
      `${CONTROLLER} HAS_REFACTOR_SCOPE REFACTOR-004 @5`,
      `${HANDLER} HAS_REFACTOR_SCOPE REFACTOR-004 @4`,
      `${TAG} HAS_DOC_GAP DOC-GAP-005 @4`,
      `${CONTROLLER} IMPLIES_ADR ADR-CANDIDATE-003 @3`,
      `${page} DESCRIBES entity:cart @4`,
      `${page} DESCRIBES F-001 @5`,
      `${page} DESCRIBES ${HANDLER} @7`,
    ]);
    expect(graph.edges.filter(({ inferred }) => inferred).map(({ type }) => type)).toEqual(["CALLS"]);
  });

  it("keeps a code node's facts apart from its sidecar's claims", () => {
    const node = graph.node(HANDLER);
    expect(node).toMatchObject({ title: "getCart", kind: "controller-method", file: "nodes.jsonl" });
    expect(node.location).toEqual({ path: "src/CartController.java", line: 12, end_line: 15 });
    expect(node.props).toEqual({
      annotations: ["Override"],
      lang: "java",
      axis: "controllers",
      http_method: "GET",
      route: "/api/cart",
      sidecar_kind: "route",
      sidecar_commit: "1234e56",
    });
    expect(node.sections.map(({ name }) => name)).toEqual(["understanding", "concepts", "docs_link_semantic"]);
    expect(graph.node(TAG).location).toEqual({ path: "openapi.yaml" });
  });

  it("gives a finding its code's place and its worst severity", () => {
    expect(graph.node(`${HANDLER}#security`)).toMatchObject({
      title: "Security of getCart",
      file: SIDECAR,
      props: { severity: "HIGH" },
      location: { line: 12 },
      sections: [{ name: "security", textLine: 26, text: expect.stringContaining("## not a heading") }],
    });
  });

  it("sorts YAML into properties and prose, and joins a reflection to its feature", () => {
    const feature = graph.node("F-001");
    expect(feature).toMatchObject({ title: "Keep a cart", aliases: ["Carts"] });
    expect(feature.props).toEqual({ pillar_id: "P-01", reflected_at: "2026-03-04T00:00:00Z", date: "2026-03-04" });
    expect(feature.sections).toEqual([
      { name: "description", line: 5, textLine: 6, text: "A cart survives\nsigning out." },
      { name: "chain", line: 11, textLine: 12, text: "  - hop: 1\n    evidence: the handler" },
      {
        name: "narrative",
        line: 8,
        textLine: 10,
        text: "Shoppers expect it to last.\n# a comment, as in YAML\n- id: H-1",
      },
    ]);
    expect(graph.node("TEST-GAP-002")).toMatchObject({
      title: "An empty cart totals zero",
      props: { criticality: "MEDIUM", severity: "MEDIUM", category: "missing-integration" },
    });
  });

  it("ranks a report's statement apart from its fields, and lets no addendum lead", () => {
    const scope = graph.node("REFACTOR-004");
    expect(scope.title).toBe("Totals use floats (twice)");
    expect(scope.props).toEqual({ category: "rounding", severity: "HIGH", date: "2026-02-03" });
    expect(scope.sections.slice(0, 2)).toMatchObject([
      { name: "description", textLine: 5, text: expect.stringMatching(/^Cents go missing/) },
      { name: "fields", textLine: 2, text: expect.stringMatching(/rounding.*\n.*Surfaced by.*\n.*getCart.md[^\n]*$/) },
    ]);
  });

  it("starts every section's text on the line that it gives", () => {
    const sections = graph.inputs.flatMap(({ file, read }) =>
      read(Buffer.from(FIXTURE[file])).parts.flatMap((part) => part.sections.map((section) => ({ file, ...section }))),
    );
    const placed = sections.filter(({ textLine }) => textLine);
    expect(placed.length).toBeGreaterThan(12);
    for (const { file, text, textLine } of placed) {
      const lines = FIXTURE[file].split("\n");
      for (const [index, line] of text.split("\n").entries()) expect(lines[textLine - 1 + index]).toContain(line);
    }
  });
});

describe("an uneven substrate", () => {
  it("keeps a sidecar, reflection or doc note that has no partner", () => {
    const files = [SIDECAR, "feature-reflections/detail/F-001.yaml", "doc-understanding/cart.md"];
    const alone = loadFiles(Object.fromEntries(files.map((file) => [file, FIXTURE[file]])));
    expect(alone.node(HANDLER)).toMatchObject({ labels: ["Sidecar"], title: "getCart", file: SIDECAR, line: 2 });
    expect(alone.node("F-001").labels).toEqual(["FeatureReflection"]);
    expect(alone.node("documentation docs/cart.md").stub).toBeUndefined();
    expect(alone.links.join()).not.toContain("ENRICHED_BY");
  });

  it("takes no title from an empty heading", () => {
    const [node] = loadFiles({ "doc-understanding/a.md": "---\ndoc_page: a.md\n---\n# \nText.\n" }).nodes;
    expect(node.title).toBe("a.md");
  });

  it("joins a sidecar with no node_id by its file's name", () => {
    const read = loadFiles({ "nodes.jsonl": FIXTURE["nodes.jsonl"], [SIDECAR]: "## understanding\n\nText.\n" });
    expect(read.node(HANDLER).labels).toEqual(["CodeNode", "Sidecar"]);
    expect(read.problems).toEqual([problemAt(SIDECAR, 1, /no node_id/)]);
  });

  it("joins a doc note to the row with its path, whatever that row's id", () => {
    const read = loadFiles({
      "doc-nodes.jsonl": jsonl([{ id: "manual cart", repo_rel_path: "docs/cart.md" }]),
      "doc-understanding/cart.md": FIXTURE["doc-understanding/cart.md"],
    });
    expect(read.node("manual cart").sections[0].text).toBe("The page omits the limit.");
    expect(read.links[0]).toBe("manual cart DESCRIBES ?Cart @4");
  });

  it("reads no roll-up, backup, gold set or feedback", () => {
    const names = [
      "concepts/index.yaml",
      "doc-gaps/detail/index.md",
      "concepts/detail/entities/a.yaml.broken-yaml-backup",
      "refactoring-scopes/index.md",
      "understanding/._a.md",
      "graph/nodes.jsonl",
      "retrieval-feedback/a.md",
      "query-gold-set.yaml",
    ];
    expect(loadFiles(Object.fromEntries(names.map((name) => [name, "name: a\n"]))).inputs).toEqual([]);
  });

  it("loses only the damaged row or file, and says where it is", () => {
    const read = loadFiles({
      "nodes.jsonl": '{"id":"a"}\n{"id":\n{"title":"x"}\n5\n{"id":12345678901234567890}\n{"id":"a","text":"more"}\n',
      "edges.jsonl": '{"src":"a","dst":"a"}\n',
      "doc-gaps/detail/notes.md": "No id here.\n",
      "doc-gaps/detail/DOC-GAP-1.md": Buffer.alloc(64),
      "doc-gaps/detail/DOC-GAP-2.md": "",
    });
    expect(read.nodes).toMatchObject([{ id: "a", line: 1, sections: [{ text: "more" }] }]);
    expect(read.problems).toEqual([
      problemAt("nodes.jsonl", 2, /not valid JSON/),
      problemAt("nodes.jsonl", 3, /no "id"/),
      problemAt("nodes.jsonl", 4, /not a JSON object/),
      problemAt("nodes.jsonl", 5, /in quotes/),
      problemAt("edges.jsonl", 1, /no "type"/),
      problemAt("doc-gaps/detail/DOC-GAP-1.md", 1, /not text/),
      problemAt("doc-gaps/detail/DOC-GAP-2.md", 1, /empty/),
      problemAt("doc-gaps/detail/notes.md", 1, /DOC-GAP-1/),
      problemAt("nodes.jsonl", 6, /also at nodes.jsonl:1/),
    ]);
  });

  it.each([
    ["# SHB-1 — A (b): c", "**Severity**: high (data loss)", "HIGH"],
    ["## SHB-1: A (b): c", "**Severity:** **Medium**", "MEDIUM"],
    ["- **SHB-1**: A (b): c", "- **Severity rationale**: LOW.", "LOW"],
    ["- **SHB-1** (new (batch 2)): A (b): c", "**Updated severity** (batch 2): now CRITICAL", "CRITICAL"],
    ["**SHB-1 — A (b): c**", "**Severity rationale**: depends", undefined],
  ])("reads the report %s", (title, field, severity) => {
    const [node] = loadFiles({ "shoebox/detail/SHB-1-a.md": `\n${title}\n${field}\n` }).nodes;
    expect([node.id, node.title, node.line, node.props.severity]).toEqual(["SHB-1", "A (b): c", 2, severity]);
  });
});
