// Files that hold code among other things. Each is turned into a script whose lines are the file's.
import { OWN_FILE } from "../facts/code.js";
import type { Language, Script } from "../parse/language.js";
import { lineOf } from "../parse/syntax.js";
import { typescript } from "./ecmascript.js";
import { php } from "./php.js";
import { python } from "./python.js";
import { ruby } from "./ruby.js";

function lineBreaksIn(text: string): string {
  return text.replace(/[^\n]+/g, "");
}

/** Keeps only the code that `translate` makes of each match, on the line where the match starts. */
function keep(text: string, pattern: RegExp, translate: (match: RegExpExecArray) => string): string {
  let code = "";
  let position = 0;
  for (const match of text.matchAll(pattern)) {
    const made = translate(match);
    const missing = lineBreaksIn(match[0]).slice(lineBreaksIn(made).length);
    code += lineBreaksIn(text.slice(position, match.index)) + made + missing;
    position = match.index + match[0].length;
  }
  return code;
}

const BLOCKS = [
  String.raw`<!--[\s\S]*?-->`,
  String.raw`<style\b[\s\S]*?</style>`,
  String.raw`(?<open><script\b(?:"[^"]*"|[^>"])*>)(?<script>[\s\S]*?)</script>`,
].join("|");
/** A component's tag has a capital or a hyphen. */
const TAG = String.raw`<(?<tag>[A-Z][\w.]*|[a-z]\w*(?:-\w+)+)`;

function component(expressions: string): (text: string) => Script {
  const pattern = new RegExp(`${BLOCKS}|${TAG}|${expressions}`, "g");
  return (text) => ({
    code: keep(text, pattern, ({ groups: { open = "", script, tag, handler, bound, shown } = {} }) => {
      if (script !== undefined) return /\btype=["'][^"']*json/.test(open) ? "" : `${lineBreaksIn(open)}${script}`;
      if (tag) return `;${tag.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase())}();`;
      if (handler) return /^[\w$.]+$/.test(handler) ? `;${handler}();` : `;{${handler}};`;
      const expression = (bound ?? shown)?.replace(/^(#\w+|:else if|@html|@render)\s|\s(as|then)\s[\s\S]*$/g, "");
      return expression?.trim() && !/^[/:@]|^\.\.\./.test(expression) ? `;(${expression});` : "";
    }),
  });
}

export const vue: Language = {
  ...typescript,
  name: "vue",
  grammar: "typescript",
  extensions: [".vue"],
  component: true,
  script: component(
    [
      String.raw`(?<=\s)(?:@|v-on:)[\w:.-]+="(?<handler>[^"]*)"`,
      String.raw`(?<=\s)(?:v-for="[^"]*? (?:in|of) |(?::|v-(?!slot))[\w:.-]+=")(?<bound>[^"]*)"`,
      String.raw`\{\{(?<shown>[\s\S]{0,2000}?)\}\}`,
    ].join("|"),
  ),
  // A template sees the members of the component's options.
  imports: (node) =>
    /^export default (\w+\()?\{/.test(node.text)
      ? [{ specifier: OWN_FILE, members: ["default"], alias: "*", line: lineOf(node) }]
      : typescript.imports(node),
};

export const svelte: Language = {
  ...typescript,
  name: "svelte",
  grammar: "typescript",
  extensions: [".svelte"],
  component: true,
  script: component(
    String.raw`(?<=\son:?[\w|]+=)\{(?<handler>[\w$.]+)\}|\{(?<shown>(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}`,
  ),
};

export const erb: Language = {
  ...ruby,
  name: "erb",
  grammar: "ruby",
  extensions: [".erb"],
  fileNames: [],
  script: (text) => ({
    code: keep(text, /<%(?![%#])[=-]*([\s\S]*?)-?%>/g, ([, code]) => `${code?.replace(/(^|\s)#[^{\n][^\n]*$/, "")};`),
  }),
};

const BRACKETS = String.raw`\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)`;
const BLADE = new RegExp(
  [
    String.raw`\{\{--[\s\S]*?--\}\}`,
    String.raw`\{(?:\{|!!)(?<shown>[\s\S]*?)(?:\}|!!)\}`,
    String.raw`(?:@php\b(?! ?\()|<\?php)(?<block>[\s\S]*?)(?:@endphp|\?>)`,
    String.raw`(?<![\w@])@(?<directive>\w+) ?(?<given>${BRACKETS})`,
  ].join("|"),
  "g",
);

export const blade: Language = {
  ...php,
  name: "blade",
  grammar: "php",
  extensions: [".blade.php"],
  script: (text) => ({
    code: `<?php ${keep(text, BLADE, ({ groups: { shown, block, directive = "", given = "" } = {} }) => {
      if (/^for(each|else)?$/.test(directive)) return `${directive.replace("else", "each")} ${given};`;
      if (directive) return `directive${given};`;
      return (shown ?? block) === undefined ? "" : `${shown ?? block};`;
    })}`,
  }),
};

const JSON_TOKEN = /"(?:[^"\\]|\\.)*"|[[\]{}\n]/g;

function cellsOf(text: string): ({ cell_type?: unknown } | null)[] | undefined {
  try {
    const { cells, metadata } = JSON.parse(text);
    return Array.isArray(cells) && /^python/i.test(metadata?.kernelspec?.language ?? "python") ? cells : undefined;
  } catch {
    return undefined;
  }
}

/** The code cells of a notebook, each line at the line of the JSON that holds it. */
function codeCells(text: string): Script | undefined {
  const cells = cellsOf(text);
  if (!cells) return undefined;
  const script = { code: "", lines: [] as number[] };
  let [line, depth, cell] = [1, 0, -1];
  // JSON.parse gives no lines, so the text is scanned. This is the last key at each depth, and a cell is at depth 3.
  const keys: string[] = [];
  for (const { 0: token, index } of text.matchAll(JSON_TOKEN)) {
    if (token === "\n") line++;
    else if (token === "]" || token === "}") depth--;
    else if (token === "[" || token === "{") {
      depth++;
      if (depth === 3 && keys[1] === '"cells"') cell++;
    } else if (/^\s*:/.test(text.slice(index + token.length, index + token.length + 9))) keys[depth] = token;
    else if (depth > 2 && keys[1] === '"cells"' && keys[3] === '"source"' && cells[cell]?.cell_type === "code") {
      for (const statement of (JSON.parse(token) as string).replace(/\n$/, "").split("\n")) {
        // A magic or a shell command is no Python.
        script.code += `${statement.replace(/^(\s*)[%!][%\w].*/, "$1pass")}\n`;
        script.lines.push(line);
      }
    }
  }
  return script;
}

export const notebook: Language = {
  ...python,
  name: "notebook",
  grammar: "python",
  extensions: [".ipynb"],
  script: codeCells,
};
