import type { Token } from "markdown-it";
import { lazy } from "../../../base/collections.js";
import { LONGEST_PROSE_LINE, localTarget, pathsIn } from "../../documents/links.js";
import { splitFrontMatter } from "../../substrate/markdown.js";
import { isShort, isShortList, setProp } from "../../substrate/readers/props.js";
import type { Props } from "../../substrate/records.js";
import { entriesOf, plainOf, readYaml } from "../../substrate/yaml.js";
import type { DocumentFacts, Heading } from "../facts/formats.js";

/** Names that mean something else on a row. */
const RESERVED = /^(title|line|end_line|body|module|route|http_method|key|external_imports|test|inventory)$/;
const HREF = /\bhref="([^"]+)"/g;
/** Where a link leads, which is no mention of a path. */
const DESTINATION = /\]\([^()]*\)|^ {0,3}\[[^\]]+\]:\s*\S+|\bhref="[^"]+"/g;

/** Two parsers: most paragraphs hold no link, and need only the first. */
const parsers = lazy(async () => {
  const { default: MarkdownIt } = await import("markdown-it");
  return {
    blocks: new MarkdownIt("commonmark").disable(["inline", "text_join"]),
    inlines: new MarkdownIt("commonmark"),
  };
});

export async function readDocumentFacts(path: string, text: string): Promise<DocumentFacts> {
  const { yaml = "", yamlLine, body, bodyLine } = splitFrontMatter(text);
  const properties: Props = {};
  let title: string | undefined;
  for (const { name, value } of entriesOf(readYaml(yaml, path, yamlLine).root)) {
    const plain = plainOf(value);
    if (name === "title" && isShort(plain)) title = String(plain);
    if (!RESERVED.test(name) && (isShort(plain) || isShortList(plain))) setProp(properties, name, plain);
  }
  const { blocks, inlines } = await parsers();
  const definitions = {};
  const tokens = blocks.parse(body, definitions);
  const links = tokens.flatMap(({ type, content, map }) => {
    const line = bodyLine + (map?.[0] ?? 0);
    if (type === "html_block") return linksInHtml(content, line);
    if (type !== "inline" || !/\]|href=/.test(content)) return [];
    return linksIn(inlines.parseInline(content, definitions)[0]?.children ?? [], line);
  });
  const references = [...links, ...mentionsIn(text)].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return { title, properties, headings: headingsOf(tokens, body, bodyLine), references };
}

function headingsOf(tokens: Token[], body: string, firstLine: number): Heading[] {
  const found = tokens.flatMap(({ type, tag, map }, index) => {
    const written = type === "heading_open" && tokens[index + 1]?.content;
    return written ? { written, depth: Number(tag.slice(1)), line: firstLine + (map?.[0] ?? 0) } : [];
  });
  const lastLine = firstLine + body.trimEnd().split("\n").length - 1;
  return found.map(({ written, depth, line }, index) => ({
    title: written
      .replace(/!\[[^\]]*\]\([^)]*\)|<\/?[a-z][^<>]*>|[`*]/g, "")
      .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
      .replaceAll("\n", " ")
      .trim(),
    depth,
    line,
    endLine: (found[index + 1]?.line ?? lastLine + 1) - 1,
  }));
}

type References = DocumentFacts["references"];

function linkTo(destination: string | undefined, line: number): References {
  const target = destination && localTarget(destination);
  return target ? [{ target, line, link: true }] : [];
}

function linksIn(tokens: Token[], firstLine: number): References {
  let line = firstLine;
  return tokens.flatMap((token) => {
    if (token.type.endsWith("break")) line++;
    if (token.type === "html_inline") return linksInHtml(token.content, line);
    return linkTo((token.attrGet("href") ?? token.attrGet("src"))?.toString(), line);
  });
}

function linksInHtml(html: string, firstLine: number): References {
  return html
    .split("\n")
    .flatMap((text, index) => [...text.matchAll(HREF)].flatMap(([, to]) => linkTo(to, firstLine + index)));
}

function mentionsIn(text: string): References {
  return text.split("\n").flatMap((line, index) => {
    const prose = line.slice(0, LONGEST_PROSE_LINE).replace(DESTINATION, "]");
    return pathsIn(prose).map((target) => ({ target, line: index + 1, link: false }));
  });
}
