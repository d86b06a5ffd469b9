// What an index does not hold, so that an answer can say so.
import { groupBy } from "../../base/collections.js";
import { plural } from "../../base/wording.js";
import { EDGE_ROWS, NODE_ROWS } from "../../sources/substrate/artefacts.js";
import type { Problem } from "../../sources/substrate/records.js";

/** How much of the checkout is in the graph. */
export interface SourceCoverage {
  /** The code nodes were read from source, and not kept by hand. */
  extracted: boolean;
  /** Whether this file of the checkout was read. */
  has(path: string): boolean;
  /** How many files were left out and are not searched, by reason. */
  skipped: Record<string, number>;
  /** How many files are searched only as text, by language or extension. */
  unparsed: Record<string, number>;
}

/** Each problem in a file of rows costs a node or an edge, or many. */
export function lossesIn(problems: readonly Problem[]): string[] {
  const inRows = problems.filter(({ file }) => NODE_ROWS.test(file) || EDGE_ROWS.test(file));
  return [...groupBy(inRows, ({ file }) => file)].map(
    ([file, { length }]) => `${file} was not read whole (${plural(length, "problem")})`,
  );
}
