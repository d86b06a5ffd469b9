// Reading the text of a reference, before any node is looked at.
import { MAX_ID_LENGTH } from "../../sources/substrate/limits.js";
import type { Reference } from "../../sources/substrate/records.js";

/** The shape of a code id, `{repo} {lang} {place} {kind}:{name}`, of which a reference may give any part. */
export interface CodeName {
  qualifiers: string[];
  kind: string;
  name: string;
}

/** Lower case, with each run of punctuation as `_`: what an id and its sidecar's file name have in common. */
export function slug(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^a-z0-9+#\u00c0-\u1fff\u3040-\uffff]+/g, "_")
    .replace(/^_|_$/g, "");
}

/** Without quotes, a trailing remark, or the section of a sidecar. */
export function cleaned({ style, text }: Reference): string {
  const line = text
    .slice(0, MAX_ID_LENGTH)
    .replace(/[`"]|^\*\*|\*\*$/g, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .replaceAll("\\", "/")
    .trim();
  if (style === "doc" || style === "path") return line;
  const bare = line.split(/ \(| [—–] | -- /, 1)[0] || line;
  return style === "sidecar" ? bare.replace(/\.md:.*/, ".md") : bare;
}

export function codeName(text: string): CodeName {
  const typed = /(?:^| )([a-z][\w-]{0,60}):(?![\s\d:])/i.exec(text);
  if (typed) {
    const qualifiers = text.slice(0, typed.index).split(" ").filter(Boolean);
    return { qualifiers, kind: (typed[1] ?? "").toLowerCase(), name: text.slice(typed.index + typed[0].length) };
  }
  const open = text.indexOf("(");
  const words = (open > 0 ? text.slice(0, open) : text).split(" ");
  return { qualifiers: words.slice(0, -1), kind: "", name: (words.at(-1) ?? "").replace(/:[\d,-]{1,40}$/, "") };
}

/** The pieces of a sidecar's file name, which are those of its id. */
export function sidecarName(text: string): CodeName {
  const pieces = text.replace(/\.md$/i, "").split("__");
  const name = pieces.pop() ?? "";
  return { kind: pieces.pop()?.toLowerCase() ?? "", name, qualifiers: pieces };
}

export const CONCEPT_KIND = /^(entity|operation|invariant|audience):\s?/i;

const LABEL_BY_ID: [RegExp, string][] = [
  [/^F-\d/i, "Feature"],
  [/^ADR-CANDIDATE-/i, "ImplicitADR"],
  [/^ADR-/i, "ADR"],
  [/^TEST-GAP-/i, "TestGap"],
  [/^DOC-GAP-/i, "DocGap"],
  [/^REFACTOR-/i, "RefactoringScope"],
  [/^SHB-/i, "ShoeboxThread"],
];

/** What a stub is called, from the cleaned text of a reference that fits no node. */
export function describeStub({ style, text }: Reference): { label: string; title: string } {
  if (style === "concept") return { label: "Concept", title: text.replace(CONCEPT_KIND, "") };
  if (style === "doc" || style === "path") return { label: "Doc", title: text.replace(/^\S+ /, "") };
  if (style === "sidecar") return { label: "CodeNode", title: sidecarName(text).name || text };
  const label = LABEL_BY_ID.find(([pattern]) => pattern.test(text))?.[1];
  if (label || style === "id") return { label: label ?? "Reference", title: text };
  const { kind, name } = codeName(text);
  // An id starts with its repo or language. Anything else is a name already.
  return { label: "CodeNode", title: ((kind || /^[a-z]/.test(text)) && name) || text };
}
