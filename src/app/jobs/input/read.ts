// The items of a run, from JSON Lines or from documents.
import { codeOf, InputError, messageOf } from "../../../base/errors.js";
import { asText, fieldsOf, isFields } from "../../../sources/substrate/fields.js";
import { isFolder } from "../../../sources/substrate/folder.js";
import { bytesAt, readWith } from "../../../sources/substrate/input.js";
import { jsonRows } from "../../../sources/substrate/json-rows.js";
import { idFault } from "../../../sources/substrate/readers/rows.js";
import type { Problem } from "../../../sources/substrate/records.js";
import type { Item } from "../item.js";
import { documentsUnder, draftsIn, isDocument } from "./documents.js";

export interface Items {
  items: Item[];
  /** Rows and files that gave no item. */
  rejected: Problem[];
  /** Damage that cost no item. */
  warnings: Problem[];
}

export const describeProblem = ({ file, line, message }: Problem): string => `${file}:${line}: ${message}`;

/** `field` holds each row's text. Drafts may also be documents, or a folder of them. */
export function readItems(path: string, field: "text" | "question"): Items {
  const found: Items = { items: [], rejected: [], warnings: [] };
  const folder = isFolder(path);
  if (!folder && !isDocument(path)) readRows(path, field, found);
  else if (field === "question")
    throw new InputError(`${path} is not JSON Lines. Write {"id", "question"} on each line.`);
  else if (!folder) draftsIn(bytesOf(path), path, found);
  else {
    for (const { file, name } of documentsUnder(path, found.rejected)) {
      try {
        draftsIn(bytesOf(file), file, found, name);
      } catch (error) {
        found.rejected.push({ file, line: 1, message: messageOf(error) });
      }
    }
  }
  const items = withoutRepeats(found);
  const [first] = found.rejected;
  if (first && !items.length) throw new InputError(`Nothing in ${path} can be run. ${describeProblem(first)}.`);
  return { ...found, items };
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

function readRows(file: string, field: string, { items, rejected, warnings }: Items): void {
  const read = (source: string): void => {
    const problems: Problem[] = [];
    for (const { value, line } of jsonRows(source, file, problems)) {
      const fields = fieldsOf(value);
      const id = asText(fields.id);
      const text = [field === "text" && asText(fields.title), asText(fields[field])].filter(Boolean).join("\n\n");
      const fault = isFields(value) ? idFault(id, fields.id, "id") : "it is not a JSON object";
      if (id !== undefined && !fault) items.push({ id, text, file, line });
      else rejected.push({ file, line, message: `the row was skipped: ${fault}. Write {"id", "${field}"}` });
    }
    for (const problem of problems) (problem.message.includes("skipped") ? rejected : warnings).push(problem);
  };
  rejected.push(...readWith(read, bytesOf(file), file).problems);
  rejected.sort((a, b) => a.line - b.line);
}

function withoutRepeats({ items, rejected }: Items): Item[] {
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
