// A list of candidates, then the bodies of the best.
import type { LineRange } from "../../../query/tools/places.js";
import type { Hit } from "../../../query/tools/results.js";
import { linesOfNode, type SourceFile } from "../../../query/tools/source.js";
import { addExcerpt, addHit, matchedLine } from "./hits.js";
import { addSections, sectionsOf } from "./records.js";
import { flat, type Writer, within } from "./writer.js";

export const CANDIDATES = 8;
/** Enough to judge a function by. `node` gives the rest. */
const BODY_BYTES = 1000;
/** Of a long body, this many lines before the one that matched. */
const LINES_BEFORE = 6;

/** A third body comes only with a hit that rivals the first, unless the caller asks for more. */
const SURE_BODIES = 2;
const LEAST_SHARE = 0.25;

interface Body {
  hit: Hit;
  number: number;
  file?: SourceFile;
  ranges: LineRange[];
}

export interface Listing {
  hits: Hit[];
  /** How many hits came on earlier pages. */
  offset?: number;
  /** How many of the first hits get a body. */
  bodies: number;
  /** From this hit on, they are only related. */
  relatedFrom?: number;
  /** Whether each says why it is there. */
  reasons?: boolean;
}

export function addCandidates(out: Writer, { hits, offset = 0, bodies: count, relatedFrom, reasons }: Listing): void {
  const bodies: Body[] = [];
  for (const [i, hit] of hits.entries()) {
    const isWorthIt = i < SURE_BODIES || count > SURE_BODIES + 1 || hit.score >= LEAST_SHARE * (hits[0]?.score ?? 0);
    const body = i < count && isWorthIt ? bodyOf(out, hit, offset + i + 1, bodies) : undefined;
    if (body) bodies.push(body);
  }
  for (const [i, hit] of hits.entries()) {
    if (i === relatedFrom) out.add(i ? "Related:" : "Nearest, but no answer:");
    const line = matchedLine(out, hit);
    const isBelow = bodies.some((body) => (line ? covers(body, hit, line) : body.hit === hit));
    const why = reasons && hit.why && i < (relatedFrom ?? Infinity) ? ` (${flat(hit.why, 120)})` : "";
    addHit(out, hit, `${offset + i + 1}. `, why + (isBelow && line ? `, line ${line} below` : ""));
    if (!isBelow) addExcerpt(out, hit);
    if (hit.duplicates) out.add(`   the same text: ${flat(hit.duplicates.join(", "), 200)}`);
  }
  for (const { hit, number, file, ranges } of bodies) {
    out.add("", `[${number}]`);
    if (!file) addSections(out, hit, sectionsOf(out, hit, hit.excerpt), BODY_BYTES);
    else for (const range of ranges) out.code(hit, file, range);
    out.read.push(hit.node_id);
  }
}

function covers({ hit, ranges }: Body, other: Hit, line: number): boolean {
  const isSameFile = hit.repo === other.repo && hit.location?.path === other.location?.path;
  return isSameFile && ranges.some(([first, last]) => first <= line && line <= last);
}

/** Nothing when it would only repeat what is sent. */
function bodyOf(out: Writer, hit: Hit, number: number, earlier: Body[]): Body | undefined {
  const file = out.fileOf(hit);
  const sections = sectionsOf(out, hit, hit.excerpt);
  const whole = file && !file.changed && !sections.length ? linesOfNode(hit, file) : undefined;
  if (!file || !whole) {
    const isNew = sections.some(({ name, text }) => text !== hit.title && !out.hasSent(hit.repo, hit.node_id, name, 0));
    return isNew ? { hit, number, ranges: [] } : undefined;
  }
  const line = matchedLine(out, hit) ?? whole[0];
  if (out.hasSent(hit.repo, file.path, line) || earlier.some((body) => covers(body, hit, line))) return undefined;
  return { hit, number, file, ranges: preview(file, whole, line) };
}

/** A short body whole. Of a long one, the part around the line that matched. */
function preview(file: SourceFile, whole: LineRange, line: number): LineRange[] {
  const opening = within(BODY_BYTES, file, whole);
  if (opening[1] === whole[1] || line + LINES_BEFORE <= opening[1]) return [opening];
  const around = within(BODY_BYTES, file, [Math.max(Math.min(whole[0], line), line - LINES_BEFORE), whole[1]]);
  return [around[1] < line ? within(BODY_BYTES, file, [line, Math.max(line, whole[1])]) : around];
}
