// What the source has that the graph has no edge for: the check that a set of callers, callees or readers is complete.
import { groupBy, maxBy } from "../../base/collections.js";
import { hitOf } from "../tools/hits.js";
import { isSearchable } from "../tools/occurrences.js";
import type { Ontology } from "../tools/ontology.js";
import type { Hit } from "../tools/results.js";
import type { Tool } from "../tools/tool.js";
import { unlinkedCallees } from "./unlinked/callees.js";
import type { UnlinkedUse } from "./unlinked/code.js";
import { unlinkedReaders } from "./unlinked/readers.js";
import { type UserKind, unlinkedUsers } from "./unlinked/users.js";

export interface UnlinkedInput {
  name: string;
  /** The nodes that go by the name. There may be none. */
  ids: string[];
  wanted: UserKind | "readers" | "callees";
}

export interface UnlinkedRow extends Hit {
  /** `path:line` of the occurrence. */
  place: string;
  /** True when the name can hardly mean anything else there. */
  likely: boolean;
  why: string;
}

interface UnlinkedResult {
  results: UnlinkedRow[];
  /** False when the source or the name is not in the index. */
  checked: boolean;
}

export const unlinkedTool: Tool<UnlinkedInput, UnlinkedResult> = {
  name: "occurrences",
  description: "The literal occurrences of a name that no edge accounts for.",
  input: (z) => z.custom<UnlinkedInput>(),
  run(ontology, input): UnlinkedResult {
    const byNode = groupBy(unlinkedUses(ontology, input), ({ node }) => node);
    const results = [...byNode.values()]
      .map((uses) => maxBy(uses, ({ likely }) => Number(likely)))
      .map(({ node, at, ...rest }) => ({
        ...hitOf(ontology.graph, node, 1),
        place: `${at.node.location?.path}:${at.line}`,
        ...rest,
      }));
    return { results, checked: !!ontology.sourceRoot && (input.wanted === "callees" || isSearchable(input.name)) };
  },
  evidence: ({ results }) => ({ outcome: `${results.length} that no edge accounts for`, hits: results }),
};

function unlinkedUses(ontology: Ontology, { name, ids, wanted }: UnlinkedInput): UnlinkedUse[] {
  if (wanted === "readers") return unlinkedReaders(ontology, name);
  const nodes = ids.flatMap((id) => ontology.graph.byId(id) ?? []);
  return wanted === "callees" ? unlinkedCallees(ontology.graph, nodes) : unlinkedUsers(ontology, name, nodes, wanted);
}
