// The things that a question calls by name, and the names in it that the graph has never seen.
import { at } from "../../base/collections.js";
import { STOP_WORDS } from "../../base/text/stop-words.js";
import { partsOf } from "../../base/text/terms.js";
import { fold, isCapitalised, isIdentifier, wordsOf } from "../../base/text/words.js";
import type { GraphNode, Named } from "../../index/graph/model.js";
import { innerNames, MAX_NAME_WORDS, nameKey, wordKey } from "../../index/graph/names.js";
import { scoreLexically } from "../../index/search/lexical.js";
import { parseQuery } from "../../index/search/query.js";
import { endpointsAt, exactMatches } from "../tools/lookup.js";
import type { Ontology } from "../tools/ontology.js";
import { HTTP_METHOD } from "./words.js";

const NODES_READ_FOR_A_NAME = 30;

export interface Anchor {
  words: string[];
  /** The nodes that go by the name most closely. */
  nodes: GraphNode[];
  /** Those, and the nodes that lie in what it names. */
  within: GraphNode[];
  /** Written as a name, with capitals or as code, and not merely the same words as one. */
  deliberate: boolean;
}

export function anchorsIn({ graph }: Ontology, text: string): Anchor[] {
  const words = wordsOf(text);
  const keys = words.map(wordKey);
  const anchors: Anchor[] = [];
  for (let start = 0; start < words.length; ) {
    let found: Anchor | undefined;
    for (let end = Math.min(words.length, start + MAX_NAME_WORDS); end > start && !found; end--) {
      const span = words.slice(start, end);
      // A route is looked up below, together with its verb.
      if (
        span.some((word) => word.startsWith("/")) ||
        (HTTP_METHOD.test(at(span, 0)) && words[start + 1]?.startsWith("/"))
      )
        continue;
      found = anchorOf(span, start === 0, graph.named(keys.slice(start, end).join(" ")));
    }
    const word = at(words, start);
    if (!found && isIdentifier(word)) {
      const typed = word.startsWith("/") ? routeWithVerb(words, start) : word;
      const exact = [typed, ...(word.startsWith("/") ? [] : innerNames(word))]
        .map((name) => exactMatches(graph, name))
        .find((nodes) => nodes.length);
      const stubs = innerNames(word).flatMap((name) => graph.named(nameKey(name)));
      found = exact ? { words: [word], nodes: exact, within: exact, deliberate: true } : anchorOf([word], false, stubs);
    }
    if (found) anchors.push(found);
    start += found?.words.length ?? 1;
  }
  return anchors;
}

function anchorOf(words: string[], opensSentence: boolean, named: Named[]): Anchor | undefined {
  const content = words.filter((word) => !STOP_WORDS.has(word.toLowerCase()));
  const capitals = words.filter(
    (word, i) =>
      isCapitalised(word) && !/^\d+$/.test(word) && !(opensSentence && i === 0 && STOP_WORDS.has(fold(word))),
  );
  const deliberate =
    words.some(isIdentifier) || (capitals.length > 0 && content.every(isCapitalised)) || capitals.length > 1;
  if (!named.length || !(deliberate || content.length > 1)) return undefined;
  const within = named.map(({ node }) => node);
  return {
    words,
    nodes: named.filter(({ role }) => role === at(named, 0).role).map(({ node }) => node),
    within,
    deliberate,
  };
}

/** Identifiers, keys and routes that name no node, and that no node's text has. */
export function unknownNamesIn(ontology: Ontology, text: string, anchors: readonly Anchor[]): string[] {
  const known = new Set(anchors.flatMap(({ words }) => words));
  const words = wordsOf(text);
  const names = words.filter((word) => isIdentifier(word) && !known.has(word));
  // A setting's value is a name too: `mode=TURBO`.
  const values = [...text.matchAll(/\w=["']?([A-Z][A-Z_\d]{2,60})\b/g)].map((match) => at(match, 1));
  const withVerb = (name: string): string => (name.startsWith("/") ? routeWithVerb(words, words.indexOf(name)) : name);
  return [...new Set([...names, ...values])].map(withVerb).filter((name) => !isWritten(ontology, name));
}

function routeWithVerb(words: readonly string[], position: number): string {
  const verb = words[position - 1] ?? "";
  return `${HTTP_METHOD.test(verb) ? `${verb} ` : ""}${words[position]}`;
}

function isWritten({ graph, searcher: { index } }: Ontology, typed: string): boolean {
  const name = typed.slice(typed.indexOf(" ") + 1);
  const isRoute = name.startsWith("/");
  // The route is served, but not with this verb.
  if (isRoute && endpointsAt(graph, name).length) return false;
  const hasIt = ({ props: { route } }: GraphNode): boolean =>
    route !== undefined && `${wordKey(String(route))}/`.includes(`${wordKey(name)}/`);
  if (isRoute && name === typed && graph.withProp("route").some(hasIt)) return true;
  const bare = isRoute ? wordKey(name) : name.replace(/(?<=[A-Z].*)\.[a-z]{1,4}$/, "");
  const query = parseQuery(index, bare);
  // A whole identifier that the index has, or has but for a slip, needs no reading.
  if (!isRoute && query.at(-1)?.compound && query.at(-1)?.word === bare) return true;
  const { terms, scores } = scoreLexically(index, bare);
  const squash = (text: string): string => partsOf(text).join("");
  const sought = squash(bare);
  return scores.keys
    .filter((node) => terms.every(({ uses }) => uses.inNode(node)))
    .sort((a, b) => scores.get(b) - scores.get(a) || a - b)
    .slice(0, NODES_READ_FOR_A_NAME)
    .map((index) => graph.node(index))
    .some((node) => {
      const texts = [node.id, node.title, JSON.stringify(node.props), ...graph.sections(node).map(({ text }) => text)];
      const isIt = (word: string): boolean =>
        isRoute ? wordKey(word) === bare : word.length >= sought.length && squash(word).includes(sought);
      return texts.flatMap(wordsOf).some(isIt);
    });
}
