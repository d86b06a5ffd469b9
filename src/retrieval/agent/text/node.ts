// `node`: numbered source, an outline of what is too long to read whole, and the ontology's own text.
import { InputError } from "../../../base/errors.js";
import { type GraphNode, isExtracted } from "../../../index/graph/model.js";
import { hitOf } from "../../../query/tools/hits.js";
import { chosenSections, resolveTarget } from "../../../query/tools/node.js";
import { type LineRange, nodesIn, rangeText, spanOf } from "../../../query/tools/places.js";
import type { Hit } from "../../../query/tools/results.js";
import { linesOfNode, type SourceFile } from "../../../query/tools/source.js";
import { addHit } from "./hits.js";
import { previewBytesOf, withoutDocumentation } from "./preview.js";
import { addSections, sectionsOf } from "./records.js";
import { flatten, rangeThatFits, type Writer } from "./writer.js";

/** What a node may take when no range was asked for. */
const USUAL_BYTES = 5000;
const LINES_AROUND = 15;
const PROPS_LENGTH = 600;

interface NodeRequest {
  id: string;
  section?: string;
  offset?: number;
  /** Its share of the reply. */
  bytes: number;
}

export function addNode(out: Writer, { id, section, offset, bytes }: NodeRequest): void {
  const { graph } = out.home;
  const { node, line, range } = resolveTarget(out.home, id);
  const hit = hitOf(graph, node, 1);
  const file = out.fileOf(hit);
  const sections = range ? [] : chosenSections(node, sectionsOf(out, hit), section);
  if (offset && !section) throw new InputError("`offset` goes with `section`. For more code, give path:first-last.");
  addHit(out, hit, out.bytes ? "\n" : "");
  out.read.push(node.id);
  const end = out.bytes + bytes;
  if (!range && !section && !isExtracted(node)) out.add(propsLine(node));
  const before = out.bytes;
  addSections(out, hit, sections, file && !section ? bytes / 2 : bytes, offset);
  if (sections.length && out.bytes === before) out.add("(sent above)");
  if (!file || section) return;
  // In a changed file, only the file's own node is sure of its lines.
  const whole = file.changed && node.kind !== "file" ? undefined : linesOfNode(node, file);
  if (range) addRange(out, hit, file, range, end - out.bytes);
  else if (whole) addBody(out, hit, file, whole, line, Math.min(end - out.bytes, USUAL_BYTES));
}

function propsLine({ props }: GraphNode): string | undefined {
  const pairs = Object.entries(props).map(([key, value]) => `${key}=${[value].flat().join(",")}`);
  return pairs.length ? flatten(pairs.join("; "), PROPS_LENGTH) : undefined;
}

function addRange(out: Writer, hit: Hit, file: SourceFile, range: LineRange, bytes: number): void {
  const shown = rangeThatFits(bytes, file, range);
  out.addCode(hit, file, shown);
  if (shown[1] < range[1]) out.add(`… more: ${rangeText(file.path, [shown[1] + 1, range[1]])}`);
}

function addBody(
  out: Writer,
  hit: Hit,
  file: SourceFile,
  own: LineRange,
  line: number | undefined,
  bytes: number,
): void {
  const whole: LineRange = [Math.min(own[0], Number(out.nodeOf(hit)?.props.doc_line) || Infinity), own[1]];
  const members = membersOf(out, hit, file, whole);
  const parts = withoutDocumentation(file, whole);
  const isInside = !line || (hit.kind !== "file" && parts.some(([first, last]) => first <= line && line <= last));
  if (isInside && previewBytesOf(file, parts) <= bytes) addParts(out, hit, file, parts, whole[1], bytes);
  else if (line && line !== own[0]) {
    const around: LineRange = [Math.max(whole[0], line - LINES_AROUND), Math.min(whole[1], line + LINES_AROUND)];
    addRange(out, hit, file, around, bytes);
  } else if (members.length && !/function|method/.test(hit.kind ?? "")) addOutline(out, hit, file, members, bytes);
  else addParts(out, hit, file, parts, whole[1], bytes);
}

/** The gaps between the parts are long comments. Their lines are named, so that a range can read them. */
function addParts(out: Writer, hit: Hit, file: SourceFile, parts: LineRange[], last: number, bytes: number): void {
  const end = out.bytes + bytes;
  for (const [i, part] of parts.entries()) {
    const shown = rangeThatFits(end - out.bytes, file, part);
    out.addCode(hit, file, shown);
    if (shown[1] < part[1]) {
      out.add(`… more: ${rangeText(file.path, [shown[1] + 1, last])}`);
      return;
    }
    const next = parts[i + 1]?.[0] ?? last + 1;
    out.add(next > part[1] + 1 && `${part[1] + 1}-${next - 1} (comment goes on)`);
  }
}

function membersOf(out: Writer, hit: Hit, file: SourceFile, [first, last]: LineRange): GraphNode[] {
  if (file.changed) return [];
  return nodesIn(out.home.graph, file.path)
    .filter(({ id, kind, location }) => id !== hit.node_id && kind !== "file" && kind !== "field" && location?.end_line)
    .filter(({ location }) => first <= Number(location?.line) && Number(location?.end_line) <= last)
    .sort((a, b) => Number(a.location?.line) - Number(b.location?.line));
}

/** Every member if they fit, or else the outermost. */
function addOutline(out: Writer, hit: Hit, file: SourceFile, members: GraphNode[], bytes: number): void {
  const row = (node: GraphNode): string => `${spanOf(node)?.join("-")} ${flatten(node.title, 80)}`;
  let reached = 0;
  const outermost = members.filter(({ location }) => {
    const isInside = Number(location?.end_line) <= reached;
    reached = Math.max(reached, Number(location?.end_line));
    return !isInside;
  });
  const listed = Buffer.byteLength(members.map(row).join("\n")) <= bytes / 2 ? members : outermost;
  const end = out.bytes + bytes;
  out.add(`Too long to show whole. Its parts, to read as ${file.path}:first-last:`);
  for (const [i, node] of listed.entries()) {
    if (out.bytes > end) {
      out.add(`… and ${listed.length - i} more, from line ${node.location?.line}`);
      return;
    }
    out.hits.push(hitOf(out.home.graph, node, hit.score));
    out.add(row(node));
  }
}
