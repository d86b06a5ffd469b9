import { jsonl } from "../../support/files.js";

export const CONTROLLER = "shop java shop.web controller:CartController";
export const HANDLER = "shop java CartController controller-method:getCart";
export const TAG = "shop openapi tags openapi-tag:cart";
export const SIDECAR = "understanding/shop__java__CartController__controller-method__getCart.md";

/** One sound file of every kind. */
export const FIXTURE = {
  "nodes.jsonl": jsonl([
    { id: CONTROLLER, kind: "controller", descriptor: "CartController", path: "src/CartController.java" },
    {
      id: HANDLER,
      kind: "controller-method",
      descriptor: "getCart",
      lang: "java",
      axis: "controllers",
      path: "src/CartController.java:12",
      metadata: { end_line: 15, annotations: ["Override"], missing: null },
    },
    { id: TAG, kind: "openapi-tag", descriptor: "cart", path: "openapi.yaml#tags/cart" },
    { id: "7", label: "Finding", title: "Café “total” is wrong", text: "One\nTwo", severity: "HIGH" },
  ]),
  "edges.jsonl": jsonl([
    { src: TAG, dst: HANDLER, type: "exposes", metadata: { http_method: "GET", path: "/api/cart" } },
    { src: CONTROLLER, dst: "7", type: "calls", metadata: { ambiguous: true } },
  ]),
  "doc-nodes.jsonl": jsonl([
    {
      id: "documentation docs/cart.md",
      heading: "Cart",
      repo_rel_path: "docs/cart.md",
      source_line: 1,
      live_url: "https://docs.example/cart",
      links: [
        { kind: "doc", target: "../docs/cart.md#limits" },
        { kind: "external", target: "https://example.org" },
      ],
    },
    { id: "documentation docs/cart.md#limits", heading: "Limits", repo_rel_path: "docs/cart.md", source_line: 5 },
  ]),
  "adr-nodes.jsonl": jsonl([
    {
      adr_id: "ADR-0001",
      title: "Carts live on the server",
      date: "2026-01-02",
      promoted_from: "ADR-CANDIDATE-003",
      realises: ["shop: CartController.java:3 (entry) + Gone.java (old)"],
      superseded_by: "ADR-0002",
    },
  ]),
  "test-nodes.jsonl": jsonl([
    {
      test_id: "test/CartTest.java::CartTest",
      class_name: "CartTest",
      path: "test/CartTest.java",
      covers_refs: [CONTROLLER],
      validates: ["F-001"],
      enforces: ["ADR-0001"],
      regresses: ["BUG-9"],
    },
  ]),
  [SIDECAR]: `---
node_id: "${HANDLER}"
node_kind: route
enriched_at_commit: 1234e56
prompt_version: v1
---

# getCart — semantic understanding

## understanding

Returns the shopper's cart.

## concepts

- entities: [\`Basket\` (the payload, whole), Coupon]
- invariants:
  - "A cart is never shown to anyone but its owner"

## docs_link_semantic

- url: "https://docs.example/cart/"

## security

- "No owner check" — severity: low
- "Ids can be guessed" — severity: HIGH

\`\`\`yaml
## not a heading
\`\`\`

## performance
`,
  "concepts/detail/entities/cart.yaml": `name: Cart
aliases: [Basket]
description: What a shopper means to buy at the café.
nodes:
  - shop java CartController controller-class:CartController
`,
  "feature-flows/detail/F-001.yaml": `feature_id: F-001
feature_name: Keep a cart
pillar_anchored_feature_name: Carts
pillar_id: P-01
description: |-
  A cart survives
  signing out.
contributing_nodes:
  - node_id: ${HANDLER}
  - shop java service service:CartService (not yet scanned)
chain:
  - hop: 1
    evidence: the handler
content_hash: abc
`,
  "feature-reflections/detail/F-001.yaml": `---
feature_id: F-001
reflected_at: '2026-03-04T00:00:00Z'
---

# Reflection

## narrative

Shoppers expect it to last.
# a comment, as in YAML
- id: H-1
`,
  "test-map/detail/TEST-GAP-002.yaml": `gap_id: TEST-GAP-002
criticality: MEDIUM
category: missing-integration
behaviour: An empty cart totals zero
node_ids:
  - ${HANDLER}
proposed_action: Add a test.
`,
  "refactoring-scopes/detail/REFACTOR-004.md": `- **REFACTOR-004** (NEW 2026-02-03B): Totals use floats (twice)
  - **Category**: rounding (at checkout)
  - **Surfaced by**:
    - \`getCart.md:security.[0]\`
  - **Statement**: Cents go missing; see docs/money.md and README.md.
  - **Severity rationale**: HIGH — money.
`,
  "refactoring-scopes/detail/REFACTOR-004-strengthen-b.md": `## REFACTOR-004 — STRENGTHENED

**Severity unchanged**: LOW

Seen again in \`CartController.md:performance.[1]\`.
`,
  "doc-gaps/detail/DOC-GAP-005.md": `## DOC-GAP-005 — The tag has no description

**Severity**: LOW
**Surfaced by**: \`openapi-tag-cart.md\`
**Statement**: Nothing explains it.
`,
  "implicit-adrs/detail/ADR-CANDIDATE-003.md": `# ADR-CANDIDATE-003 — Server-side carts

From \`shop__java__shop_web__controller__CartController.md\`.
`,
  "shoebox/detail/SHB-006-slow-cart.md": "# SHB-006 — The cart feels slow\n\n## Hypothesis\n\nToo many queries.\n",
  "doc-understanding/cart.md": `---
doc_page: docs/cart.md
describes:
  concepts: [Cart]
  features: [F-001]
  code_nodes:
    - ${HANDLER}
---

# Cart — doc understanding

The page omits the limit.
`,
};
