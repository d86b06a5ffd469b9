// Stack traces as each runtime prints them. No pattern needs the start of a line, where a logger puts its own text.
import type { Span } from "../../base/text/passages.js";

export interface PrintedFrame extends Span {
  /** With forward slashes. On the JVM, it is made from the class's package. */
  path?: string;
  line?: number;
  /** The function, after whatever qualifies it: `["shop", "Cart", "total"]`. Empty when it has no name. */
  names: string[];
  /** The line of code, where the runtime prints it. */
  code?: string;
  /** Only a `path:line`, which may as well be a reference in prose. */
  bare?: true;
}

interface Format {
  pattern: RegExp;
  outermostFirst?: true;
  /** The name is of what the line calls, and so of the frame before. */
  namesCallee?: true;
}

const FILE =
  String.raw`(?<![\w./\\~+-])(?<path>(?:[A-Za-z]:|[a-z-]{2,20}:\/\/[\w.-]{0,80}(?::\d+)?` +
  String.raw`)?[\w./\\@~+$[\]-]{1,300}\.[A-Za-z]\w{0,7})`;
const LINE = String.raw`(?<line>\d{1,7})`;
const PLACE = String.raw`${FILE}(?:\?[\w=&.-]{1,60})?:${LINE}(?::\d+)?`;
const NAME = String.raw`(?<![\w$.<>:])(?<name>[\w$.<>#:\x60|,+[\]-]{1,300})`;
/** To the next line's text, past what a logger puts in front of it. */
const NEXT = String.raw`[ \t]*\n(?:[^\n]{0,100}?(?:\t|  )|[ \t]?)[ \t]*`;

const format = (source: string, traits: Omit<Format, "pattern"> = {}): Format => ({
  pattern: new RegExp(source, "g"),
  ...traits,
});

/** Of two that match the same text, the earlier counts. */
const FORMATS: Format[] = [
  // Python, IPython and pytest
  format(
    String.raw`File "(?<path>[^"\n]{1,400})", line ${LINE}(?:,? in (?<name>[\w.<>]+))?` +
      String.raw`(?:${NEXT}(?![^\n]*File ")(?<=  |\t)(?<code>\S[^\n]*))?`,
    { outermostFirst: true },
  ),
  format(String.raw`${FILE}(?<=\.py)(?::${LINE}[:,])? in (?<name>[\w.<>]+)(?=\(|[ \t]*$|[ \t]*\n)`, {
    outermostFirst: true,
  }),
  // The JVM
  format(
    String.raw`\bat (?:[\w.@-]{0,80}\/){0,2}${NAME}\((?<file>[\w$-]{1,120}\.\w{1,8})(?::${LINE})?\)(?: ~?\[\S*\])?`,
  ),
  // .NET
  format(String.raw`${NAME}\([^()\n]{0,600}\) \w{1,4} (?<path>[^\n]{1,300}?\.\w{2,6}):\w{2,8} ${LINE}`),
  format(String.raw`\bat (?=\w+\.)${NAME} ?\((?![^()\n]*:\d)[^()\n]{0,600}\)(?=[ \t]*(?:\n|$|at |\+|\[))`),
  // V8, then Firefox and Safari
  format(
    String.raw`\bat (?:async |new )?${NAME}(?: \[as \w+\])? \((?<path>[^\n]{1,300}?)(?:\?\S{1,60}?)?:${LINE}:\d+\)`,
  ),
  format(String.raw`(?<![\w$.])(?<name>[\w$.]{1,100})[/<]*@(?=[a-z-]+:\/\/)${PLACE}`),
  // Rust
  format(String.raw`\b\d+: +(?:0x\w+ - )?(?<name>[\w<][^\n]{0,300}::[^\n]{1,100})(?:${NEXT}at ${PLACE})?`),
  // Go's runtime, then the form with source that its web frameworks print
  format(String.raw`${FILE}(?<=\.go):${LINE} \(0x\w+\)${NEXT}(?<name>[\w.()*[\]]{1,200}): (?<code>[^\n]*)`),
  format(
    String.raw`(?<![\w./()*-])(?<name>[\w./-]{1,200}\.(?:\(\*?[\w.[\]]+\)\.)?[\w.[\]-]+)(?:\([^()\n]{0,400}\)|` +
      String.raw` in goroutine \d+)?${NEXT}${FILE}(?<=\.go):${LINE}`,
  ),
  // Ruby
  format(String.raw`${FILE}:${LINE}:in [\x60'‘](?:[^'’\n]{0,40} in )?(?<name>[^'’\n]{1,200})['’]`),
  // PHP
  format(String.raw`#\d+ ${FILE}\(${LINE}\): (?<name>[^(\n]{1,300})\([^\n#]*`, { namesCallee: true }),
  format(String.raw`${FILE}(?<=\.php) on line ${LINE}`),
  // Elixir
  format(String.raw`${FILE}(?<=\.exs?):${LINE}: (?:anonymous fn\/\d+ in )?(?<name>[\w.?!]+)\/\d+`),
  format(String.raw`(?<lead>\b(?:at|in|from) (?:async )?'?)?${PLACE}`),
];

/** What follows one of these is the deeper failure, and is printed after the failure that it led to. */
const CAUSE = /Caused by\b|\[cause\]|\[previous exception\]|During handling of the above exception/g;
/** What stands before one of these was the deeper failure. */
const EFFECT = /The above exception was the direct cause/g;

/** The frames of every trace in the text, innermost first. */
export function framesIn(text: string): PrintedFrame[] {
  const found = matchesIn(text);
  const breaks = [
    ...[...text.matchAll(CAUSE)].map(({ index }) => ({ index, isDeeper: true })),
    ...[...text.matchAll(EFFECT)].map(({ index }) => ({ index, isDeeper: false })),
    { index: text.length, isDeeper: false },
  ].sort((a, b) => a.index - b.index);
  const announced = /most recent call last/.test(text);
  let frames: PrintedFrame[] = [];
  breaks.forEach(({ index }, i) => {
    const before = breaks[i - 1];
    const section = found.filter(({ frame }) => frame.start >= (before?.index ?? 0) && frame.start < index);
    const own = section.map(({ frame, format }, n) => {
      const caller = section[n + 1];
      if (caller?.format.namesCallee) return { ...frame, names: caller.frame.names, bare: undefined };
      return format.namesCallee ? { ...frame, names: [] } : frame;
    });
    if (announced || section.some(({ format }) => format.outermostFirst)) own.reverse();
    frames = before?.isDeeper ? [...own, ...frames] : [...frames, ...own];
  });
  return frames;
}

function matchesIn(text: string): { frame: PrintedFrame; format: Format }[] {
  const taken = new Uint8Array(text.length);
  const found = FORMATS.flatMap((format) =>
    [...text.matchAll(format.pattern)].flatMap(({ index: start, 0: { length }, groups = {} }) => {
      const end = start + length;
      if (taken.subarray(start, end).includes(1)) return [];
      taken.fill(1, start, end);
      const isBare = format === FORMATS.at(-1) && !groups.lead;
      return { format, frame: { start, end, ...frameOf(groups), ...(isBare && { bare: true as const }) } };
    }),
  );
  return found.sort((a, b) => a.frame.start - b.frame.start);
}

function frameOf({
  path,
  file,
  line,
  name = "",
  code,
}: Record<string, string | undefined>): Omit<PrintedFrame, keyof Span> {
  const folders = name.split(".").slice(0, -2);
  return {
    path: file ? [...folders, file].join("/") : path?.replace(/\\+/g, "/"),
    line: line ? Number(line) : undefined,
    names: namesOf(name),
    code: code?.trim(),
  };
}

/** Takes off what compilers add, so that a closure goes by the function that it is written in. */
function namesOf(printed: string): string[] {
  const plain = printed
    .replace(/\.<init>$/, ".constructor")
    .replace(/\.\.ctor$/, ".constructor")
    .replace(/lambda\$(\w+)\$\d+/, "$1")
    .replace(/<+(\w+)>[\w$>|]*?[a-z]__[\w|]*(?:>d)?(?:\.MoveNext)?$/, "$1")
    .replace(/^<(?:\w+::)*(\w+)[^ ]* as .*>(?=::)/, "$1")
    .replace(/(?:\.(?:func|gowrap|deferwrap)\d+(?:\.\d+)*)+$|::h[0-9a-f]{16}$|\$default$|-fm$/, "");
  if (/^(?:[\w$]+\.)?<[\w ()]+>$|^<\w+:\w+>$|\{closure[^{}]*\}$/.test(plain) && !plain.includes("::")) return [];
  return plain.replace(/<[^<>]*>\w*|\[[^\]]*\]|\{+[^{}]*\}+|`\d+/g, "").match(/[\p{L}_][\p{L}\p{N}_]*[?!]?/gu) ?? [];
}
