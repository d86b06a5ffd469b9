// The strings in a line of code, in any language, as the fixed text between their placeholders.
import { anyOf } from "../../base/text/patterns.js";

/** printf, Python's `%(name)s`, braces with any sigil, `$name`, `:name`, Swift's `\(name)`, ERB, and escapes. */
const PLACEHOLDER = anyOf(
  /%(?:\(\w+\)|<\w+>|\d+\$|\[\d+\])?[-+#0]*(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:l{1,2}|[hz])?[a-zA-Z@]/g,
  /[$#%]?\{(?:[^{}]|\{[^{}]*\})*\}/g,
  /\$\w+(?:->\w+)*/g,
  /(?<![\w:]):[a-z_]\w*/g,
  /\\\([^)]*\)/g,
  /<%.*?%>/g,
  /\\(?:u\w{4}|x\w\w|[nrt])/g,
);
/** A value in a YAML or properties file needs no quotes. */
const UNQUOTED = /^\s*[\w.-]+\s*[:=]\s*(?![\s"'])(.+)$/;
const KEY = /([A-Za-z_][\w.-]*)["']?\]?\s*(?::\s*[\w&][\w&' ]*)?(?:=>|:=|(?<!:)[:=])\s*\w{0,2}$/;
const MAX_LINE_LENGTH = 2000;

export interface Literal {
  /** As it is written, without its quotes. */
  text: string;
  /** The key or constant that it is the value of. */
  key?: string;
}

export function literalsIn(line: string, isCode: boolean): Literal[] {
  if (line.length > MAX_LINE_LENGTH) return [];
  const unquoted = isCode ? undefined : UNQUOTED.exec(line)?.[1];
  if (unquoted) return [{ text: unquoted, key: /[\w.-]+/.exec(line)?.[0] }];
  const literals: Literal[] = [];
  for (let start = 0; start < line.length; start++) {
    if (!"\"'`".includes(line.charAt(start))) continue;
    const end = closingQuote(line, start);
    if (end < 0) continue;
    const key = literals.length > 1 ? undefined : KEY.exec(line.slice(Math.max(0, start - 120), start))?.[1];
    literals.push({ text: line.slice(start + 1, end), key });
    start = end;
  }
  return literals;
}

/** An interpolation may hold quotes of its own. A template that is not closed goes on in the next line. */
function closingQuote(line: string, start: number): number {
  for (let i = start + 1; i < line.length; i++) {
    if (line[i] === line[start]) return i;
    if (line[i] === "\\") i++;
    else if (/^\{[\w@$(]/.test(line.slice(i, i + 2))) i = Math.max(i, line.indexOf("}", i));
  }
  return line[start] === "`" ? line.length : -1;
}

export function fixedPartsOf({ text }: Literal): string[] {
  return text.split(PLACEHOLDER);
}
