// The text that the ontology itself has for a node.
import { unique } from "../../../base/collections.js";
import { characterStart } from "../../../base/text/passages.js";
import { isExtracted, type NodeSection } from "../../../index/graph/model.js";
import { wholeText } from "../../../query/tools/node.js";
import type { Hit } from "../../../query/tools/results.js";
import type { Writer } from "./writer.js";

/** A piece shorter than this is not worth its heading. */
const LEAST_BYTES = 80;

/** The node's sections that its source file does not show. The one that has the text `first` comes first. */
export function sectionsOf(out: Writer, hit: Hit, first?: string): NodeSection[] {
  const [graph, node] = [out.ontologyOf(hit)?.graph, out.nodeOf(hit)];
  if (!graph || !node) return [];
  const source = out.fileOf(hit);
  const isInSource = ({ fromSource, file }: NodeSection): boolean =>
    // An extracted row only repeats its code's signature and comment.
    source?.changed === false && (fromSource ? file === source.path : isExtracted(node) && file === node.file);
  const sections = wholeText(graph, node).filter((section) => section.text.trim() && !isInSource(section));
  const leads = ({ text }: NodeSection): number => Number(first !== undefined && text.includes(first));
  return sections.toSorted((a, b) => leads(b) - leads(a));
}

/** As much as fits the bytes, going on from where an earlier reply ended. Says what is left. */
export function addSections(out: Writer, hit: Hit, sections: NodeSection[], bytes: number, offset: number = 0): void {
  const end = out.bytes + bytes;
  const left: string[] = [];
  for (const { name, text, file, line } of sections) {
    const key = [hit.repo, hit.node_id, name];
    const part = `${file}:${line}`;
    if (out.hasSent(...key, part, "whole")) continue;
    const rest = text.slice(offset).trimEnd();
    const shown = cut(rest, end - out.bytes);
    if (shown.length < rest.length && end - out.bytes < LEAST_BYTES) {
      left.push(name);
      continue;
    }
    out.markSent(...key, "start");
    out.add(sections.length > 1 && `## ${name}`, shown);
    if (shown.length < rest.length) out.add(`… more: section "${name}", offset ${offset + shown.length}`);
    else if (!offset) out.markSent(...key, part, "whole");
  }
  if (left.length) out.add(`… other sections: ${unique(left).join(", ")}`);
}

/** At the end of a line, unless that would lose most of it. */
function cut(text: string, bytes: number): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  let length = Math.max(0, bytes);
  while (length && Buffer.byteLength(text.slice(0, length)) > bytes) length = Math.floor(length * 0.9);
  const lineEnd = text.lastIndexOf("\n", length);
  return text.slice(0, lineEnd > length / 2 ? lineEnd : characterStart(text, length));
}
