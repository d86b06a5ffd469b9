// How a value without quotes reads: in settings it is a literal, in code an expression, and in prose a word.
import { anyOf } from "../text/patterns.js";

export type Syntax = "settings" | "code" | "prose";

const SETTINGS = anyOf(
  /\.(ya?ml|toml|ini|cfg|cnf|conf|properties|env|dotenv|sh|bash|zsh|shell|console|bat|cmd|service|mk)$/i,
  /(^|[./])(docker|container|make|proc)file$/,
  /(^|\/)(\.?env|dockerfile)[.-][^/]*$|(^|\/)\.\w+(rc|profile)$/,
);
const PROSE = /(^|\/)[^./]*$|\.(mdx?|markdown|rst|adoc|te?xt|log|jsonl?|ndjson|ipynb|csv|tsv|srt|vtt|http)$/i;
const SOURCE = /\.([cm]?[jt]sx?|py|rb|go|php|rs|java)$/;
const TEMPLATE = /\.(example|sample|template|dist|tmpl|tpl|j2|erb|in|default)$/i;
const MARKDOWN = /\.(mdx?|markdown)$/i;

/** The syntax at each place of a file. Places must be asked for in order. */
export function syntaxOf(path: string, text: string): (index: number) => Syntax {
  if (MARKDOWN.test(path)) return markdownSyntax(text);
  const name = path.replace(TEMPLATE, "");
  const isSettings = SETTINGS.test(name) && !SOURCE.test(name);
  const syntax = isSettings ? "settings" : PROSE.test(name) ? "prose" : "code";
  return () => syntax;
}

/** Front matter is settings, and a fenced block is in the language that it names. */
function markdownSyntax(text: string): (index: number) => Syntax {
  const matterEnd = text.startsWith("---\n") ? text.indexOf("\n---", 3) : -1;
  const fences = text.matchAll(/^[ \t]{0,16}(?:```|~~~)[`~ ]{0,8}(\w*)/gm);
  let next: RegExpExecArray | undefined | null = null;
  let language: string | undefined;
  return (index) => {
    if (index < matterEnd) return "settings";
    if (next === null) next = fences.next().value;
    for (; next && next.index < index; next = fences.next().value)
      language = language === undefined ? next[1] : undefined;
    return language ? syntaxOf(`block.${language}`.replace(MARKDOWN, ".txt"), "")(0) : "prose";
  };
}
