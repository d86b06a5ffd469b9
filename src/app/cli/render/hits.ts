import type { Hit, Page, WalkedEdge } from "../../../query/tools/results.js";
import { listNumber, oneLine, paint, screenWidth } from "../terminal.js";
import { observedText } from "./observed.js";

const INDENT = "    ";
const LEAST_SHARE_SHOWN = 0.01;

export function placeOf({ location }: Hit): string | undefined {
  if (location?.page) return `${location.path}, page ${location.page}`;
  return location && [location.path, location.line].filter(Boolean).join(":");
}

function headline(hit: Hit, width: number): string {
  const tags = [
    hit.node_id.includes(" ") || hit.node_id === hit.title || hit.date ? "" : hit.node_id,
    hit.kind ?? hit.label,
    hit.severity,
    hit.date?.slice(0, 10),
    hit.author,
    hit.stub && "unresolved",
  ];
  const tag = oneLine(tags.filter(Boolean).join(" · "));
  const route = hit.route && hit.route !== hit.title ? oneLine(hit.route) : "";
  const title = oneLine(hit.title, Math.max(40, width - tag.length - route.length - 4));
  return [paint("bold", title), route && paint("green", route), paint("dim", tag)].filter(Boolean).join("  ");
}

/** A hit as a numbered entry. The code's own place comes before the record that describes it. */
export function hitLines(hit: Hit, number: number, detail: "brief" | "full", withRepo: boolean = false): string[] {
  const width = screenWidth() - INDENT.length;
  const place = placeOf(hit);
  // A row of extracted code says nothing that its source does not.
  const record = place && /(?:^|\/)nodes\.jsonl$/.test(hit.source_file) ? "" : hit.cite;
  const isOwnRecord = place && hit.source_file.endsWith(hit.location?.path ?? "");
  const places = [
    place && paint("cyan", oneLine(place)),
    record && !isOwnRecord && paint(place ? "dim" : "cyan", oneLine(record)),
  ];
  const repo = withRepo ? `${paint("yellow", `[${hit.repo}]`)} ` : "";
  const lines = [`${listNumber(number)} ${repo}${headline(hit, width)}`, INDENT + places.filter(Boolean).join("  ")];
  const repeatsCommitTitle = hit.date && hit.excerpt === hit.title;
  if (detail === "full" && !repeatsCommitTitle) lines.push(...quotedLines(hit, width));
  lines.push(...explanationLines(hit));
  if (hit.observed) lines.push(INDENT + paint("dim", oneLine(observedText(hit) ?? "")));
  if (hit.duplicates) lines.push(INDENT + paint("dim", oneLine(`the same text: ${hit.duplicates.join(", ")}`, width)));
  return lines;
}

function quotedLines({ matching_lines, excerpt }: Hit, width: number): string[] {
  if (!matching_lines) return excerpt ? [`${INDENT}“${oneLine(excerpt, 2 * width - 2)}”`] : [];
  const digits = String(matching_lines.at(-1)?.line).length;
  return matching_lines.map(
    ({ line, text }) =>
      `${INDENT}${paint("dim", `${String(line).padStart(digits)} │`)} ${oneLine(text, width - digits - 3)}`,
  );
}

function explanationLines({ explanation = [] }: Hit): string[] {
  const signed = (number: number, digits: number): string =>
    `${number < 0 ? "-" : "+"}${Math.abs(number).toFixed(digits)}`;
  return explanation
    .filter(({ share }) => Math.abs(share) >= LEAST_SHARE_SHOWN)
    .map(({ feature, value, weight, share }) => {
      const percent = `${signed(100 * share, 0)}%`.padStart(5);
      return paint("dim", `${INDENT}${percent}  ${feature.padEnd(20)}${value.toFixed(2)} × ${signed(weight, 2)}`);
    });
}

/** The id that `node` and `traverse` take, where the headline does not show it. */
export function idLines(hit: Hit): string[] {
  return hit.node_id.includes(" ") ? [INDENT + paint("dim", `id: ${hit.node_id}`)] : [];
}

/** What an edge rests on. */
export function edgeBasis({ observed, inferred }: WalkedEdge): string {
  if (observed) return "observed";
  return inferred ? "inferred" : "asserted";
}

export function edgeText(edge: WalkedEdge): string {
  return `${edge.type} (${edgeBasis(edge)} at ${edge.cite})`;
}

export function edgeLines(edges: readonly WalkedEdge[] = []): string[] {
  return edges.map((edge) => INDENT + paint("dim", oneLine(edgeText(edge))));
}

export function pageFooter({ results, total, more }: Page<unknown>): string {
  if (!results.length && total && !more) return `${total} in all, and --offset is past the last.`;
  return more
    ? `${results.length} of ${total} shown. ${more.remaining} more: --offset ${more.offset}, or a higher --limit.`
    : `${total} in all.`;
}
