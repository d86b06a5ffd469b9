// A row for each section of a document, and an edge for each link or path in it.
import { firstWhere, groupBy } from "../../../base/collections.js";
import { fragmentOf } from "../../documents/model.js";
import type { FileFacts } from "../facts/file.js";
import { baseNameOf, folderOf, joinPath } from "../files/paths.js";
import type { NodeRow, Rows } from "./rows.js";

export function linkDocuments(rows: Rows, files: FileFacts[]): void {
  const anchors = new Map<string, NodeRow>();
  const sections = new Map(files.map((file) => [file, addSections(rows, file, anchors)]));
  const byName = groupBy(rows.files.keys(), baseNameOf);

  const resolve = (target: string, isLink: boolean, from: string): NodeRow | undefined => {
    const [path = "", anchor = ""] = target.split("#");
    const beside = path === "" ? from : joinPath(path.startsWith("/") ? "" : folderOf(from), path);
    // A path in prose is more often from the root, or only the end of one.
    const endings = byName.get(baseNameOf(path))?.filter((known) => `/${known}`.endsWith(`/${path}`)) ?? [];
    const candidates = isLink
      ? [beside, `${beside}.md`, `${beside}.rst`, joinPath(beside, "README.md"), joinPath(beside, "index.md")]
      : [joinPath(path), beside, ...(endings.length === 1 ? endings : [])];
    const found = candidates.find((candidate) => rows.files.has(candidate)) ?? "";
    return anchors.get(`${found}#${anchor.toLowerCase()}`) ?? (found === from ? undefined : rows.files.get(found));
  };
  for (const [file, own] of sections) {
    const byPage = new Map(own.map((row) => [row.metadata.page, row]));
    const lined = own.filter(({ metadata }) => metadata.line !== undefined);
    for (const { target, line = 0, page, link } of file.document?.references ?? []) {
      const row = resolve(target, link, file.path);
      const next = firstWhere(lined.length, (i) => Number(lined[i]?.metadata.line) > line);
      const section = (page ? byPage.get(page) : lined[next - 1]) ?? rows.fileRow(file);
      if (row)
        rows.link(section, "DOC_REFERENCES", row, { line: line || undefined, page, mention: !link || undefined });
    }
  }
}

/** As GitHub makes one of a heading. */
function anchorOf(title: string): string {
  const plain = title.toLowerCase().replace(/[^\p{L}\p{N}\s_-]/gu, "");
  return plain.replace(/\s/g, "-");
}

function addSections(rows: Rows, file: FileFacts, anchors: Map<string, NodeRow>): NodeRow[] {
  const open: { depth: number; row: NodeRow }[] = [];
  return (file.document?.headings ?? []).map(({ title, depth, line, endLine, text, ...place }) => {
    const name = fragmentOf(place) ?? (anchorOf(title) || "section");
    const metadata = { ...place, body: text === undefined ? undefined : false };
    const row = rows.add(file, {
      kind: "section",
      label: "Doc",
      name,
      descriptor: title,
      title,
      line,
      endLine,
      text,
      metadata,
    });
    if (!anchors.has(`${file.path}#${name}`)) anchors.set(`${file.path}#${name}`, row);
    while ((open.at(-1)?.depth ?? 0) >= depth) open.pop();
    rows.link(open.at(-1)?.row ?? rows.fileRow(file), "CONTAINS", row, { line });
    open.push({ depth, row });
    return row;
  });
}
