import { LONGEST_PROSE_LINE, localTarget, pathsIn } from "../../documents/links.js";
import { splitFrontMatter, splitSections } from "../../substrate/markdown.js";
import { isShort, isShortList, setProp } from "../../substrate/readers/props.js";
import type { Props } from "../../substrate/records.js";
import { entriesOf, plainOf, readYaml } from "../../substrate/yaml.js";
import type { Document, Heading } from "../facts.js";

/** Names that mean something else on a row. */
const RESERVED = /^(title|line|end_line|body|module|route|http_method|key|external_imports|test|inventory)$/;
const UNDERLINED = /(?<=^|\n\n)([^\s#>|*<-].*)\n(={3,}|-{3,})[ \t]*(?=\n|$)/g;
const LINK = /\]\(\s*(?:<([^<>]+)>|([^\s()]+))[^()]*\)|^ {0,3}\[[^\]]+\]:\s*(\S+)|\bhref="([^"]+)"/g;

export function readDocument(path: string, text: string): Document {
  const { yaml = "", yamlLine, body, bodyLine } = splitFrontMatter(text);
  const properties: Props = {};
  let title: string | undefined;
  for (const { name, value } of entriesOf(readYaml(yaml, path, yamlLine).root)) {
    const plain = plainOf(value);
    if (name === "title" && isShort(plain)) title = String(plain);
    if (!RESERVED.test(name) && (isShort(plain) || isShortList(plain))) setProp(properties, name, plain);
  }
  return { title, properties, headings: headingsOf(body, bodyLine), references: referencesIn(text) };
}

function headingsOf(body: string, firstLine: number): Heading[] {
  const marked = body.replace(UNDERLINED, (_, title, rule) => `${rule.startsWith("=") ? "#" : "##"} ${title}\n`);
  const sections = splitSections(marked, firstLine).filter(({ level }) => level > 0);
  const lastLine = firstLine + body.trimEnd().split("\n").length - 1;
  return sections.map(({ heading, level, line }, index) => ({
    title: heading
      .replace(/!\[[^\]]*\]\([^)]*\)|<\/?[a-z][^<>]*>|[`*]/g, "")
      .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
      .trim(),
    depth: level,
    line,
    endLine: (sections[index + 1]?.line ?? lastLine + 1) - 1,
  }));
}

function referencesIn(text: string): Document["references"] {
  return text.split("\n").flatMap((whole, index) => {
    const prose = whole.slice(0, LONGEST_PROSE_LINE);
    const line = index + 1;
    const links = [...prose.matchAll(LINK)]
      .flatMap((match) => localTarget(match.slice(1).find(Boolean) ?? "") ?? [])
      .map((target) => ({ target, line, link: true }));
    const mentions = pathsIn(prose.replace(LINK, "]")).map((target) => ({ target, line, link: false }));
    return [...links, ...mentions];
  });
}
