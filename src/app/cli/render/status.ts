// What `build` and `doctor` both say about an index.

import type { EmbeddingStatus } from "../../../index/search/semantic/status.js";
import type { GraphCounts } from "../../doctor/counts.js";
import { oneLine, paint, screenWidth } from "../terminal.js";

const NAME_WIDTH = 13;

export type Fact = [name: string, value: string];

export function factLines(facts: readonly Fact[]): string[] {
  // Lines break only after a comma or a full stop, so that a path stays whole.
  const piece = new RegExp(`\\S.{0,${screenWidth() - NAME_WIDTH - 5}}(?:$|[,.](?= ))|\\S.*`, "g");
  return facts.flatMap(([name, value]) =>
    (oneLine(value).match(piece) ?? []).map(
      (text, i) => `  ${paint("dim", (i ? "" : name).padEnd(NAME_WIDTH))} ${text}`,
    ),
  );
}

export function tally(counts: Record<string, number>): string {
  return Object.entries(counts)
    .map(([name, count]) => `${count} ${name}`)
    .join(", ");
}

export function countFacts({ nodes, labels, edges, asserted_edges, inferred_edges, stubs }: GraphCounts): Fact[] {
  return [
    ["nodes", nodes ? `${nodes}: ${tally(labels)}` : "0"],
    ["edges", `${edges}: ${asserted_edges} asserted, ${inferred_edges} inferred`],
    ["stubs", stubs ? `${stubs}, for references that fit no node` : "0"],
  ];
}

export function embeddingFact({ model, runtime, eligible, embedded, pending }: EmbeddingStatus): Fact {
  const counts = `${eligible} eligible, ${embedded} embedded, ${pending} pending`;
  return [
    "embeddings",
    model === null
      ? `none: ${counts}. \`build --embeddings\` makes search hybrid`
      : `${model} on ${runtime}: ${counts}`,
  ];
}
