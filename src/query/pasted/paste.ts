// What a text has in it of a program's output, and whether that is what it asks about.

import { sum } from "../../base/collections.js";
import { withoutColourCodes } from "../../base/text/colour-codes.js";
import type { Span } from "../../base/text/passages.js";
import { anyOf } from "../../base/text/patterns.js";
import type { Graph } from "../../index/graph/model.js";
import { roleOf } from "../../index/graph/roles.js";
import type { Corpus } from "../../index/search/corpus.js";
import { type Frame, resolveFrames } from "./frames.js";
import { type Message, resolveMessages } from "./messages.js";
import { framesIn, type PrintedFrame } from "./stack-trace.js";

/** A sentence or two may come with a paste. More is a report, of which the paste is only a part. */
const MOST_OWN_WORDS = 30;
/** Fewer words than this are in many a question by chance, unless they stand in a log line or in quotes. */
const TELLING_WORDS = 5;
/** A timestamp, a level or an exception's class. */
const LOG_SIGN = anyOf(
  /\d\d:\d\d:\d\d/,
  /\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL|CRITICAL|DBG|INF|WRN|ERR)\b/,
  /\blevel"?[=:]/,
  /\b(?:[Ee]rror|[Ww]arn(?:ing)?|panic|fatal|fail):/,
  /\w(?:Error|Exception)\b ?[:(]/,
);
const QUOTE = /["“”`]|(?<!\p{L})['‘]|['’](?!\p{L})/u;
const ASKING = /^\s*(?:wh(?:at|ere|ich|o|y|en)|how)\b\D*$/i;

export interface Paste {
  frames: Frame[];
  messages: Message[];
}

/** The frames and format strings in any text, however much else it says. */
export function readPaste(graph: Graph & Corpus, typed: string): Paste {
  const text = asPrinted(typed);
  return pasteOf(graph, text, framesIn(text));
}

/** Nothing unless the output is most of the text, so that where it comes from is the answer. */
export function readPastedQuestion(graph: Graph & Corpus, typed: string): Paste | undefined {
  const text = asPrinted(typed);
  const printed = framesIn(text);
  const isTrace = looksLikeTrace(text, printed);
  const isAsked = !LOG_SIGN.test(text) && !QUOTE.test(text) && ASKING.test(text);
  if (!isTrace && isAsked) return undefined;
  const trace = isTrace ? [extentOf(printed)] : [];
  // The message may be the longest line, which is known before any is looked for.
  const counts = ownWords(text, trace);
  if (sum(counts) - Math.max(0, ...counts) > MOST_OWN_WORDS) return undefined;

  const paste = pasteOf(graph, text, printed);
  const frames = isTrace ? paste.frames : [];
  const messages = paste.messages.filter((message) => roleOf(message.node) !== "test" && looksLogged(text, message));
  const isMost = sum(ownWords(text, [...trace, ...messages.slice(0, 1)])) <= MOST_OWN_WORDS;
  return isMost && frames.length + messages.length > 0 ? { frames, messages } : undefined;
}

function pasteOf(graph: Graph & Corpus, text: string, printed: PrintedFrame[]): Paste {
  const frames = resolveFrames(graph, printed);
  const full = printed.filter(({ bare }) => !bare);
  const messages = resolveMessages(graph, blanked(text, full));
  return { frames, messages };
}

/** A trace inside a JSON log has its line ends and quotes escaped. */
function asPrinted(typed: string): string {
  const text = withoutColourCodes(typed).replace(/\r\n?/g, "\n");
  if (!/\\n(?:\\t|\s|#\d|\/)/.test(text)) return text;
  const escapes: Record<string, string> = { n: "\n", r: "", t: "\t" };
  return text.replace(/\\([nrt"\\/])/g, (_, character: string) => escapes[character] ?? character);
}

function blanked(text: string, spans: Span[], blank: string = "\n"): string {
  const characters = text.split("");
  for (const { start, end } of spans) characters.fill(blank, start, end);
  return characters.join("");
}

function extentOf(spans: Span[]): Span {
  return { start: Math.min(...spans.map(({ start }) => start)), end: Math.max(...spans.map(({ end }) => end)) };
}

/** One `path:line` in a sentence is a reference, as in "who calls the function at cart.py:12?". */
function looksLikeTrace(text: string, printed: PrintedFrame[]): boolean {
  if (!printed.length) return false;
  if (printed.some(({ names, code }) => names.length || code)) return true;
  return LOG_SIGN.test(text) || /panicked at/.test(text) || (printed.length > 1 && text.trim().includes("\n"));
}

function looksLogged(text: string, { start, end, words, isWhole, isFilled }: Message): boolean {
  const before = text.slice(text.lastIndexOf("\n", start) + 1, start);
  const after = /^[^\n]*/.exec(text.slice(end))?.[0] ?? "";
  const isMarked = LOG_SIGN.test(before + text.slice(start, end)) || QUOTE.test(before.slice(-3));
  const others = plainWordsOf(before + after).length;
  if (isMarked) return words > 2 || LOG_SIGN.test(before);
  if (words >= TELLING_WORDS) return isWhole || words >= others;
  return isWhole && isFilled && words > Math.max(2, others) && /[\d_/]/.test(text);
}

const plainWordsOf = (text: string): string[] => text.match(/(?<!\S)\p{L}+(?:['’]\p{L}+)?(?=[,.?!:]?(?:\s|$))/gu) ?? [];

/** For each line, how many words a person wrote there: those outside the output, in a line that is no log line. */
function ownWords(text: string, output: Span[]): number[] {
  return [...blanked(text, output, " ").matchAll(/[^\n]+/g)].map(([line]) => {
    const sign = line.search(LOG_SIGN);
    return plainWordsOf(sign < 0 ? line : line.slice(0, sign)).length;
  });
}
