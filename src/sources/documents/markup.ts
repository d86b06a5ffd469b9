// reStructuredText and AsciiDoc, by heading. Their text is left as it is written, so that every line is the file's own.
import { trimLines } from "../../base/text/lines.js";
import type { DocumentText, Passage } from "./model.js";

interface Found {
  heading: string;
  depth: number;
  /** Positions among the lines: where the heading starts, and where its text does. */
  start: number;
  body: number;
}

const RST_RULE = /^([!-/:-@[-`{-~])\1+$/;
const RST_LINK =
  /`[^`<>]*<([^`<>]+)>`_|:(?:doc|download):`(?:[^`<>]*<)?([^`<>]+)>?`|^\s*\.\. (?:(?:literal)?include::|_[^:]+:) +(\S+)/g;
const ASCIIDOC_HEADING = /^(={1,6}|#{1,6})[ \t]+(\S.*)/;
const ASCIIDOC_FENCE = /^(?:([-.+/=*_])\1{3,}$|```)/;
const ASCIIDOC_LINK = /\b(?:link:|xref:|include::)([^\s[]+)\[|<<([^\s,>]+\.adoc(?:#[^\s,>]*)?)/g;
const LONGEST_LINKED_LINE = 2000;

export function readRst(text: string): DocumentText {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const found: Found[] = [];
  // A style's depth is the order in which the document first uses it.
  const styles: string[] = [];
  for (let i = 0; i + 1 < lines.length; i++) {
    const [above = "", line = "", rule = ""] = [lines[i - 1], lines[i], lines[i + 1]];
    const heading = line.trim();
    if (!heading || !RST_RULE.test(rule) || RST_RULE.test(line) || rule.length < Math.min(heading.length, 4)) continue;
    const follows = found.at(-1)?.body === i;
    const overlined = above === rule && !follows;
    if (!overlined && (line !== heading || (above && !follows && !/^\.\. |^\s/.test(above)))) continue;
    const style = `${rule[0]}${overlined}`;
    if (!styles.includes(style)) styles.push(style);
    const plain = heading.replace(/:[\w:-]+:(?=`)|[`*]/g, "");
    found.push({ heading: plain, depth: styles.indexOf(style) + 1, start: i - Number(overlined), body: i + 2 });
  }
  return documentOf(text, found, RST_LINK);
}

export function readAsciidoc(text: string): DocumentText {
  const found: Found[] = [];
  let fence: string | undefined;
  for (const [i, line] of text.split("\n").entries()) {
    const marker = ASCIIDOC_FENCE.exec(line.trimEnd())?.[0];
    if (marker && (fence ?? marker) === marker) fence = fence ? undefined : marker;
    const [, marks, rest] = (!fence && ASCIIDOC_HEADING.exec(line.trimEnd())) || [];
    const heading = rest?.replace(/ =+$|\[\[[^\]]*\]\]|[`*]/g, "").trim();
    if (marks && heading) found.push({ heading, depth: marks.length, start: i, body: i + 1 });
  }
  return documentOf(text, found, ASCIIDOC_LINK);
}

function documentOf(text: string, found: Found[], link: RegExp): DocumentText {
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
