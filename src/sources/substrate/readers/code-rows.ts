// nodes.jsonl and edges.jsonl.

import { singleSpaced } from "../../../base/wording.js";
import { asLine, asText, asTexts, type Fields, fieldsOf, foldKey, forwardSlashes } from "../fields.js";
import type { Reader } from "../input.js";
import { canonicalLabel } from "../labels.js";
import type { Link, Location, NodePart, Props, Section } from "../records.js";
import { addFields } from "./props.js";
import { rowReader } from "./rows.js";

/** Prose, however short it is. */
const TEXT_KEYS = ["text", "description", "summary", "doc"];
const NODE_KEYS = new Set([...TEXT_KEYS, ..."id label title kind descriptor path metadata aliases repo".split(" ")]);
const METADATA_KEYS = new Set([...TEXT_KEYS, "line", "end_line", "body", "start_ms", "end_ms"]);
const DOCUMENT_PLACES = ["page", "start_ms", "end_ms"] as const;
const NO_KEYS = new Set<string>();

/** `dir/File.java:12`, `dir/file.yml#key` or `dir/`. */
export function locationOf(value: unknown, metadata: Fields = {}): Location | undefined {
  const written = asText(value);
  if (!written) return undefined;
  const suffix = /:(\d{1,9})(?:-(\d{1,9}))?$|(?<=\.\w{1,12})#/.exec(written);
  const location: Location = { path: forwardSlashes(written.slice(0, suffix?.index)).replace(/^\.\//, "") };
  const line = asLine(suffix?.[1]) ?? asLine(metadata.line);
  const end = asLine(suffix?.[2]) ?? asLine(metadata.end_line);
  if (line) location.line = line;
  if (end && end >= (line ?? 1)) location.end_line = end;
  // Markdown's front matter may have a `page` that means something else.
  for (const key of metadata.body === false ? DOCUMENT_PLACES : []) {
    const number = metadata[key];
    if (typeof number === "number" && number >= 0) location[key] = number;
  }
  return location;
}

export const readNodes: Reader = rowReader(({ fields, line, id: idOf }, { parts }) => {
  const id = idOf("id");
  if (id) parts.push(partOfRow(id, fields, line));
});

export function partOfRow(id: string, fields: Fields, line: number): NodePart {
  const metadata = fieldsOf(fields.metadata);
  const label = asText(fields.label);
  const descriptor = asText(fields.descriptor);
  const title = singleSpaced(asText(fields.title) ?? descriptor ?? id);
  const props: Props = {};
  const sections: Section[] = [];
  for (const name of TEXT_KEYS) {
    const text = asTexts(fields[name] ?? metadata[name]).join("\n");
    if (text) sections.push({ name, text, line });
  }
  addFields(metadata, METADATA_KEYS, { props, sections, line });
  addFields(fields, NODE_KEYS, { props, sections, line });
  const part: NodePart = { id, label: label ? canonicalLabel(label) : "CodeNode", title, line, props, sections };
  const kind = asText(fields.kind);
  const location = locationOf(fields.path, metadata);
  const aliases = asTexts([descriptor, metadata.canonical_name].concat(fields.aliases)).filter(
    (name) => name !== title,
  );
  if (kind) part.kind = kind.toLowerCase();
  if (location) part.location = location;
  if (aliases.length > 0) part.aliases = aliases;
  if (metadata.body === false) part.bodiless = true;
  return part;
}

export const readEdges: Reader = rowReader(({ fields, line, id }, { links }) => {
  const source = id("src", "source", "from");
  const target = source && id("dst", "target", "to");
  const type = target && id("type", "label", "relation");
  if (!source || !target || !type) return;
  const link: Link = {
    source: { style: "code", text: source },
    type: (/^[A-Z_]+$/.test(type) ? type : foldKey(type.normalize("NFKC").replace(/\.$/, ""))).toUpperCase(),
    target: { style: "code", text: target },
    line,
  };
  const props = propsOfEdge(fieldsOf(fields.metadata));
  if (props) link.props = props;
  if (isGuess(props)) link.inferred = true;
  links.push(link);
});

export function propsOfEdge(metadata: Fields): Props | undefined {
  const props: Props = {};
  addFields(metadata, NO_KEYS, { props, line: 0 });
  // Whether it has any key, with no list of them made for each of a million edges.
  for (const _ in props) return props;
  return undefined;
}

export function isGuess(props: Props | undefined): boolean {
  return props?.ambiguous === true || props?.inferred === true;
}
