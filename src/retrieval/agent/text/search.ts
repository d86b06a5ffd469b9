// `search`: a ranking, a set, or the lines that match a pattern.

import { plural } from "../../../base/wording.js";
import { spanOf } from "../../../query/tools/places.js";
import type { FreshList, FreshSearch } from "../../freshness/look.js";
import { fallbackWarnings } from "../../loop/outcome.js";
import { addBodies, addCandidates } from "./candidates.js";
import { addHit, moreLine, PAST_THE_END } from "./hits.js";
import { flatten, type Writer } from "./writer.js";

const FILES_NAMED = 8;

export function addSearch(out: Writer, result: FreshSearch | FreshList, offset: number, bodies?: number): void {
  const { results, total } = result;
  if (!("match" in result)) {
    out.add(`${plural(total, "node")} where ${result.filter}.`);
    for (const hit of results) addHit(out, hit);
    out.add(moreLine(result));
  } else if (result.match === "regex") {
    addMatches(out, result);
    addBodies(out, result.results.slice(0, bodies ?? 0));
  } else {
    const isWhole = result.match !== "ranked";
    if (isWhole || !total) out.add(total ? `${total} ${result.match} match${total > 1 ? "es" : ""}.` : "No match.");
    addCandidates(out, { hits: results, offset, bodies: offset ? 0 : bodies });
    out.add(isWhole && moreLine(result), ...fallbackWarnings(result));
  }
  out.add(total > 0 && !results.length && PAST_THE_END);
  out.addWarnings(result);
}

/** A path is given once, and under it each function with its lines. */
function addMatches(out: Writer, result: FreshSearch): void {
  const { results, more, more_in = [], line_count } = result;
  let [lastFile, lastNode] = ["", ""];
  for (const hit of results) {
    const { repo, node_id, title, kind, location, matches = [] } = hit;
    const path = matches[0]?.path;
    const file = `${out.namesRepo(hit) ? `[${repo}] ` : ""}${path}`;
    // A line at the top level, or one that is a whole definition, needs no name above it.
    const isAlone =
      path === location?.path && (kind === "file" || (!!location?.line && location.line === location.end_line));
    if (path === location?.path && (kind === "file" || location?.end_line)) {
      out.hits.push(hit);
      out.add(file !== lastFile && file);
      if (node_id !== lastNode && !isAlone) out.add(` ${flatten(title, 80)} ${spanOf(hit)?.join("-")}`);
    } else if (node_id !== lastNode) addHit(out, hit);
    for (const { line, text } of matches) out.add(`${isAlone ? " " : "  "}${line}: ${text.trim()}`);
    [lastFile, lastNode] = [file, node_id];
  }
  if (!result.total) out.add("No line matches.");
  if (!more) return;
  const files = more_in.slice(0, FILES_NAMED).map(({ path, lines }) => `${path} (${lines})`);
  out.add(`${line_count} lines in all. The rest, from offset ${more.offset}, are mostly in: ${files.join(", ")}`);
}
