// Broken YAML is cut into entries by indentation. Sound entries are parsed, and a broken one is cut again,
// down to the one value that is at fault, which is kept as the text that it was meant to be.
import { MAX_DAMAGE } from "./limits.js";
import { parseYaml, type YamlFault } from "./yaml-parse.js";
import { entriesOf, entryFor, itemsOf, type YamlEntry, type YamlNode } from "./yaml-tree.js";

interface Block {
  lines: string[];
  line: number;
}

/** Each level parses its lines again, so the levels are few. */
const MAX_RECOVERY_DEPTH = 8;
const KEY = /^ *("[^"]{1,200}"|'[^']{1,200}'|[\p{L}\p{N}_][\p{L}\p{N}_./-]{0,200}(?: [\w-]{1,30}){0,2}):(?:\s|$)/u;
const ITEM = /^ *-(?:\s|$)/;

export function recoverYaml(text: string, firstLine: number): { root: YamlNode; faults: YamlFault[] } {
  const faults: YamlFault[] = [];
  const lines = text.split("\n").map((line) => (/^(?:---|\.\.\.)\s*$/.test(line) ? "" : line));
  return { root: recover({ lines, line: firstLine }, 0, faults), faults };
}

function recover(block: Block, depth: number, faults: YamlFault[]): YamlNode {
  const first = block.lines.findIndex(hasContent);
  const head = block.lines[first] ?? "";
  const line = block.line + Math.max(0, first);
  if (depth > MAX_RECOVERY_DEPTH) return asWritten(block);
  if (ITEM.test(head)) {
    const items = cut(block, ITEM).flatMap((item) =>
      mend(item, faults, itemsOf, () => [mendItem(item, depth, faults)]),
    );
    return { kind: "list", items, line };
  }
  if (depth > 0 && !KEY.test(head)) return asWritten(block);
  const entries = cut(block, KEY).flatMap((entry) =>
    mend(entry, faults, KEY.test(entry.lines[0] ?? "") ? entriesOf : () => [], () => [mendEntry(entry, depth, faults)]),
  );
  return { kind: "map", entries, line };
}

/** What the block parses to, or else what `repair` makes of it. Only the innermost fault is reported. */
function mend<T>(block: Block, faults: YamlFault[], take: (node?: YamlNode) => T[], repair: () => T[]): T[] {
  if (faults.length >= MAX_DAMAGE) return [];
  const parsed = parseYaml(block.lines.join("\n"), block.line);
  const sound = Array.isArray(parsed) ? take(parsed[0]) : [];
  if (sound.length > 0) return sound;
  const before = faults.length;
  const repaired = repair();
  const reason = Array.isArray(parsed) ? "text outside any key" : causeOf(block, parsed);
  if (faults.length === before) faults.push({ line: block.line, reason });
  return repaired;
}

/** The usual slips in plain words: the parser's own reasons describe its state, and not the mistake. */
function causeOf({ lines }: Block, { reason }: YamlFault): string {
  const head = lines[0] ?? "";
  const value = head.slice((ITEM.exec(head) ?? KEY.exec(head))?.[0].length).trim();
  const first = value.charAt(0);
  if (/[@`%]/.test(first)) return `a value that starts with ${first} needs quotes`;
  if (/["']/.test(first)) {
    const closed = value.includes(first, 1);
    if (!closed || !value.endsWith(first)) return closed ? "text after a closing quote" : "an unclosed quote";
  } else if (/\w/.test(first) && value.includes(": ")) return "a value with a colon needs quotes";
  return reason;
}

function mendEntry({ lines, line }: Block, depth: number, faults: YamlFault[]): YamlEntry {
  const [head = "", ...rest] = lines;
  const key = KEY.exec(head);
  if (!key) return entryFor("text", line, asWritten({ lines, line }));
  const inline = head.slice(key[0].length);
  const value = hasContent(inline)
    ? asValue({ lines: [inline, ...rest], line })
    : recover({ lines: rest, line: line + 1 }, depth + 1, faults);
  return entryFor(unquoted(key[1] ?? ""), line, value);
}

function mendItem({ lines, line }: Block, depth: number, faults: YamlFault[]): YamlNode {
  const [head = "", ...rest] = lines;
  const content = { lines: [head.replace("-", " "), ...rest], line };
  const inline = content.lines[0] ?? "";
  const nests = !hasContent(inline) || ITEM.test(inline) || /^ *[\w-]{1,100}:(?:\s|$)/.test(inline);
  return nests ? recover(content, depth + 1, faults) : asValue(content);
}

/** Cuts before each line that starts an entry and is indented no further than the entry before it. */
function cut({ lines, line }: Block, starts: RegExp): Block[] {
  const blocks: Block[] = [];
  let indent = 0;
  lines.forEach((text, index) => {
    const current = blocks.at(-1);
    const depth = text.search(/\S/);
    if (current ? depth <= indent && starts.test(text) : hasContent(text)) {
      blocks.push({ lines: [text], line: line + index });
      indent = depth;
    } else current?.lines.push(text);
  });
  return blocks;
}

function hasContent(line: string): boolean {
  const text = line.trimStart();
  return text !== "" && !text.startsWith("#");
}

function asValue({ lines, line }: Block): YamlNode {
  const head = (lines[0] ?? "").trim();
  if (/^[|>][+\d-]{0,2}$/.test(head)) return asWritten({ lines: lines.slice(1), line: line + 1 });
  const text = lines
    .map((text) => text.trim())
    .filter((text, index) => index === 0 || hasContent(text))
    .join(" ");
  if (!text.startsWith("[")) return { kind: "scalar", text: unquoted(text), line, plain: false };
  const close = text.lastIndexOf("]");
  // "[draft] Title" is text, where "[a, b] (remark)" is a list.
  if (close !== -1 && /^ ?[\p{L}\p{N}]/u.test(text.slice(close + 1)))
    return { kind: "scalar", text, line, plain: false };
  const items = splitFlowList(text).map((item): YamlNode => ({ kind: "scalar", text: item.text, line, plain: false }));
  return { kind: "list", items, line };
}

function asWritten({ lines, line }: Block): YamlNode {
  return { kind: "scalar", text: lines.map((text) => text.trim()).join("\n"), line, plain: false, textLine: line };
}

/** Drops the quotes of a value that never closes them, or that has a remark after them. */
function unquoted(text: string): string {
  const quote = text.charAt(0);
  if (quote !== '"' && quote !== "'") return text;
  if (text.length > 1 && text.endsWith(quote)) return text.slice(1, -1);
  const close = text.lastIndexOf(quote);
  const closes = close > 0 && !/\w/.test(text.charAt(close + 1));
  return closes ? text.slice(1, close) + text.slice(close + 1) : text.slice(1);
}

/** The items of a `[a, "b, c", d (e, f)]` that need not be valid YAML. `text` starts at the bracket. */
export function splitFlowList(text: string): { text: string; offset: number }[] {
  const items: { text: string; offset: number }[] = [];
  let start = 1;
  let depth = 0;
  let quote = "";
  const take = (end: number): void => {
    const item = text.slice(start, end);
    if (item.trim()) items.push({ text: unquoted(item.trim()), offset: start + item.search(/\S/) });
    start = end + 1;
  };
  let index = 1;
  for (; index < text.length; index++) {
    const char = text.charAt(index);
    if (quote) {
      if (char === quote || char === "\n") quote = "";
    } else if (char === '"' || char === "`") quote = char;
    else if (char === "]" && depth === 0) break;
    else if ("([{".includes(char)) depth++;
    else if (")]}".includes(char)) depth = Math.max(0, depth - 1);
    else if (char === "," && depth === 0) take(index);
  }
  take(index);
  return items;
}
