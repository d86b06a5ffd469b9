// What YAML files and Markdown files with front matter have in common: fields, then prose.
import { posix } from "node:path";
import { trimLines } from "../../../base/text/lines.js";
import { singleSpaced } from "../../../base/wording.js";
import { MAX_ID_LENGTH } from "../limits.js";
import { type MarkdownSection, splitFrontMatter, splitSections } from "../markdown.js";
import type { Problem, Props, Section } from "../records.js";
import {
  entriesOf,
  entryOf,
  isEmpty,
  itemsUnder,
  readYaml,
  scalarOf,
  textOf,
  type YamlEntry,
  type YamlNode,
  yamlField,
} from "../yaml.js";
import type { WrittenReference } from "./links.js";
import { dateIn, isBookkeeping, isSentenceLong, isShort, isShortList, setProp } from "./props.js";

export interface Document {
  root: YamlNode | undefined;
  /** The YAML as written, and the file's line on which it starts. */
  yaml: string;
  yamlLine: number;
  body: MarkdownSection[];
}

const PROSE_KEYS = /^(?:description|statement|gloss|summary|text|notes?|evidence|proposed_action|rationale)$/;
const ALWAYS_PROPS = /^(?:severity|criticality|priority|category|status)$/;
const DATE_KEYS = ["date", "reflected_at", "updated", "created", "created_at", "live_verified_at"];

/** A `.yaml` file may be front matter and Markdown too. */
export function readDocument(text: string, file: string, problems: Problem[], maxLevel: number = 2): Document {
  let split = splitFrontMatter(text);
  const allYaml = split.yaml === undefined || /^[\w-]+:(?:\s|$)/.test(firstContent(split.body));
  if (/\.ya?ml$/i.test(file) && allYaml && !isMarkdown(text))
    split = { yaml: text, yamlLine: 1, body: "", bodyLine: 1 };
  const { yaml = "", yamlLine, body, bodyLine } = split;
  const read = yaml ? readYaml(yaml, file, yamlLine) : { root: undefined, problems: [] };
  for (const problem of read.problems) problems.push(problem);
  return { root: read.root, yaml, yamlLine, body: splitSections(body, bodyLine, maxLevel) };
}

function firstContent(text: string): string {
  return /^[^#\s].{0,200}/m.exec(text)?.[0] ?? "";
}

function isMarkdown(text: string): boolean {
  return text.startsWith("#") && !/^(?:[\w"' -]{1,100}:(?:\s|$)|[-{[%])/.test(firstContent(text));
}

export function recordStemOf(file: string): string {
  return posix.parse(file).name.normalize("NFC");
}

/** The text under the first of the keys, on one line, with its line. */
export function nameIn(root: YamlNode | undefined, ...keys: string[]): WrittenReference | undefined {
  for (const key of keys) {
    const entry = entryOf(root, key);
    const text = textOf(entry?.value);
    if (entry && text) return { text: singleSpaced(text), line: entry.line };
  }
  return undefined;
}

/** The same, for an id: a remark that recovery left on it is dropped. */
export function idIn(root: YamlNode | undefined, ...keys: string[]): WrittenReference | undefined {
  const name = nameIn(root, ...keys);
  if (!name || name.text.length > MAX_ID_LENGTH) return undefined;
  return { text: name.text.split(/ \(| — | #/, 1)[0] ?? name.text, line: name.line };
}

/** The references under a key: strings, or maps that hold one. */
export function referencesUnder(root: YamlNode | undefined, key: string): WrittenReference[] {
  return itemsUnder(root, key).flatMap((item) => {
    // An unquoted colon in a remark makes a map of a string.
    const [accident] = entriesOf(item).filter(({ key }) => key.includes(" "));
    const text =
      textOf(yamlField(item, "node_id", "node", "id", "name") ?? item) ??
      (accident && `${accident.key}: ${textOf(accident.value) ?? ""}`);
    return text ? { text: singleSpaced(text), line: item.line } : [];
  });
}

/** Short values become properties, and each other key a section. `used` keys have been read already. */
export function contentOf(document: Document, used: string[]): { props: Props; sections: Section[] } {
  const props: Props = {};
  const sections: Section[] = [];
  const entries = entriesOf(document.root);
  let lines: string[] | undefined;
  const written = (entry: YamlEntry, next: YamlEntry | undefined): { text: string; textLine: number } => {
    lines ??= document.yaml.split("\n");
    const first = Math.max(entry.line, entry.value.line);
    const end = next && Math.max(next.line, first + 1) - document.yamlLine;
    return trimLines(lines.slice(first - document.yamlLine, end).join("\n"), first);
  };
  for (const [index, entry] of entries.entries()) {
    const { name, value, line } = entry;
    if (used.includes(name) || isBookkeeping(name) || isEmpty(value)) continue;
    const values = value.kind === "list" ? value.items.map(scalarOf) : scalarOf(value);
    const short = isShort(values) || isShortList(values);
    const prose = PROSE_KEYS.test(name) || !short || [values].flat().some((item) => isSentenceLong(String(item)));
    if (short && !prose) {
      setProp(props, name, values);
      continue;
    }
    if (ALWAYS_PROPS.test(name) && (short || name !== "status")) setProp(props, name, short ? values : textOf(value));
    const next = entries[index + 1];
    // Keys that share a line are JSON or flow style, where the line is not this key's text.
    const shared = next?.line === line || entries[index - 1]?.line === line;
    if (value.kind !== "scalar" && !shared) sections.push({ name, line, ...written(entry, next) });
    else if (value.kind === "scalar" && value.textLine) {
      sections.push({ name, line, ...trimLines(value.text, value.textLine) });
    } else sections.push({ name, line, text: leavesOf(value).join("\n") });
  }
  setProp(props, "date", dateIn(textOf(yamlField(document.root, ...DATE_KEYS))));
  return { props, sections: sections.concat(proseOf(document.body)) };
}

function leavesOf(node: YamlNode): string[] {
  if (node.kind === "scalar") return [node.text.trim()];
  return (node.kind === "list" ? node.items : node.entries.map(({ value }) => value)).flatMap(leavesOf);
}

/** A section for each heading that has text. What stands under the title, or under none, is the description. */
export function proseOf(body: MarkdownSection[]): Section[] {
  const title = titleSectionOf(body);
  return body.flatMap((section) => {
    const { heading, line, textLine } = section;
    const text = section.text.replace(/(?:^|\n)-{3,80}$/, "").trimEnd();
    // A line such as "<filled in by hand>" is a template's placeholder.
    if (text === "" || /^<[^<>\n]*>$/.test(text)) return [];
    return { name: section === title || !heading ? "description" : heading, text, line, textLine };
  });
}

export function titleSectionOf(body: MarkdownSection[]): MarkdownSection | undefined {
  const first = body.find(({ level }) => level > 0);
  return first?.level === 1 && first.heading ? first : undefined;
}
