import { posix } from "node:path";
import { localTarget } from "../../documents/links.js";
import { forwardSlashes } from "../fields.js";
import type { Link, Reference, ReferenceStyle } from "../records.js";

/** What a file writes in a list of references to say that it has none. */
const NOTHING = /^[(["'`]?(?:none|n\/a|null|tbd|open|[—–-])?[)\]"'`.]?$/i;

export interface WrittenReference {
  text: string;
  line: number;
  optional?: true;
}

export function byId(id: string): Reference {
  return { style: "id", text: id };
}

/** Edges from the node `id` to each thing that it names. */
export function addLinksFrom(
  links: Link[],
  id: string,
  type: string,
  style: ReferenceStyle,
  named: WrittenReference[],
): void {
  for (const { text, line } of named) {
    if (!NOTHING.test(text)) links.push({ source: byId(id), type, target: { style, text }, line });
  }
}

/** Edges to the node `id` from each thing that it names. */
export function addLinksTo(
  links: Link[],
  id: string,
  type: string,
  style: ReferenceStyle,
  named: WrittenReference[],
): void {
  for (const { text, ...where } of named) {
    if (!NOTHING.test(text)) links.push({ source: { style, text }, type, target: byId(id), ...where });
  }
}

/** An edge for a link in the document at `place`, which is a path from the workspace. None if it leads to a site. */
export function addDocumentLink(links: Link[], id: string, place: string, { text, line }: WrittenReference): void {
  const path = forwardSlashes(localTarget(text.replace(/#.*/s, "")) ?? "");
  if (!path) return;
  const target: Reference = {
    style: "path",
    text: posix.join(path.startsWith("/") ? "." : posix.dirname(place), path),
  };
  links.push({ source: byId(id), type: "DOC_REFERENCES", target, line, optional: true });
}
