// The prose of documentation, which `doc-nodes.jsonl` points to but does not copy.
import { append } from "../../base/collections.js";
import { digest } from "../../base/digest.js";
import { DOC_ROWS } from "./artefacts.js";
import { decodeText } from "./decode.js";
import { asLine, asText, type Fields, fieldsOf, forwardSlashes } from "./fields.js";
import type { Folder } from "./folder.js";
import { bytesAt, type Input, readWith } from "./input.js";
import { jsonRows } from "./json-rows.js";
import { type PageRow, proseReader } from "./readers/bodies.js";

/** One input for each page that `doc-nodes.jsonl` lists and the checkout has. */
export function documentationInputs(root: Folder, artefacts: Input[]): Input[] {
  const pages = new Map<string, PageRow[]>();
  for (const row of rowsOf(artefacts, DOC_ROWS)) {
    const id = asText(row.id);
    const page = asText(row.repo_rel_path);
    if (!id || !page || !/\.(?:md|markdown|mdx)$/i.test(page)) continue;
    append(pages, forwardSlashes(page), { id, heading: asText(row.heading) ?? "", line: asLine(row.source_line) ?? 1 });
  }
  return [...pages].flatMap(([page, rows]): Input[] => {
    const found = locate(root, page);
    if (!found) return [];
    const read: Input["read"] = (bytes) => readWith(proseReader(rows), bytes, found.file);
    return [{ ...found, fromSource: true, salt: digest(JSON.stringify(rows)), read }];
  });
}

/** Goes by folder listings, so that neither `..` nor a link can lead out of the checkout. */
function locate(root: Folder, path: string): { file: string; path: string } | undefined {
  const route = path.split("/").filter((segment) => segment !== ".");
  const folder = root.folder(route.slice(0, -1));
  const name = folder?.file(route.at(-1) ?? "");
  return folder && name ? { file: folder.prefix + name, path: folder.pathOf(name) } : undefined;
}

function* rowsOf(artefacts: Input[], name: RegExp): Generator<Fields> {
  for (const { file, path } of artefacts) {
    if (!name.test(file)) continue;
    for (const { value } of jsonRows(textAt(path), file, [])) yield fieldsOf(value);
  }
}

/** The file is an input too, and that reading reports whatever is wrong with it. */
function textAt(path: string): string {
  try {
    return decodeText(bytesAt(path));
  } catch {
    return "";
  }
}
