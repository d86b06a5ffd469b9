// A command, an event or a queue has one name where it is sent and where it is handled.
import { unique } from "../../../base/collections.js";
import { partsOf, stemOf, termsOfWord } from "../../../base/text/terms.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { memberNameOf, type SourceLine } from "../../../index/graph/source-lines.js";
import type { Corpus } from "../../../index/search/corpus.js";
import { successorsOf } from "../../tools/edges.js";
import { bodyLinesOf, callersOf, canRun, hooksOf, isClassLike, isFunction } from "./code.js";

/** A name that more passages have says nothing of which is meant. */
const MOST_USES = 80;
/** Annotations may stand on this many lines above a declaration. */
const HEAD_LINES = 6;
/** A type, a constant or a string of several words, by which a message may be known. */
const MESSAGE =
  /\b[A-Z][a-z\d]+(?:[A-Z][a-z\d]*)+\b|\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b|(?<=["'])[a-z]+(?:[._:-][a-z]+)+(?=["'])/g;
const NAME = /[A-Za-z]\w*|(?<=["'])[a-z]+(?:[._:-][a-z]+)+(?=["'])/g;
/** What a line listens for: the subject of a `case`, or the first argument of a subscription. */
const SUBSCRIPTION = /(?:\bcase\s+|\b(?:on|once|subscribe\w*|listen\w*|add\w*Listener|consume)\s*[(<]\s*)([\w.:"'-]+)/i;

/** The index's term for the whole name, which is the same for `BookLent` and `BOOK_LENT`. */
const wholeTermOf = (name: string): string => termsOfWord(name).at(-1) ?? stemOf(name);

/** The names in a function's body that may be those of messages. */
export function messagesSentBy(code: SourceLine[]): { name: string; line: number }[] {
  const start = code.findIndex(({ text }) => /[{:]\s*$|=>|^\s*def /.test(text));
  // An interface's method has no body, and the types in its signature are not sent.
  if (start < 0) return [];
  const received = new Set(code.slice(0, start + 1).flatMap(({ text }) => text.match(NAME) ?? []));
  const body = code.slice(start + 1).filter(({ text }) => !SUBSCRIPTION.test(text));
  return body.flatMap(({ text, line }) =>
    [...text.matchAll(NAME)].flatMap(({ 0: name, index }) => {
      const after = text[index + name.length] ?? "";
      const isMethod = text[index - 1] === "." && after === "(";
      const isVariable = /^[a-z_]/.test(name) && !/["'.]/.test(after);
      return isMethod || isVariable || received.has(name) || partsOf(name).length < 2 ? [] : { name, line };
    }),
  );
}

/** A handler has the message's name in a subscription, in its class's annotations, or in its own signature. */
export function handlersOf(graph: Graph & Corpus, message: string): GraphNode[] {
  const term = wholeTermOf(message);
  if (!graph.frequency(term) || graph.frequency(term) > MOST_USES) return [];
  const hasName = (text: string): boolean => text.match(MESSAGE)?.some((name) => wholeTermOf(name) === term) ?? false;
  return unique(graph.uses(term).nodes).flatMap((index) => {
    const node = graph.node(index);
    const mayHandle = isClassLike(node) || (isFunction(node) && node.kind !== "constructor");
    if (!mayHandle || !canRun(node) || node.props.route) return [];
    const code = bodyLinesOf(graph, node).map(({ text }) => text);
    const declaration = code.slice(0, HEAD_LINES).findIndex((text) => text.includes(memberNameOf(node)));
    if (isClassLike(node)) return code.slice(0, Math.max(0, declaration)).some(hasName) ? hooksOf(graph, node) : [];
    if (code.some((text) => hasName(SUBSCRIPTION.exec(text)?.[1] ?? ""))) return node;
    // By its signature alone, only a function that does something, and that no code calls, is taken for a handler.
    if (callersOf(graph, node).length || successorsOf(graph, node, "CALLS").length + code.length <= 2) return [];
    return annotationsAndFirstParameter(code.slice(0, declaration + 2), memberNameOf(node)).some(hasName) ? node : [];
  });
}

function annotationsAndFirstParameter(head: string[], name: string): string[] {
  const signature = head.join(" ").replace(/\)[^()]*$/, "");
  const start = signature.indexOf(name);
  const annotations = /[@[].*/.exec(signature.slice(0, start));
  const parameter = /^\s*(?:<[^()]*>)?\([^,){]*/.exec(signature.slice(start + name.length));
  return [annotations?.[0] ?? "", parameter?.[0] ?? ""];
}
