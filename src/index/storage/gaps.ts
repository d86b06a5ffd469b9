// What an index does not hold, so that an answer can say so.
import { groupBy } from "../../base/collections.js";
import { plural } from "../../base/wording.js";
import { EDGE_ROWS, NODE_ROWS } from "../../sources/substrate/artefacts.js";
import type { Manifest } from "../../sources/substrate/manifest.js";
import type { Problem } from "../../sources/substrate/records.js";
import type { FileOutline } from "../graph/assemble.js";

/** How much of the checkout is in the graph. */
export interface SourceCoverage {
  /** The code nodes were read from source, and not kept by hand. */
  extracted: boolean;
  /** Whether this file of the checkout was read. */
  has(path: string): boolean;
  /** The digest of the file as it was when its nodes were made. */
  digestOf(path: string): string | undefined;
  /** The code nodes follow the checkout, since there are no extracted rows or they are behind. */
  isLive: boolean;
  /** The files that are new, changed or gone since the substrate was extracted. */
  behind: string[];
  /** How many files were left out and are not searched, by reason. */
  skipped: Record<string, number>;
  /** How many files are searched only as text, by language or extension. */
  unparsed: Record<string, number>;
}

const NO_MANIFEST = "manifest.yaml is missing or empty, so the extracted rows cannot be checked";

const isBlank = ({ commit, date, sourceRoot, files }: Manifest): boolean =>
  !commit && !date && !sourceRoot && Object.keys(files).length === 0;

const isExtractedFile = ({ kind, props }: FileOutline["parts"][number]): boolean =>
  kind === "file" && props?.line_count !== undefined;

/** Each problem in a file of rows costs a node or an edge, or many. A file that was cut at a line's end has none. */
export function lossesIn(problems: readonly Problem[], files: readonly FileOutline[], manifest?: Manifest): string[] {
  const inRows = problems.filter(({ file }) => NODE_ROWS.test(file) || EDGE_ROWS.test(file));
  const damaged = [...groupBy(inRows, ({ file }) => file)].map(
    ([file, { length }]) => `${file} was not read whole (${plural(length, "problem")})`,
  );
  if (damaged.length > 0 || !manifest) return damaged;
  const [nodes, edges] = [NODE_ROWS, EDGE_ROWS].map((name) => files.find(({ file }) => name.test(file)));
  if (!manifest.extraction) return isBlank(manifest) && nodes?.parts.some(isExtractedFile) ? [NO_MANIFEST] : [];
  const shortfall = (file: string, read: number | undefined, written: number = 0): string[] => {
    if (read === undefined) return [`${file} is missing`];
    return read < written ? [`${file} has ${read} of the ${written} rows that were extracted`] : [];
  };
  return [
    ...shortfall("nodes.jsonl", nodes?.parts.length, manifest.extraction.nodes),
    ...shortfall("edges.jsonl", edges?.links.length, manifest.extraction.edges),
  ];
}
