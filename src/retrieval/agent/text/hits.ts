// A hit as a line that starts with its place, and the line of it that matched.
import { posix } from "node:path";
import { plural } from "../../../base/wording.js";
import { COMMIT_LABEL } from "../../../index/history/commit-nodes.js";
import { referenceTo } from "../../../query/tools/lookup.js";
import { placeText } from "../../../query/tools/places.js";
import type { Hit, Page } from "../../../query/tools/results.js";
import { flatten, lineOfPlace, type Writer } from "./writer.js";

const TITLE_LENGTH = 140;
const CODE_LENGTH = 90;
const OPENING_LENGTH = 30;
const PROSE_LENGTH = 220;

export const PAST_THE_END = "`offset` is past the last result.";

/** From the workspace's root, so that an agent can open it. */
function recordPath({ repo }: Pick<Hit, "repo">, cite: string): string {
  return posix.join("lineage", repo, cite);
}

/** `src/cart.ts:12-40 Cart.total`. The id follows in braces where the place does not name the node. */
export function heading(out: Writer, hit: Hit): string {
  const { node_id, title, route, kind, label, location } = hit;
  const place = label === COMMIT_LABEL ? node_id : (placeText(hit) ?? recordPath(hit, hit.cite));
  const [graph, node] = [out.ontologyOf(hit)?.graph, out.nodeOf(hit)];
  const reference = graph && node ? referenceTo(graph, node) : node_id;
  const isNamed = title === node_id || (kind === "file" && location?.path.endsWith(title));
  return [
    out.namesRepo(hit) && `[${hit.repo}]`,
    place,
    label !== COMMIT_LABEL && kind !== "function" && kind !== "method" && (kind ?? label),
    location?.page && `page ${location.page}`,
    location?.start_ms !== undefined && `at ${new Date(location.start_ms).toISOString().slice(11, 19)}`,
    hit.date?.slice(0, 10),
    hit.author && `${flatten(hit.author, 40)}:`,
    hit.severity,
    !isNamed && flatten(title, TITLE_LENGTH),
    route !== title && route,
    hit.observed && `(${hit.evidence_grade}: ${observedText(hit.observed)})`,
    hit.stub && "(unresolved)",
    reference !== place && `{${node_id}}`,
  ]
    .filter(Boolean)
    .join(" ");
}

function observedText({ count, error_count, last_seen }: NonNullable<Hit["observed"]>): string {
  return `${plural(count, "call")}, ${plural(error_count, "error")}, last ${last_seen.slice(0, 16)}`;
}

export function addHit(out: Writer, hit: Hit, before: string = "", after: string = ""): void {
  out.hits.push(hit);
  out.add(before + heading(out, hit) + after);
}

/** The line of its source file that a hit's excerpt stands on. */
export function matchedLine(out: Writer, hit: Hit): number | undefined {
  const { location, excerpt, excerpt_cite: cite } = hit;
  if (location && cite?.startsWith(`${location.path}:`)) return lineOfPlace(cite);
  // An extracted row repeats its code's signature and comment, but not their lines.
  const file = excerpt && location?.end_line ? out.fileOf(hit) : undefined;
  if (!file || file.changed || !excerpt) return undefined;
  const opening = excerpt.split(/[\n(]/)[0]?.slice(0, OPENING_LENGTH) ?? "";
  const first = location?.line ?? 1;
  const found = file.lines.slice(first - 1, location?.end_line).findIndex((line) => line.includes(opening));
  return found < 0 ? undefined : first + found;
}

export function addExcerpt(out: Writer, hit: Hit): void {
  if (!hit.excerpt || hit.excerpt === hit.title || (hit.date && hit.excerpt.startsWith(hit.title))) return;
  const line = matchedLine(out, hit);
  if (!line) {
    if (out.isFirstTime(hit.repo, hit.node_id, hit.excerpt)) out.add(`   ${flatten(hit.excerpt, PROSE_LENGTH)}`);
    return;
  }
  if (out.hasSent(hit.repo, hit.location?.path ?? "", line)) out.add(`   ${line}: (sent above)`);
  else out.add(`   ${line}: ${flatten(hit.excerpt, hit.label === "CodeNode" ? CODE_LENGTH : PROSE_LENGTH)}`);
}

export function moreLine({ more }: Pick<Page<unknown>, "more">): string | undefined {
  return more && `${more.remaining} more: offset ${more.offset}`;
}
