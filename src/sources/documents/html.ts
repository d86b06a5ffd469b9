// The text that a browser would show, by heading.
import { lineCounter } from "../../base/text/lines.js";
import type { DocumentText, Passage } from "./model.js";

const tags = (names: string): Set<string> => new Set(names.split(/\s+/));
const UNSHOWN = tags("script style template noscript svg iframe object select title nav");
const BLOCKS = tags(`address article aside blockquote br caption dd details div dl dt figcaption figure footer form
  header hr li main ol p pre section summary table tr ul`);
const CELLS = tags("td th button label");
const HIDDEN_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;
/** What a template engine or a component framework fills in. */
const TEMPLATE_SYNTAX = /\{\{|\{%|<%|<\?php|\s(?:th:|ng-|v-|\*ng)[\w.-]+=|\s[[(][\w.()-]+[\])]=/;
const SAMPLES = /<(pre|code|script|style)\b[^>]*>(?:(?!<\1\b)[\s\S])*?<\/\1\s*>/gi;
const WHOLE_PAGE = /<(?:!doctype|html|body)\b/i;
const MIN_WORDS = 3;
/** More script than this, and than text, makes a page a program. */
const INCIDENTAL_SCRIPT = 2000;

export async function readHtml(html: string): Promise<DocumentText> {
  const { Parser } = await import("htmlparser2");
  const lineAt = lineCounter(html, 1);
  let passage: Passage = { text: "", line: 1 };
  const passages = [passage];
  const open: { name: string; unshown: boolean }[] = [];
  let [title, inHeading, inPre] = ["", false, 0];
  const write = (text: string): void => {
    if (inHeading) passage.heading += text;
    else passage.text += text;
  };
  const separate = (name: string): void => write(BLOCKS.has(name) ? "\n" : CELLS.has(name) ? " " : "");
  const parser = new Parser({
    onopentag(name: string, attributes: Record<string, string>): void {
      const { hidden, style = "", href, class: classes = "" } = attributes;
      // Generators put a link to itself, written ¶ or #, in each heading.
      const isAnchor = inHeading && name === "a" && /headerlink|anchor|hash-link/.test(classes);
      const hides = UNSHOWN.has(name) || hidden !== undefined || HIDDEN_STYLE.test(style) || isAnchor;
      const unshown = hides || open.at(-1)?.unshown === true;
      open.push({ name, unshown });
      if (unshown) return;
      const depth = Number(/^h([1-6])$/.exec(name)?.[1]);
      if (depth) {
        passage = { heading: "", depth, text: "", line: lineAt(parser.startIndex) };
        passages.push(passage);
        inHeading = true;
      }
      if (name === "pre") inPre++;
      if (name === "a" && href) {
        passage.links ??= [];
        passage.links.push({ target: href, line: lineAt(parser.startIndex) });
      }
      separate(name);
    },
    ontext(text: string): void {
      const inside = open.at(-1);
      if (inside?.name === "title" && !open.some(({ name }) => name === "svg")) title += text;
      else if (!inside?.unshown) write(inPre ? text : text.replace(/\s+/g, " "));
    },
    onclosetag(name: string): void {
      if (open.pop()?.unshown) return;
      if (/^h[1-6]$/.test(name)) inHeading = false;
      if (name === "pre") inPre--;
      separate(name);
    },
  });
  parser.end(html);
  const lastLine = html.trimEnd().split("\n").length;
  const tidy = passages.map(({ heading, text, line = 1, ...rest }, i): Passage => {
    const endLine = Math.max(line, (passages[i + 1]?.line ?? lastLine + 1) - 1);
    const named = heading && squeezed(heading).replaceAll("\n", " ");
    return { ...rest, ...(named && { heading: named }), text: squeezed(text), line, endLine };
  });
  const shown = tidy.filter(({ heading, text }) => heading || text);
  return { title: squeezed(title) || shown.find(({ depth }) => depth === 1)?.heading, passages: shown };
}

function squeezed(text: string): string {
  return text
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n\s*/g, "\n")
    .trim()
    .normalize("NFC");
}

/** Whether the file is written to be read. A template, or an application's shell, is searched as source. */
export function isPage(html: string, { passages }: DocumentText, isInDocumentation: boolean): boolean {
  if (!(isInDocumentation || WHOLE_PAGE.test(html))) return false;
  let script = 0;
  const markup = html.replace(SAMPLES, (whole, name: string) => {
    if (name.toLowerCase() === "script") script += whole.length;
    return "";
  });
  const text = passages.map(({ heading = "", text }) => `${heading} ${text}`).join(" ");
  const hasText = text.trim().split(/\s+/, MIN_WORDS).length === MIN_WORDS || /\p{Lo}{6}/u.test(text);
  return (
    hasText &&
    !TEMPLATE_SYNTAX.test(markup) &&
    (isInDocumentation || script <= Math.max(INCIDENTAL_SCRIPT, text.length))
  );
}
