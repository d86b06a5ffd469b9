import { lineCounter } from "../../../base/text/lines.js";
import type { Reader } from "../input.js";
import type { Link, NodePart } from "../records.js";
import { entriesOf, itemsOf, textsOf, type YamlNode, yamlField } from "../yaml.js";
import { contentOf, type Document, idIn, nameIn, readDocument, recordStemOf, titleSectionOf } from "./document.js";
import { addDocumentLink } from "./links.js";

/** A key such as `TASK-12` at the start of a title or a file's name. */
const LEADING_ID = /^[A-Z][A-Z\d]{0,20}(?:-[A-Z]{1,20}){0,3}-\d{1,9}[a-z]?(?![\p{L}\p{N}])/u;

export function keyIn(stem: string, title: string): string | undefined {
  return (LEADING_ID.exec(stem) ?? LEADING_ID.exec(title))?.[0];
}

/** Reads a document of a collection. `place` is its path from the workspace. */
export function collectionReader(label: string, place: string): Reader {
  return (text, file, { parts, links, problems }) => {
    const document = readDocument(text, file, problems, 3);
    if (isGoldSet(document.root)) return;
    for (const item of itemsIn(document)) {
      const part = partOf(item, label, place);
      parts.push(part);
      addMarkdownLinks(links, part, place);
    }
  };
}

function isGoldSet(root: YamlNode | undefined): boolean {
  return itemsOf(yamlField(root, "queries")).some((query) => yamlField(query, "answer_set"));
}

/** A YAML list whose items all have ids holds many documents; any other file is one. */
function itemsIn(document: Document): Document[] {
  const { root, yaml, yamlLine, body } = document;
  if (!root || (root.kind === "map" && root.entries.length !== 1)) return [document];
  const items = itemsOf(entriesOf(root)[0]?.value ?? root);
  if (body.length > 0 || items.length === 0 || !items.every((item) => idIn(item, "id"))) {
    if (root.kind === "map") return [document];
    return [
      { ...document, body: [{ heading: "", level: 0, line: yamlLine, text: yaml, textLine: yamlLine }, ...body] },
    ];
  }
  const lines = yaml.split("\n");
  return items.map((item, index) => {
    const next = items[index + 1];
    const own = lines.slice(item.line - yamlLine, next && next.line - yamlLine);
    return { root: item, yaml: own.join("\n"), yamlLine: item.line, body: [] };
  });
}

function partOf(document: Document, label: string, place: string): NodePart {
  const { root, body } = document;
  const heading = titleSectionOf(body);
  const stem = recordStemOf(place);
  const named = idIn(root, "id");
  const titled = nameIn(root, "title", "name") ?? (heading && { text: heading.heading, line: heading.line });
  const id = named?.text ?? keyIn(stem, titled?.text ?? "") ?? place.normalize("NFC");
  const title = titled?.text ?? named?.text ?? stem;
  const bare = title.startsWith(id) ? /^(?::| [—–:-]) (.+)/.exec(title.slice(id.length))?.[1] : undefined;
  const aliases = textsOf(yamlField(root, "aliases"));
  const used = ["id", "aliases", yamlField(root, "title") ? "title" : "name"];
  return {
    id,
    label,
    title: bare ?? title,
    line: named?.line ?? titled?.line ?? 1,
    ...(aliases.length > 0 && { aliases }),
    ...contentOf(document, used),
  };
}

function addMarkdownLinks(links: Link[], { id, sections }: NodePart, place: string): void {
  for (const { text, line, textLine } of sections) {
    const lineAt = lineCounter(text, textLine);
    for (const match of text.matchAll(/(?:\]\(|^\[[^\]\n]{1,200}\]: )(?:<([^<>\n]{1,500})>|([^\s()]{1,500}))/gm)) {
      const link = { text: match[1] ?? match[2] ?? "", line: textLine ? lineAt(match.index) : line };
      addDocumentLink(links, id, place, link);
    }
  }
}
