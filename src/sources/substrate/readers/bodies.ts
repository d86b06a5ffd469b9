import { append, at } from "../../../base/collections.js";
import { isSecretFile } from "../../../base/secrets/files.js";
import { trimLines } from "../../../base/text/lines.js";
import type { Reader } from "../input.js";
import { splitFrontMatter, splitSections } from "../markdown.js";
import type { FileRecords, Section } from "../records.js";

/** A row of a source file. The file's own row has no `lines`. */
export interface RowLines {
  id: string;
  lines?: [first: number, last: number];
}

export interface PageRow {
  id: string;
  heading: string;
  line: number;
}

/** Gives each line to the innermost row that spans it. Stale ranges are not trusted: the file's row takes all. */
export function bodyReader(spans: RowLines[], current: boolean): Reader {
  return (text, file, records) => {
    if (isSecretFile(file)) return;
    const lines = text.split("\n");
    const owners = new Array<string | undefined>(lines.length).fill(spans.find(({ lines }) => !lines)?.id);
    const ranges = current
      ? spans.flatMap(({ id, lines }) => (lines ? { id, first: lines[0], last: lines[1] } : []))
      : [];
    ranges.sort((a, b) => b.last - b.first - (a.last - a.first));
    for (const { id, first, last } of ranges) owners.fill(id, first - 1, last);
    const bodies = new Map<string, Section[]>();
    for (let start = 0, end = 1; start < lines.length; end++) {
      const id = owners[start];
      if (end < lines.length && owners[end] === id) continue;
      const body = trimLines(lines.slice(start, end).join("\n"), start + 1);
      if (id && /[\p{L}\p{N}]/u.test(body.text)) append(bodies, id, { name: "body", line: body.textLine, ...body });
      start = end;
    }
    addBodies(records, "CodeNode", bodies);
  };
}

/** Gives each heading's prose to its row, found by the heading's text, since pages move on after a scan. */
export function proseReader(rows: PageRow[]): Reader {
  return (text, _file, records) => {
    const { body, bodyLine } = splitFrontMatter(text);
    const key = (heading: string): string => heading.toLowerCase().replace(/<[^<>]*>|[^\p{L}\p{N}]/gu, "");
    const ordered = rows.toSorted((a, b) => a.line - b.line);
    const waiting = new Map<string, PageRow[]>();
    for (const row of ordered) append(waiting, key(row.heading), row);
    const bodies = new Map<string, Section[]>();
    let owner = ordered.find(({ id }) => !id.includes("#"));
    const page = owner;
    let level = 0;
    for (const section of splitSections(body, bodyLine)) {
      const row = waiting.get(key(section.heading))?.shift();
      if (row || section.level <= level) [owner, level] = [row ?? page, row ? section.level : 0];
      const { text, line, textLine } = section;
      if (owner && text) append(bodies, owner.id, { name: "body", text, line, textLine });
    }
    addBodies(records, "Doc", bodies);
  };
}

function addBodies(records: FileRecords, label: string, bodies: Map<string, Section[]>): void {
  for (const [id, sections] of bodies) {
    records.parts.push({ id, label, title: "", line: at(sections, 0).line, companion: true, sections });
  }
}
