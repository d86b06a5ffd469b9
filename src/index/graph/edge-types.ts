import type { BareEdge, GraphNode } from "./model.js";

interface EdgeType {
  /** The end that is affected when the other changes. */
  dependent: "source" | "target" | "neither";
  /** The edge in words: "source {phrase} target". */
  phrase: string;
}

const type = (dependent: EdgeType["dependent"], phrase: string): EdgeType => ({ dependent, phrase });

/** Every edge type that the format, extraction or inference gives. */
export const EDGE_TYPES: Readonly<Record<string, EdgeType>> = {
  CALLS: type("source", "calls"),
  CHANGED: type("neither", "changed"),
  CONFIGURES: type("source", "is configured by"),
  CONTAINS: type("source", "contains"),
  COVERS: type("source", "covers"),
  DECLARED_IN: type("source", "is declared in"),
  DEPENDS_ON: type("source", "depends on"),
  DESCRIBES: type("source", "describes"),
  DOC_REFERENCES: type("source", "links to"),
  EMBODIED_BY: type("source", "is embodied by"),
  ENFORCES: type("source", "enforces"),
  ENRICHED_BY: type("target", "is enriched by"),
  EXPOSES: type("source", "exposes"),
  EXTENDS: type("source", "extends"),
  HAS_DOC_GAP: type("target", "has the doc gap"),
  HAS_REFACTOR_SCOPE: type("target", "has the refactoring scope"),
  HAS_SHOEBOX_THREAD: type("target", "has the shoebox thread"),
  HAS_TEST_GAP: type("target", "has the test gap"),
  IMPLEMENTS: type("source", "implements"),
  IMPLIES_ADR: type("target", "implies the decision"),
  IMPORTS: type("source", "imports"),
  LINKS_DOC: type("target", "is documented in"),
  MENTIONS: type("source", "mentions"),
  MENTIONS_CONCEPT: type("target", "mentions the concept"),
  MOUNTS: type("source", "mounts"),
  OVERRIDES: type("source", "overrides"),
  PART_OF_FEATURE: type("target", "is part of the feature"),
  PROMOTED_TO: type("neither", "was promoted to"),
  READS: type("source", "reads"),
  REALISES: type("target", "realises"),
  REGRESSES: type("source", "guards against"),
  SUPERSEDED_BY: type("neither", "is superseded by"),
  SURFACES_FINDING: type("target", "surfaces the finding"),
  USES: type("source", "uses"),
  VALIDATES: type("source", "validates"),
};

/** A type that the table lacks is read as most are: the source depends on the target. */
export function edgeTypeOf(name: string): EdgeType {
  const known = Object.hasOwn(EDGE_TYPES, name) ? EDGE_TYPES[name] : undefined;
  return known ?? type("source", name.toLowerCase().replaceAll("_", " "));
}

/** Whether running `from` may run the edge's other end: by a call, or by overriding `from`. */
export function passesControl({ type, source, target }: BareEdge, from: GraphNode): boolean {
  return type === "OVERRIDES" ? target === from.index : type === "CALLS" && source === from.index;
}
