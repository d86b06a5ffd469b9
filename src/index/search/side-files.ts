// Tests, examples, documents and bundles repeat the words of the code that they are about, and would crowd it out.
import { perObject } from "../../base/collections.js";
import type { Graph, GraphNode } from "../graph/model.js";
import { type Role, roleOf } from "../graph/roles.js";

/** Each role's weight against 1 for the product's code, and the words that ask for it. */
const SIDE_ROLES = {
  test: { weight: 0.4, cue: /\b(?:tests?|tested|testing|specs?|examples?|benchmarks?)\b|\btest_/i },
  document: { weight: 0.6, cue: /\b(?:docs?|documentation|documented|readme|guide|manual|changelog)\b/i },
  inventory: {
    weight: 0.4,
    cue: /\b(?:dockerfile|makefile|licen[sc]e|workflow|script|yaml|json|xml|sql|migration)s?\b/i,
  },
  copy: { weight: 0.4, cue: /\b(?:dist|bundled?|vendor(?:ed)?|third.party|typings|declarations?)\b|\.d\.ts\b/i },
} satisfies Partial<Record<Role | "copy", { weight: number; cue: RegExp }>>;
type SideRole = keyof typeof SIDE_ROLES;

/** Built or borrowed code that is checked in. Nobody changes it there. */
const COPIES = /(?:^|\/)(?:dist|vendor|third[_-]party)\/|\.d\.[cm]?ts$/;

/** A node with no place in the source is the ontology's own prose, and stands beside no code. */
const sideRolesOf = perObject((graph: Graph): Map<GraphNode, SideRole> => {
  const roles = new Map<GraphNode, SideRole>();
  for (const node of graph.nodes) {
    const role = node.location && (COPIES.test(node.location.path) ? "copy" : roleOf(node));
    if (role && role in SIDE_ROLES) roles.set(node, role as SideRole);
  }
  return roles;
});

export function asksFor(role: SideRole, text: string): boolean {
  return SIDE_ROLES[role].cue.test(text);
}

export function sideWeights(graph: Graph, text: string): (node: GraphNode) => number {
  const asked = (Object.keys(SIDE_ROLES) as SideRole[]).filter((role) => asksFor(role, text));
  const roles = sideRolesOf(graph);
  return (node) => {
    const role = roles.get(node);
    return role && !asked.includes(role) ? SIDE_ROLES[role].weight : 1;
  };
}
