// A document of a collection, other than Markdown or YAML, as nodes.
import { posix } from "node:path";
import { messageOf } from "../../../base/errors.js";
import { type DocumentText, fragmentOf, titleOf } from "../../documents/model.js";
import { type DocumentFormat, readDocumentText } from "../../documents/read.js";
import { decodeText } from "../decode.js";
import type { FileRecords, Link, NodePart } from "../records.js";
import { keyIn } from "./collection-item.js";
import { addDocumentLink, byId } from "./links.js";

interface CollectedDocument {
  /** Its citation. */
  file: string;
  /** Its path from the workspace. */
  place: string;
  label: string;
}

/** Never throws. A heading is a section of the document's node. A page or a cue is a node, to have its own place. */
export async function readCollected(
  format: DocumentFormat,
  bytes: Buffer,
  document: CollectedDocument,
): Promise<FileRecords> {
  const { file } = document;
  try {
    const text = await readDocumentText(format, bytes, format === "pdf" ? "" : decodeText(bytes));
    return { ...recordsOf(text, document), problems: text.problem ? [{ file, line: 1, message: text.problem }] : [] };
  } catch (error) {
    return { parts: [], links: [], problems: [{ file, line: 1, message: `not read: ${messageOf(error)}` }] };
  }
}

function recordsOf(text: DocumentText, { place, label }: CollectedDocument): Omit<FileRecords, "problems"> {
  const title = text.title ?? posix.parse(place).name;
  const whole: NodePart = {
    id: keyIn(posix.parse(place).name, title) ?? place.normalize("NFC"),
    label,
    title,
    line: 1,
    sections: [],
  };
  const [parts, links]: [NodePart[], Link[]] = [[whole], []];
  const repeats = new Map<string, number>();
  for (const passage of text.passages) {
    const { heading = "text", text, line = 1, textLine, page, start_ms, end_ms } = passage;
    const fragment = fragmentOf(passage);
    if (fragment) {
      const ordinal = (repeats.get(fragment) ?? 0) + 1;
      repeats.set(fragment, ordinal);
      const id = `${whole.id}#${fragment}${ordinal > 1 ? `~${ordinal}` : ""}`;
      const location = page ? { path: place, page } : { path: place, line, start_ms, end_ms };
      parts.push({
        id,
        label,
        title: titleOf(passage, title),
        line,
        location,
        sections: [{ name: "text", text, line }],
      });
      links.push({ source: byId(whole.id), type: "CONTAINS", target: byId(id), line });
    } else if (text) whole.sections.push({ name: heading, text, line, textLine });
    for (const { target, line } of passage.links ?? []) addDocumentLink(links, whole.id, place, { text: target, line });
  }
  return { parts, links };
}
