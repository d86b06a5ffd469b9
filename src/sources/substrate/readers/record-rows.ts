// The rows that record what exists beside the code: documentation, decisions and tests.
import { posix } from "node:path";
import { singleSpaced } from "../../../base/wording.js";
import { asText, asTexts, type Fields, fieldsOf, forwardSlashes } from "../fields.js";
import type { Reader } from "../input.js";
import type { NodePart, Props, Section } from "../records.js";
import { locationOf } from "./code-rows.js";
import { addLinksFrom, addLinksTo, type WrittenReference } from "./links.js";
import { addFields } from "./props.js";
import { rowReader } from "./rows.js";

const keys = (names: string): Set<string> => new Set(`id repo title ${names}`.split(" "));
const DOC_KEYS = keys("heading heading_path links char_count");
const ADR_KEYS = keys("adr_id anchor realises");
const TEST_KEYS = keys("test_id path covers_refs validates enforces regresses");

function partOf(id: string, label: string, title: unknown, line: number, fields: Fields, used: Set<string>): NodePart {
  const props: Props = {};
  const sections: Section[] = [];
  addFields(fields, used, { props, sections, line });
  if (typeof props.repo_rel_path === "string") props.repo_rel_path = forwardSlashes(props.repo_rel_path);
  return { id, label, title: singleSpaced(asText(title) ?? id), line, props, sections };
}

function mentions(value: unknown, line: number): WrittenReference[] {
  return asTexts(value).map((text) => ({ text, line }));
}

export const readDocRows: Reader = rowReader(({ fields, line, id: idOf }, { parts, links }) => {
  const id = idOf("id");
  if (!id) return;
  const part = partOf(id, "Doc", fields.heading || fields.title || fields.page_title, line, fields, DOC_KEYS);
  const trail = asTexts(fields.heading_path);
  if (trail.length > 1) part.sections.unshift({ name: "heading_path", text: trail.slice(0, -1).join(" > "), line });
  parts.push(part);
  const page = forwardSlashes(asText(fields.repo_rel_path) ?? "");
  const targets = (Array.isArray(fields.links) ? fields.links : []).flatMap((link: unknown) => {
    const { kind = "doc", target = link } = fieldsOf(link);
    const text = asText(target);
    if (!text || /^[a-z]+:/i.test(text) || !/^(?:doc|anchor)$/i.test(asText(kind) ?? "")) return [];
    const path = text.startsWith("#") ? page + text : posix.join(posix.dirname(page), forwardSlashes(text));
    return `${asText(fields.repo) ?? "documentation"} ${path}`;
  });
  addLinksFrom(links, id, "DOC_REFERENCES", "doc", mentions(targets, line));
});

export const readAdrRows: Reader = rowReader(({ fields, line, id: idOf }, { parts, links }) => {
  const id = idOf("adr_id", "id");
  if (!id) return;
  parts.push(partOf(id, "ADR", fields.title, line, fields, ADR_KEYS));
  // One entry can name several places: "A.java (remark) + B.java (remark)".
  const places = asTexts(fields.realises).flatMap((text) => text.split(/(?<=\)) \+ (?=[\w/.-]{1,200}\.\w)/));
  const ids = (value: unknown): WrittenReference[] =>
    mentions(
      asTexts(value).flatMap((text) => text.split(/[,+] (?=[A-Z-]{1,30}\d)/)),
      line,
    );
  addLinksTo(links, id, "PROMOTED_TO", "id", ids(fields.promoted_from));
  addLinksTo(links, id, "REALISES", "code", mentions(places, line));
  addLinksFrom(links, id, "SUPERSEDED_BY", "id", ids(fields.superseded_by));
});

export const readTestRows: Reader = rowReader(({ fields, line, id: idOf }, { parts, links }) => {
  const id = idOf("test_id", "id");
  if (!id) return;
  const location = locationOf(fields.path);
  const part = partOf(id, "Test", fields.title || fields.class_name, line, fields, TEST_KEYS);
  parts.push(location ? { ...part, location } : part);
  addLinksFrom(links, id, "COVERS", "code", mentions(fields.covers_refs, line));
  for (const key of ["validates", "enforces", "regresses"]) {
    addLinksFrom(links, id, key.toUpperCase(), "id", mentions(fields[key], line));
  }
});
