// A list of candidates, then the bodies of the best.
import { unique } from "../../../base/collections.js";
import type { LineRange } from "../../../query/tools/places.js";
import type { Hit } from "../../../query/tools/results.js";
import { linesOfNode, type SourceFile } from "../../../query/tools/source.js";
import { addExcerpt, addHit, heading, matchedLine } from "./hits.js";
import { preview } from "./preview.js";
import { addSections, sectionsOf } from "./records.js";
import { flatten, type Writer } from "./writer.js";

export const CANDIDATES = 8;
/** Enough to judge code by, for the first hit and for a later one. `node` gives the rest. */
const CODE_BYTES = { first: 550, later: 300 };
/** A record's text is the answer itself. Code has as much when the caller asks for bodies. */
const FULL_BYTES = 1000;
/** Unless the caller asks for bodies, each of the first hits has one if it has this share of the best score. */
const BODY_SHARES = [0, 0.1, 0.5];

interface Body {
  hit: Hit;
  number: number;
  file?: SourceFile;
  ranges: LineRange[];
}

interface Listing {
  hits: Hit[];
  /** How many hits came on earlier pages. */
  offset?: number;
  /** How many of the first hits get a body. By default, those of the first three that may well be the answer. */
  bodies?: number;
  /** From this hit on, they are only related. */
  relatedFrom?: number;
  /** Whether each says why it is there. */
  reasons?: boolean;
  /** The first hit is doubtful, so its body gets no more bytes than the next. */
  unsure?: boolean;
}

export function addCandidates(out: Writer, listing: Listing): void {
  const { hits, offset = 0, bodies: count, relatedFrom, reasons, unsure } = listing;
  const bodies: Body[] = [];
  for (const [i, hit] of hits.entries()) {
    const isWanted = count === undefined ? deservesBody(hits, hit, i) : i < count;
    const bytes = count ? FULL_BYTES : CODE_BYTES[i || unsure ? "later" : "first"];
    const body = isWanted ? bodyOf(out, hit, offset + i + 1, bodies, bytes) : undefined;
    if (body) bodies.push(body);
  }
  for (const [i, hit] of hits.entries()) {
    if (i === relatedFrom) out.add(i ? "Related:" : "Nearest, but no answer:");
    const line = matchedLine(out, hit);
    const isBelow = bodies.some((body) => (line ? covers(body, hit, line) : body.hit === hit));
    const why = reasons && hit.why && i < (relatedFrom ?? Infinity) ? ` (${flatten(hit.why, 120)})` : "";
    addHit(out, hit, `${offset + i + 1}. `, why);
    if (!isBelow) addExcerpt(out, hit);
    if (hit.duplicates) out.add(`   the same text: ${flatten(hit.duplicates.join(", "), 200)}`);
  }
  for (const body of bodies) addBody(out, body, `[${body.number}]`);
}

/** For hits that were listed without numbers. */
export function addBodies(out: Writer, hits: Hit[]): void {
  for (const hit of hits) {
    const body = bodyOf(out, hit, 0, [], FULL_BYTES);
    if (body) addBody(out, body, heading(out, hit));
  }
}

function addBody(out: Writer, { hit, file, ranges }: Body, title: string): void {
  out.add("", title);
  if (!file) addSections(out, hit, sectionsOf(out, hit, hit.excerpt), FULL_BYTES);
  else for (const range of ranges) out.addCode(hit, file, range);
  out.read.push(hit.node_id);
}

/** A file gets none after one of its own definitions: the rest of it is mostly imports. */
function deservesBody(hits: Hit[], { score, kind, location }: Hit, place: number): boolean {
  if (kind === "file" && hits.slice(0, place).some((other) => other.location?.path === location?.path)) return false;
  const share = BODY_SHARES[place];
  return share !== undefined && score >= share * (hits[0]?.score ?? 0);
}

function covers({ hit, ranges }: Body, other: Hit, line: number): boolean {
  const isSameFile = hit.repo === other.repo && hit.location?.path === other.location?.path;
  return isSameFile && ranges.some(([first, last]) => first <= line && line <= last);
}

/** Nothing when it would only repeat what is sent. */
function bodyOf(out: Writer, hit: Hit, number: number, earlier: Body[], bytes: number): Body | undefined {
  const file = out.fileOf(hit);
  const sections = sectionsOf(out, hit, hit.excerpt);
  const whole = file && !file.changed && !sections.length ? linesOfNode(hit, file) : undefined;
  if (!file || !whole) {
    const isNew = sections.some(
      ({ name, text }) => text !== hit.title && !out.hasSent(hit.repo, hit.node_id, name, "start"),
    );
    return isNew ? { hit, number, ranges: [] } : undefined;
  }
  const line = matchedLine(out, hit) ?? whole[0];
  if (out.hasSent(hit.repo, file.path, line) || earlier.some((body) => covers(body, hit, line))) return undefined;
  const matching = unique([line, ...(hit.matching_lines ?? []).map((other) => other.line)]);
  const spanned: LineRange = [Math.min(whole[0], ...matching), Math.max(whole[1], ...matching)];
  return { hit, number, file, ranges: preview(file, spanned, matching, bytes) };
}
