// Drafts written as Markdown or YAML. They are read as a collection's documents are.
import { join } from "node:path";
import { isIdentifier } from "../../../base/text/words.js";
import { Folder } from "../../../sources/substrate/folder.js";
import { type Decoder, documentReader, readWith } from "../../../sources/substrate/input.js";
import { collectionReader } from "../../../sources/substrate/readers/collection-item.js";
import { recordStemOf } from "../../../sources/substrate/readers/document.js";
import type { NodePart, Problem } from "../../../sources/substrate/records.js";
import type { ItemsRead } from "../item.js";

const DOCUMENT = /\.(?:md|markdown|ya?ml)$/i;

export const isDocument = (path: string): boolean => DOCUMENT.test(path);

/** `name` is the path from `root`, with forward slashes. */
export function documentsUnder(root: string, problems: Problem[]): { file: string; name: string }[] {
  const visible = (name: string): boolean => !name.startsWith(".");
  const namesIn = (folder: Folder | undefined): string[] =>
    folder
      ? [
          ...folder.files((name) => visible(name) && isDocument(name)).map((name) => folder.prefix + name),
          ...folder.folders().flatMap((name) => (visible(name) ? namesIn(folder.folder([name])) : [])),
        ]
      : [];
  const report = (name: string, message: string): void =>
    void problems.push({ file: join(root, name), line: 1, message });
  return namesIn(new Folder(root, "", root, report)).map((name) => ({ file: join(root, name), name }));
}

export function addDrafts(bytes: Buffer, file: string, found: ItemsRead, name: string, decode?: Decoder): void {
  const { parts, problems } = readWith(documentReader(collectionReader("Draft", name)), bytes, file, decode);
  if (parts.length) found.warnings.push(...problems);
  else found.rejected.push(problems[0] ?? { file, line: 1, message: "the file holds no draft, and was skipped" });
  for (const part of parts) {
    const id = part.id === name.normalize("NFC") ? part.id.replace(DOCUMENT, "") : part.id;
    const hasOwnTitle = ![part.id, recordStemOf(name)].includes(part.title);
    found.items.push({ id, text: textOf(part, hasOwnTitle), file, line: part.line });
  }
}

function textOf({ title, sections, props = {} }: NodePart, hasOwnTitle: boolean): string {
  // With no title of its own, a document's first lesser heading serves.
  const heading = hasOwnTitle ? title : sections[0]?.name.includes(" ") && sections[0].name;
  const places = Object.values(props).flatMap((values) => [values].flat().map(String).filter(isIdentifier));
  return [heading, ...sections.map(({ text }) => text), ...places].filter(Boolean).join("\n\n");
}
