// The items of a run: rows of JSON or CSV, a list of questions, or documents.
import { basename } from "node:path";
import { codeOf, InputError, messageOf } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import { decodeText } from "../../../sources/substrate/decode.js";
import { readEntries } from "../../../sources/substrate/exports/entries.js";
import { ISSUE, QUESTION } from "../../../sources/substrate/exports/names.js";
import { isFolder } from "../../../sources/substrate/folder.js";
import { bytesAt, type Decoder, readWith } from "../../../sources/substrate/input.js";
import type { Problem } from "../../../sources/substrate/records.js";
import type { Item, ItemsRead } from "../item.js";
import { addDrafts, documentsUnder, isDocument } from "./documents.js";
import { rowsAsFirstReleased } from "./first-release.js";

type Field = "text" | "question";

export interface Items extends ItemsRead {
  /** The items that 0.1.0 found in the same input. */
  asFirstReleased(): Item[];
}

export const describeProblem = ({ file, line, message }: Problem): string => `${file}:${line}: ${message}`;

/** `field` says whether the items are drafts or questions. Drafts may also be documents, or a folder of them. */
export function readItems(path: string, field: Field): Items {
  if (field === "question" && (isFolder(path) || /\.ya?ml$/i.test(path)))
    throw new InputError(`${path} is not a list of questions. Give JSON, CSV, or text with a question on each line.`);
  const bytes = field === "text" && (isFolder(path) || isDocument(path)) ? undefined : bytesOf(path);
  const found = bytes ? readRows(bytes, path, field) : readDocuments(path);
  const items = withoutRepeats(found.items, found.rejected);
  const [first] = found.rejected;
  if (first && !items.length) throw new InputError(`Nothing in ${path} can be run. ${describeProblem(first)}.`);
  const asFirstReleased = (): Item[] =>
    withoutRepeats(bytes ? rowsAsFirstReleased(bytes, path, field) : readDocuments(path, decodeText).items, []);
  return { ...found, items, asFirstReleased };
}

/** Says which fields were read, unless they are just those of the command's own format. */
export function describeFields({ items, fields }: Items, field: Field): string | undefined {
  if (!fields || !items.length) return undefined;
  const { id, title, body } = fields;
  if (id.join() === "id" && body.join() === field && title.every((name) => name === "title")) return undefined;
  const from = (part: string, names: string[]): string | [] =>
    names.length ? `the ${part} from ${names.map((name) => JSON.stringify(name)).join(" or ")}` : [];
  const noun = field === "text" ? "draft" : "question";
  const count = plural(items.length, noun);
  if (!id.length && body.join() === "question")
    return `Read ${count}. Each is named by its place: item-1 is the first.`;
  const parts = [from("id", id), from("title", title), from(field === "text" ? "body" : noun, body)].flat();
  return `Read ${count}: ${parts.join(", ")}.${id.length ? "" : " No field is an id, so item-1 is the first."}`;
}

function readDocuments(path: string, decode?: Decoder): ItemsRead {
  const found: ItemsRead = { items: [], rejected: [], warnings: [] };
  if (!isFolder(path)) addDrafts(bytesOf(path), path, found, basename(path), decode);
  else {
    for (const { file, name } of documentsUnder(path, found.rejected)) {
      try {
        addDrafts(bytesOf(file), file, found, name, decode);
      } catch (error) {
        found.rejected.push({ file, line: 1, message: messageOf(error) });
      }
    }
  }
  return found;
}

function bytesOf(path: string): Buffer {
  try {
    return bytesAt(path);
  } catch (error) {
    throw new InputError(
      `Cannot read ${path}: ${codeOf(error) === "ENOENT" ? "there is no such file" : messageOf(error)}.`,
    );
  }
}

function readRows(bytes: Buffer, file: string, field: Field): ItemsRead {
  const found: ItemsRead = { items: [], rejected: [], warnings: [] };
  const readSource = (source: string): void => {
    const problems: Problem[] = [];
    const { entries, read } = readEntries(source, field === "text" ? ISSUE : QUESTION, file, problems);
    found.fields = read;
    found.items = entries.map(({ id, title, body, line }, index) => {
      return { id: id ?? `item-${index + 1}`, text: [title, body].filter(Boolean).join("\n\n"), file, line };
    });
    for (const problem of problems)
      (problem.message.includes("skipped") ? found.rejected : found.warnings).push(problem);
  };
  const { problems } = readWith(readSource, bytes, file, decodeText);
  found.rejected = found.rejected.concat(problems).sort((a, b) => a.line - b.line);
  return found;
}

function withoutRepeats(items: Item[], rejected: Problem[]): Item[] {
  const firsts = new Map<string, Item>();
  for (const item of items) {
    const first = firsts.get(item.id);
    if (!first) firsts.set(item.id, item);
    else {
      const message = `the id "${item.id}" was used at ${first.file}:${first.line}, so this one was skipped`;
      rejected.push({ file: item.file, line: item.line, message });
    }
  }
  return [...firsts.values()];
}
