// A piece of extracted code is ranked as part of its file: by what the whole file covers, and by what it is called.
import { at, groupBy, perObject, sum } from "../../base/collections.js";
import { partsOf, stemOf } from "../../base/text/terms.js";
import type { Graph } from "../graph/model.js";
import { fileStemOf } from "../graph/names.js";
import type { MatchedTerm } from "./lexical.js";

/** What the file's contents and its name can add, where the best match by a node's own words has 1. */
const CONTENTS = 1.5;
const NAME = 0.7;
/** How many of a typical file's parts must have a term for the file to be half about it. */
const HALF_SATURATION = 2;
const TYPICAL_PARTS = 10;
const SIZE_NORMALISATION = 0.6;

interface SourceFile {
  parts: number[];
  name: string[];
}

const filesOf = perObject((graph: Graph): SourceFile[] => {
  const spanning = graph.nodes.filter((node) => node.location?.end_line);
  return [...groupBy(spanning, (node) => node.location?.path ?? "")].map(([path, nodes]) => ({
    parts: nodes.map(({ index }) => index),
    name: partsOf(fileStemOf(path)).map(stemOf),
  }));
});

/** Changes `scores` in place. They run from 0 to 1 before, and keep about that scale. */
export function addFileContext(graph: Graph, terms: readonly MatchedTerm[], scores: Float32Array): void {
  const total = sum(terms.map(({ value }) => value)) || 1;
  for (const file of filesOf(graph)) {
    if (!file.parts.some((node) => scores[node])) continue;
    const worth = (CONTENTS * contentsMatch(file, terms)) / total + NAME * nameMatch(file, terms, total);
    for (const node of file.parts)
      if (scores[node]) scores[node] = (at(scores, node) + worth) / (1 + (CONTENTS + NAME) / 2);
  }
}

function contentsMatch({ parts }: SourceFile, terms: readonly MatchedTerm[]): number {
  const half = HALF_SATURATION * (parts.length / TYPICAL_PARTS) ** SIZE_NORMALISATION;
  let match = 0;
  for (const { value, strengths } of terms) {
    let held = 0;
    for (const node of parts) held += strengths[node] as number;
    match += (value * held) / (held + half);
  }
  return match;
}

/** High only when the name is much of the query, and the query much of the name. */
function nameMatch({ name }: SourceFile, terms: readonly MatchedTerm[], total: number): number {
  let ofQuery = 0;
  let ofName = 0;
  for (const { value, variants } of terms) {
    const weight = variants.reduce(
      (most, variant) => (name.includes(variant.term) ? Math.max(most, variant.weight) : most),
      0,
    );
    ofQuery += (value * weight) / total;
    ofName += weight / name.length || 0;
  }
  return Math.sqrt(ofQuery * Math.min(1, ofName));
}
