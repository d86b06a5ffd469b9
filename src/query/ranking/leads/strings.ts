// People repeat what the interface says. A string that matches has a key, and the code that shows it has that key.
import { at, perObject, sum } from "../../../base/collections.js";
import { termsOf } from "../../../base/text/terms.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { prefixesOf } from "../../../index/search/query.js";
import type { Query } from "../query.js";
import type { Ranker } from "../ranker.js";
import { bestMatches, type Lead, oneOf, quote } from "./lead.js";

const FILES = 2;
const PASSAGES = 6;
const STRINGS = 6;
const USERS = 6;
/** A key that more nodes have is a common word. Each translation has it too. */
const MAX_HOLDERS = 250;
/** `key: text`, `"key": "text"`, `'key' => 'text'`, `key=text`, and XML's `name="key">text`. */
const ENTRY = /^(\s*)(?:<[^<>]*?(?:name|id)=)?["']?([\w.-]{2,120})["']?(?:\s*(?:=>|[:=])|[^<>]*>)\s*(.*)$/;

export interface MatchingLine {
  node: GraphNode;
  text: string;
  /** From 0 to 1: how much of the question it has. */
  share: number;
}

interface InterfaceString extends MatchingLine {
  /** Its own key, last, after those that it is nested in. */
  keys: string[];
}

export function stringLead(ranker: Ranker): Lead | undefined {
  const strings = matchingStrings(ranker);
  const [best] = strings;
  if (!best) return undefined;
  return {
    query: strings.map(({ keys }) => keys.join(".")).join(" "),
    why: `the interface says ${quote(best.text)}, and the code that shows it has its key`,
    follow: () => ({
      read: strings.map(({ node }) => node),
      walked: [],
      found: strings.flatMap((string) => supportUsers(ranker, string, (string.share / best.share) ** 2)),
    }),
  };
}

export const matchingStrings: (ranker: Ranker) => InterfaceString[] = perObject(findStrings);

function findStrings(ranker: Ranker): InterfaceString[] {
  const { query } = ranker;
  const prefixes = query.byRelated.terms.flatMap(prefixesOf);
  const strings = new Map<string, InterfaceString>();
  for (const { node } of bestMatches(ranker, ({ kind }) => kind === "locale", FILES, 2)) {
    for (const passage of query.byRelated.passagesOf(node.index).slice(0, PASSAGES)) {
      const { section, start, end } = query.graph.span(passage);
      const around: { indent: number; key: string }[] = [];
      for (const line of query.graph.sections(node)[section]?.text.slice(start, end).split("\n") ?? []) {
        const [, { length: indent } = "", key, value = ""] = (line.length < 1000 && ENTRY.exec(line)) || [];
        if (!key) continue;
        while ((around.at(-1)?.indent ?? -1) >= indent) around.pop();
        around.push({ indent, key });
        const keys = around.slice(-3).map((entry) => entry.key);
        const text = value.replace(/^["']|["'],?\s*$/g, "");
        const lower = line.toLowerCase();
        const share =
          /\p{L}/u.test(text) && prefixes.some((prefix) => lower.includes(prefix))
            ? shareIn(query, `${key} ${text}`)
            : 0;
        if (share > (strings.get(keys.join())?.share ?? 0)) strings.set(keys.join(), { node, text, keys, share });
      }
    }
  }
  return [...strings.values()].sort((a, b) => b.share - a.share).slice(0, STRINGS);
}

/** How much of the question's first line a short text has. A longer text has more by chance. */
export function shareIn({ byRelated: { terms } }: Query, text: string): number {
  const own = new Set(termsOf(text));
  const held = terms.map(({ value, variants }) =>
    variants.reduce((most, { term, weight }) => (own.has(term) ? Math.max(most, value * weight) : most), 0),
  );
  return sum(held) / sum(terms.map(({ value }) => value)) / (1 + own.size / 40) || 0;
}

/** The code that has the string's own key. Of several, that which also has the keys around it. */
function supportUsers(ranker: Ranker, { keys, text, share }: InterfaceString, weight: number): GraphNode[] {
  const { index, graph } = ranker.query;
  const { nodes, documents, nodeCount } = index.uses(termsOf(keys.at(-1) ?? "").at(-1) ?? "");
  const around = termsOf(keys.slice(0, -1).join(" ")).map((term) => index.uses(term));
  const holders = new Map(
    nodeCount > MAX_HOLDERS ? [] : Array.from(documents, (document, i) => [document, at(nodes, i)]),
  );
  const users = [...holders]
    .filter(([document]) => ranker.candidates.of(graph.node(document)).kind === "product")
    .map(([document, node]) => ({ node, context: around.filter((uses) => uses.inDocument(document)).length }));
  const most = Math.max(...users.map(({ context }) => context));
  const best = users.filter(({ context }) => context === most).map(({ node }) => graph.node(node));
  if (best.length > USERS) return [];
  const strength = weight * Math.sqrt(share) * oneOf(best.length);
  for (const node of best) ranker.support(node, { channel: "string", strength, how: `shows the text ${quote(text)}` });
  return best;
}
