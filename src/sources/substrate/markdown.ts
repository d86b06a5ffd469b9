import { lineCounter, trimLines } from "../../base/text/lines.js";
import { withoutConflicts } from "./lines.js";
import type { Problem } from "./records.js";
import { readYaml, type YamlNode } from "./yaml.js";

export interface MarkdownSection {
  /** Empty, with level 0, for the text before the first heading. */
  heading: string;
  level: number;
  /** The heading's line. */
  line: number;
  /** Up to the next heading that splits, without the blank lines around it. */
  text: string;
  textLine: number;
}

interface FrontMatter {
  /** The YAML between the fences, if there are any. */
  yaml: string | undefined;
  yamlLine: number;
  body: string;
  bodyLine: number;
}

export function splitFrontMatter(text: string): FrontMatter {
  const start = Math.max(0, text.search(/\S/));
  const opening = /^---[ \t]*\n/.exec(text.slice(start, start + 80));
  if (!opening) return { yaml: undefined, yamlLine: 1, body: text, bodyLine: 1 };
  const from = start + opening[0].length;
  const rest = text.slice(from);
  // Front matter that was never closed ends at the first heading after a blank line.
  const closing = /^(?:---|\.\.\.)[ \t]*$\n?/m.exec(rest) ?? /(?<=\n\n)(?=#{1,6} )/.exec(rest);
  const end = closing?.index ?? rest.length;
  const bodyStart = from + end + (closing?.[0].length ?? 0);
  const lineAt = lineCounter(text);
  return { yaml: rest.slice(0, end), yamlLine: lineAt(from), body: text.slice(bodyStart), bodyLine: lineAt(bodyStart) };
}

/** Splits at `#` headings down to `maxLevel`, outside code fences. */
export function splitSections(text: string, firstLine: number = 1, maxLevel: number = 6): MarkdownSection[] {
  const sections: MarkdownSection[] = [];
  const lineAt = lineCounter(text, firstLine);
  let open = { heading: "", level: 0, line: firstLine };
  let start = 0;
  const close = (end: number): void => {
    const body = trimLines(text.slice(start, end), open.line);
    if (open.level > 0 || body.text) sections.push({ ...open, ...body });
  };
  for (const { index, marks, rest, end } of headings(text)) {
    if (marks.length > maxLevel) continue;
    close(index);
    open = { heading: rest.replace(/ #{1,6}$/, "").trim(), level: marks.length, line: lineAt(index) };
    start = end;
  }
  close(text.length);
  return sections;
}

interface Marker {
  index: number;
  end: number;
  marks: string;
  rest: string;
}

/** A heading or a fence. An indented `#` is a comment in the YAML-like lists that these files are made of. */
const MARKER = /#{1,6}(?=[ \t\u00a0])| {0,3}(?:`{3,}|~{3,})/y;

function headings(text: string): Marker[] {
  const found: Marker[] = [];
  let fence = "";
  let fenced: Marker[] = [];
  for (let index = 0, next = 0; index < text.length; index = next) {
    next = text.indexOf("\n", index) + 1 || text.length + 1;
    MARKER.lastIndex = index;
    const marks = MARKER.exec(text)?.[0].trimStart();
    if (!marks) continue;
    const end = next - 1;
    const rest = text.slice(MARKER.lastIndex, end).trim();
    if (marks.startsWith("#")) {
      if (marks === "#" && (found.at(-1)?.marks.length ?? 0) > 1 && isComment(text, index, end)) continue;
      (fence ? fenced : found).push({ index, end, marks, rest });
    } else if (!fence) fence = rest.includes("`") ? "" : marks;
    else if (marks.startsWith(fence) && rest === "") [fence, fenced] = ["", []];
  }
  // A fence that never closes would swallow every section after it.
  return found.concat(fenced.filter(({ marks }) => marks.length > 1));
}

/** Inside a section, a `# line` that runs on from the line above, or into a list, is such a comment too. */
function isComment(text: string, index: number, end: number): boolean {
  return text[index - 2] !== "\n" || /^\n[#-] /.test(text.slice(end, end + 3));
}

interface MarkdownFile {
  /** Read it with `yamlField`, which ignores the case of keys. */
  frontMatter: YamlNode | undefined;
  sections: MarkdownSection[];
  problems: Problem[];
}

export function readMarkdown(source: string, file: string, maxLevel: number = 6): MarkdownFile {
  const conflicts: Problem[] = [];
  const { yaml, yamlLine, body, bodyLine } = splitFrontMatter(withoutConflicts(source, file, conflicts));
  const { root, problems } = yaml === undefined ? { root: undefined, problems: [] } : readYaml(yaml, file, yamlLine);
  return { frontMatter: root, sections: splitSections(body, bodyLine, maxLevel), problems: conflicts.concat(problems) };
}
