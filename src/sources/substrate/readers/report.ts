// Refactoring scopes, doc gaps, implicit ADRs and shoebox threads: a titled report with bold field names.
import { lineCounter, trimLines } from "../../../base/text/lines.js";
import { singleSpaced } from "../../../base/wording.js";
import { foldKey } from "../fields.js";
import type { Reader } from "../input.js";
import { splitFrontMatter, splitSections } from "../markdown.js";
import type { NodePart, Props, Section } from "../records.js";
import { contentOf, proseOf, readDocument, recordStemOf } from "./document.js";
import { addLinksTo, type WrittenReference } from "./links.js";
import { dateIn, gradeOf, isKnownGrade, setProp, withoutRemark } from "./props.js";

/** `**Name**: value` or `**Name:** value`, perhaps as a list item, perhaps with a remark before the colon. */
const FIELD = /^([ \t]{0,16})([-*]\s)?\*\*([^*\n]{1,60}?)(?::\*\*|\*\*(?: \([^()\n]{0,200}\))?:)[ \t]*/;
const SOURCES = /^(?:new_)?surfaced_by$/;
/** Fields that classify the report, and are no part of its statement. */
const CLASSIFYING = /^(?:severity(?!_rationale).*|category|status|priority|date|batch|pillars?(?:_affected)?)$/;
const STATEMENT = /^[ \t]{0,16}(?:[-*] )?\*\*(?:statement|description|decision statement)(?::\*\*|\*\*:)[ \t]*/i;

const MAX_FILE_NAME = 255;

export function reportReader(label: string, prefix: string, edgeType: string): Reader {
  const id = `${prefix}-(\\d{1,9}[a-z]?)(?![a-z\\d])`;
  const inName = new RegExp(`^${id}`, "i");
  const inTitle = new RegExp(`^(?:#{1,6}|-)?[ \u00a0*\`[]{0,6}${id}(.*)`, "im");
  return (text, file, { parts, links, problems }) => {
    const { yaml, body, bodyLine } = splitFrontMatter(text);
    const stem = recordStemOf(file);
    const named = inName.exec(stem)?.[1];
    const titled = inTitle.exec(body);
    const number = named ?? titled?.[1];
    if (number === undefined) throw new Error(`neither its name nor its title has an id such as ${prefix}-1`);
    const heading = titled?.[1] === number ? titled : /^#{1,6} ()(.*)/m.exec(body);
    const { title, note } = splitTitle(heading?.[2] ?? "");
    const lines = body.split("\n");
    const at = heading ? lineCounter(body, 0)(heading.index) : 0;
    if (heading) lines[at] = "";
    const front =
      yaml === undefined ? undefined : contentOf({ ...readDocument(text, file, problems), body: [] }, ["id"]);
    const { props, classification, sources } = takeFields(lines, bodyLine);
    setProp(props, "date", props.date ?? dateIn(note));
    const line = bodyLine + at;
    const part: NodePart = {
      id: `${prefix}-${number}`,
      label,
      title: title || `${prefix}-${number}`,
      line: heading ? line : 1,
      props: { ...front?.props, ...props },
      sections: [...statementOf(lines.join("\n"), bodyLine), ...classification, ...(front?.sections ?? [])],
    };
    if (/^-strengthen/i.test(stem.replace(inName, ""))) part.companion = true;
    parts.push(part);
    addLinksTo(links, part.id, edgeType, "sidecar", sidecarsIn(body, bodyLine, sources));
  };
}

/** What follows the id: `** (note): title` or ` — title`. */
function splitTitle(rest: string): { title: string; note?: string } {
  let text = singleSpaced(rest).replace(/^[*`\]]{1,3} ?/, "");
  const close = text.startsWith("(") ? /\)\*{0,2}(?::| [—–-] )/.exec(text) : null;
  const note = close ? text.slice(1, close.index) : undefined;
  if (close) text = text.slice(close.index + close[0].length);
  text = text.replace(/^[ :—–]{0,4}(?:- )?/, "");
  const unbalanced = text.split("**").length % 2 === 0;
  return { title: (unbalanced ? text.replace(/^\*\* |\*\*$/, "") : text).trim(), note };
}

/** Blanks the classifying fields in `lines`, so that both they and the rest keep their line numbers. */
function takeFields(
  lines: string[],
  firstLine: number,
): { props: Props; classification: Section[]; sources: Set<number> } {
  const props: Props = {};
  const sources = new Set<number>();
  const taken = lines.map(() => "");
  let fallback: string | undefined;
  let open: { name: string; depth: number } | undefined;
  lines.forEach((line, index) => {
    const field = FIELD.exec(line);
    const depth = line.search(/\S/) * 2 + Number(/^[ \t]{0,16}(?:[-*]|\d{1,3}\.) /.test(line));
    if (open && depth <= open.depth) open = undefined;
    if (field && !open) {
      const name = foldKey(field[3] ?? "");
      const value = line.slice(field[0].length);
      const grade = name.includes("severity") ? gradeOf(value) : undefined;
      if (name !== "severity" && isKnownGrade(grade)) fallback ??= grade;
      if (/^(?:severity|category|priority)$/.test(name) && !(name in props)) setProp(props, name, value);
      if (name === "status" && !props.status) setProp(props, name, withoutRemark(value));
      if ((name === "date" || name === "batch") && !props.date) setProp(props, "date", dateIn(value));
      if (CLASSIFYING.test(name) || SOURCES.test(name)) open = { name, depth };
    }
    if (!open) return;
    if (SOURCES.test(open.name)) sources.add(firstLine + index);
    else open = undefined;
    taken[index] = line;
    lines[index] = "";
  });
  if (props.severity === undefined) setProp(props, "severity", fallback);
  const fields = trimLines(taken.join("\n"), firstLine);
  return { props, classification: fields.text ? [{ name: "fields", line: fields.textLine, ...fields }] : [], sources };
}

function statementOf(text: string, firstLine: number): Section[] {
  return proseOf(splitSections(text, firstLine, 2)).flatMap((section) => {
    if (section.name !== "description") return section;
    const statement = trimLines(section.text.replace(STATEMENT, ""), section.textLine ?? section.line);
    return statement.text ? { name: section.name, line: statement.textLine, ...statement } : [];
  });
}

/** A `.md` name is a sidecar's if it is given as a source, has an id's shape, or is followed by a section. */
function sidecarsIn(text: string, firstLine: number, sources: Set<number>): WrittenReference[] {
  const lineAt = lineCounter(text, firstLine);
  const found: WrittenReference[] = [];
  let previous = 0;
  for (const match of text.matchAll(/\.md\b(:[a-z][\w.-]{0,200}(?:\[[\d, -]{1,40}\])?| says)?/g)) {
    const floor = Math.max(previous, match.index - MAX_FILE_NAME);
    previous = match.index + match[0].length;
    let start = match.index;
    while (start > floor && /[\p{L}\p{N}_@.#$-]/u.test(text.charAt(start - 1))) start--;
    const name = text.slice(start, match.index);
    const inFolder = /[/\\]/.test(text.charAt(start - 1)) && !text.startsWith("understanding", start - 14);
    const line = lineAt(match.index);
    const section = match[1]?.startsWith(":") ? match[1] : "";
    if (!name || inFolder) continue;
    const cited = `${name}.md${section}`;
    if (section || name.includes("__") || sources.has(line)) found.push({ text: cited, line });
    else if (match[1] && /\p{Ll}\p{Lu}/u.test(name)) found.push({ text: cited, line, optional: true });
  }
  return found;
}
