// Text that the substrate points to but does not copy: code bodies, and the prose of documentation.
import { append } from "../../base/collections.js";
import { digest } from "../../base/digest.js";
import { DOC_ROWS } from "./artefacts.js";
import { decodeText } from "./decode.js";
import { asLine, asText, type Fields, fieldsOf, forwardSlashes } from "./fields.js";
import type { Folder } from "./folder.js";
import { bytesAt, type Input, readWith } from "./input.js";
import { jsonRows } from "./json-rows.js";
import { sourceDigest } from "./manifest.js";
import { bodyReader, type PageRow, proseReader, type RowLines } from "./readers/bodies.js";
import type { Section } from "./records.js";
import { readSource } from "./source-paths.js";

export type { RowLines as Span } from "./readers/bodies.js";

/** A source file as the checkout has it now, and the digest that its rows were made from. */
export interface BodySource {
  path: string;
  digest: string;
  rowsDigest: string;
}

/** The lines of the checkout's files, for the rows that stand for them. */
export class Bodies {
  private readonly root: string;
  private readonly files: (path: string) => BodySource | undefined;

  constructor(root: string, files: (path: string) => BodySource | undefined) {
    this.root = root;
    this.files = files;
  }

  /** Of all that `read` depends on, besides the spans. */
  digestOf(path: string): string {
    const file = this.files(path);
    return file ? `${file.digest} ${file.rowsDigest}` : "";
  }

  /** Each row's sections, by its id. `hasChanged` says that the file was written to after its digest was taken. */
  read(path: string, spans: RowLines[]): { sections: Map<string, Section[]>; hasChanged: boolean } {
    const file = spans.length > 0 ? this.files(path) : undefined;
    const bytes = file && readSource(this.root, file.path);
    if (!file || !bytes) return { sections: new Map(), hasChanged: !!file };
    const found = sourceDigest(bytes);
    const { parts } = readWith(bodyReader(spans, found === file.rowsDigest), bytes, path);
    return { sections: new Map(parts.map(({ id, sections }) => [id, sections])), hasChanged: found !== file.digest };
  }
}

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
