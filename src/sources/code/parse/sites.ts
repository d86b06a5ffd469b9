// The expressions of a file that linking will resolve: each distinct one once in each definition, at its first place.
import type { Node } from "web-tree-sitter";
import { type Chain, namesInChain, UNKNOWN } from "../facts/chain.js";
import type { CodeFacts, Site } from "../facts/code.js";
import type { Language } from "./language.js";
import type { Outline } from "./outline.js";
import { Spans } from "./spans.js";
import { field, lineOf } from "./syntax.js";

/** The last name before a method's, as `cart` is in `this.cart.total`. */
const RECEIVER = /(\w+)!*\s*(?:[?&]?\.|\??->)\s*\w+[?!]?\s*$/;

/** The last part of `a.b` is no name of its own, nor is the keyword in `f(b=1)`. */
const SELECTOR = /[^.]\.$|::|->/;
const KEYWORD = /^=[^=>]/;

export function sitesIn(
  captured: (capture: string) => Node[],
  outline: Outline,
  language: Language,
  text: string,
): Pick<CodeFacts, "calls" | "callbacks" | "uses"> {
  const calls = callsOf(captured("call"), outline, language);
  for (const parameter of captured("injected")) {
    const chain = language.injected?.(parameter);
    if (chain) calls.push({ chain, scope: outline.scopeOf(parameter), line: lineOf(parameter) });
  }
  const callbacks = callsOf(captured("callback"), outline, language).filter(({ chain }) => isNamed(chain));
  const imports = new Spans(
    captured("import").map(({ startIndex, endIndex }) => ({ start: startIndex, end: endIndex })),
  );
  const isPartOfOther = (node: Node): boolean => {
    if (SELECTOR.test(text.slice(Math.max(0, node.startIndex - 2), node.startIndex))) return true;
    const end = node.endIndex;
    return KEYWORD.test(text.slice(end, end + 2));
  };
  const uses = captured("use").filter((node) => imports.indexAt(node.startIndex) < 0 && !isPartOfOther(node));
  return { calls, callbacks, uses: usesOf(uses, outline, calls) };
}

function callsOf(nodes: Node[], outline: Outline, { overloads }: Language): Site[] {
  const { locals } = outline;
  const sites = new Map<string, Site>();
  for (const node of nodes) {
    const chain = locals.read(node);
    if (chain.length === 0 || outline.isNaming(node) || (typeof chain.at(-1) === "number" && isLocal(node, outline)))
      continue;
    const scope = outline.userOf(node);
    const given = overloads ? locals.argumentsOf(node).map((argument) => locals.read(argument)) : undefined;
    const key = `${scope} ${chain} ${given?.join(" ")}`;
    if (sites.has(key)) continue;
    const list = field(node, "arguments");
    // In a chain of calls over several lines, each is where its brackets open.
    const line = lineOf(list ?? field(node, "method") ?? node);
    const receiver = receiverOf(node, chain);
    sites.set(key, { chain, arguments: given?.length ? given : undefined, receiver, scope, line });
  }
  return [...sites.values()];
}

function receiverOf(call: Node, chain: Chain): string | undefined {
  const method = chain.at(-2);
  if (chain.length < 3 || typeof method !== "string") return undefined;
  const callee = field(call, "function") ?? field(call, "method") ?? field(call, "name") ?? call.firstNamedChild;
  const end = (callee ?? call).endIndex - call.startIndex;
  const name = RECEIVER.exec(call.text.slice(Math.max(0, end - 100), end))?.[1];
  return name === chain.at(-3) || /^(self|this)$/.test(name ?? "") ? undefined : name;
}

function usesOf(nodes: Node[], outline: Outline, calls: Site[]): Site[] {
  // The call of a value's method is not recorded again as a use. That of a type or a function is, since the use may
  // have to stand in for an import.
  const onValues = calls.filter(({ chain }) => namesInChain(chain).length < chain.length - 1);
  const called = new Set(onValues.map(({ scope, chain }) => `${scope} ${chain.slice(0, -1)}`));
  const sites = new Map<string, Site>();
  for (const node of nodes) {
    if (outline.isNaming(node) || isLocal(node, outline)) continue;
    const chain = outline.locals.read(node);
    if (!isNamed(chain)) continue;
    const scope = outline.userOf(node);
    const key = `${scope} ${chain}`;
    if (!sites.has(key) && !called.has(key)) sites.set(key, { chain, scope, line: node.endPosition.row + 1 });
  }
  return [...sites.values()];
}

function isLocal(node: Node, { locals }: Outline): boolean {
  const { type } = node;
  return type.endsWith("identifier") && type !== "type_identifier" && locals.isLocal(node);
}

/** It starts from something known, and ends in a name. */
function isNamed(chain: Chain): boolean {
  const last = chain.at(-1);
  return chain[0] !== UNKNOWN && typeof last === "string" && !last.startsWith("<");
}
