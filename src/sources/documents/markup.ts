// reStructuredText and AsciiDoc, by heading. Their text is left as it is written, so that every line is the file's own.
import { createRequire } from "node:module";
import { join } from "node:path";
import type * as Asciidoctor from "@asciidoctor/core";
import { messageOf } from "../../base/errors.js";
import { PACKAGE_ROOT } from "../../base/package.js";
import { trimLines } from "../../base/text/lines.js";
import { anyOf } from "../../base/text/patterns.js";
import { type DocumentText, type Passage, UnreadableDocument } from "./model.js";

interface FoundHeading {
  heading: string;
  depth: number;
  /** Positions among the lines: where the heading starts, and where its text does. */
  start: number;
  body: number;
}

/** The grammar ends the parser's runtime at 256 levels of nesting, and no line this short is nested so deep. */
const RST_COLUMNS = 120;
// Neither parser gives the target of every link with its line.
const RST_LINK = anyOf(
  /`[^`<>]*<([^`<>]+)>`_/g,
  /:(?:doc|download):`(?:[^`<>]*<)?([^`<>]+)>?`/g,
  /^\s*\.\. (?:(?:literal)?include::|_[^:]+:) +(\S+)/g,
);
const ASCIIDOC_LINK = /\b(?:link:|xref:|include::)([^\s[]+)\[|<<([^\s,>]+\.adoc(?:#[^\s,>]*)?)/g;
const LONGEST_LINKED_LINE = 2000;

export async function readRst(text: string): Promise<DocumentText> {
  const { withTree } = await import("../../base/grammar.js");
  const lines = text.split("\n");
  const narrow = lines.map((line) => line.replaceAll("\t", " ".repeat(8)).slice(0, RST_COLUMNS).trimEnd());
  // A style's depth is the order in which the document first uses it.
  const styles: string[] = [];
  const found = await withTree("rst", `${narrow.join("\n")}\n`, (root) =>
    root.descendantsOfType("title").flatMap(({ parent, startPosition: { row } }): FoundHeading[] => {
      if (parent?.type !== "section") return [];
      const start = parent.startPosition.row;
      const style = `${lines[row + 1]?.[0]} ${start < row}`;
      if (!styles.includes(style)) styles.push(style);
      const heading = (lines[row] ?? "").trim().replace(/:[\w:-]+:(?=`)|[`*]/g, "");
      return [{ heading, depth: styles.indexOf(style) + 1, start, body: row + 2 }];
    }),
  );
  if (!found) throw new UnreadableDocument("reStructuredText that takes too long to parse");
  return documentOf(text, found, RST_LINK);
}

export async function readAsciidoc(text: string): Promise<DocumentText> {
  const { decodeHTML } = await import("entities");
  const bundle = join(PACKAGE_ROOT, "dist", "asciidoctor", "core.cjs");
  const { load, NullLogger }: typeof Asciidoctor = createRequire(import.meta.url)(bundle);
  const lines = text.split("\n");
  // In the secure mode, no other file is included.
  const document = await load(text, { safe: "secure", sourcemap: true, logger: new NullLogger() }).catch((error) => {
    throw new UnreadableDocument(`AsciiDoc that cannot be parsed: ${messageOf(error)}`);
  });
  const blocks = document.findBy({}).filter((block) => /^(section|floating_title)$/.test(block.getContext()));
  const found = blocks.flatMap((block): FoundHeading[] => {
    const start = (block.getLineNumber() ?? 0) - 1;
    const heading = decodeHTML((block.getTitle() ?? "").replace(/<[^<>]*>/g, "")).trim();
    const isUnderlined = !/^[=#]+\s/.test(lines[start] ?? "");
    const depth = Math.max(0, block.getLevel() ?? 0) + 1;
    return heading && start >= 0 ? [{ heading, depth, start, body: start + (isUnderlined ? 2 : 1) }] : [];
  });
  return documentOf(text, found, ASCIIDOC_LINK);
}

function documentOf(text: string, found: FoundHeading[], link: RegExp): DocumentText {
  const lines = text.trimEnd().split("\n");
  const passages = [{ start: 0, body: 0 }, ...found].map(({ start, body, ...named }, i): Passage => {
    const endLine = found[i]?.start ?? lines.length;
    const own = lines.slice(body, endLine);
    const links = own.flatMap((line, offset) =>
      Array.from(line.slice(0, LONGEST_LINKED_LINE).matchAll(link), (match) => ({
        target: match.slice(1).find(Boolean) ?? "",
        line: body + offset + 1,
      })),
    );
    return { ...named, ...trimLines(own.join("\n"), body + 1), line: start + 1, endLine, links };
  });
  return { title: found[0]?.heading, passages: passages.filter(({ heading, text }) => heading || text) };
}
