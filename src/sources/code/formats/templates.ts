// Templates, read by pattern since there are too many dialects for grammars: who renders them, and the names in them.
import { lineCounter } from "../../../base/text/lines.js";
import { anyOf } from "../../../base/text/patterns.js";
import type { NameMention } from "../facts/file.js";

const PARSED = /\.(erb|jbuilder|blade\.php)$/;
const UNPARSED = new RegExp(
  String.raw`\.(html?|jinja2?|j2|twig|tmpl|tpl|gohtml|hbs|mustache|liquid|njk|ejs|pug|haml|slim|cshtml|razor|` +
    "jsp|ftlh?|heex|eex)$",
);

export function isTemplate(path: string): boolean {
  return PARSED.test(path) || UNPARSED.test(path);
}

const RENDERERS = `render(_template|_to_string|_to_response)? get_template TemplateResponse (Partial)?[vV]iew
  ExecuteTemplate HTML template(_name|Url) include extends partial`;
/** One of those, and the first string that follows it closely. */
const RENDERING = new RegExp(
  String.raw`\b(?:${RENDERERS.split(/\s+/).join("|")})\b[ (=:]\s*` +
    String.raw`(?:[\w.&]+[,:] *){0,2}["'](?:\.\/)?(?<name>[\w./-]+)["']`,
  "g",
);

/** The names of the templates that a file renders or includes. */
export function renderedIn(text: string): NameMention[] | undefined {
  const found = [...text.matchAll(RENDERING)];
  if (found.length === 0) return undefined;
  const lineAt = lineCounter(text);
  return found.map(({ 0: whole, groups: { name = "" } = {}, index }) => ({ name, line: lineAt(index + whole.length) }));
}

/** Braces, Angular's bindings, Razor's `@`, and a line of code in Haml, Slim or Pug. */
const EXPRESSION = anyOf(
  /\{[{%][^{}]{1,500}[}%]\}/gm,
  /[$#*]\{[^{}]{1,500}\}/gm,
  /<%[^%]{1,500}%>/gm,
  /(?:[)\]]|\*\w+)="[^"]{1,500}"/gm,
  /(?<!\w)@[A-Za-z_][\w.]*/gm,
  /^[ \t]*[%.#\w-]*[=-] .*/gm,
);

/** The first place of each name in the expressions of a template that no grammar reads. */
export function namesInTemplate(path: string, text: string): NameMention[] | undefined {
  if (!UNPARSED.test(path)) return undefined;
  const lineAt = lineCounter(text);
  const isIndented = /\.(haml|slim|pug)$/.test(path);
  const first = new Map<string, NameMention>();
  for (const { 0: expression, index } of text.matchAll(EXPRESSION)) {
    if (!isIndented && /^\s*[%.#\w-]*[=-] /.test(expression)) continue;
    // The quotes around a binding are not those of a string.
    const code = expression.replace(/^(\S+=)"/, "$1 ");
    for (const { 1: name, index: offset } of code.matchAll(/'[^'\n]*'|"[^"\n]*"|([A-Za-z_]\w+\??)/g))
      if (name && !first.has(name)) first.set(name, { name, line: lineAt(index + offset) });
  }
  return first.size > 0 ? [...first.values()] : undefined;
}
