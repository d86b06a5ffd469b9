// People repeat what the interface says. A string that matches has a key, and the code that shows it has that key.
import { at, perObject, sum } from "../../../base/collections.js";
import { termsOf } from "../../../base/text/terms.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { prefixesOf } from "../../../index/search/query.js";
import type { Query } from "../query.js";
import type { Ranker } from "../ranker.js";
import { bestMatches, type Lead, linkShare, quote } from "./lead.js";

/** So many matches in translation files are read, so many passages of each, and so many strings are kept. */
const FILES = 2;
const PASSAGES = 6;
const STRINGS = 6;
/** With more files that could show it, a string leads to none. */
const MAX_USERS = 6;
const KEYS = 3;
const MAX_LINE_LENGTH = 1000;
/** A key that more nodes have is a common word. Each translation has it too. */
const MAX_HOLDERS = 250;
/** `key: text`, `"key": "text"`, `'key' => 'text'`, `key=text`, and XML's `name="key">text`. */
const ENTRY = /^(\s*)(?:<[^<>]*?(?:name|id)=)?["']?([\w.-]{2,120})["']?(?:\s*(?:=>|[:=])|[^<>]*>)\s*(.*)$/;

interface Entry {
  line: string;
  /** Its own key, last, after those that it is nested in. */
  keys: string[];
  text: string;
}

interface InterfaceString extends Omit<Entry, "line"> {
  node: GraphNode;
  /** From 0 to 1: how much of the question it has. */
  share: number;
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
      for (const { line, keys, text } of entriesIn(query.passageText(node, passage))) {
        const lower = line.toLowerCase();
        if (!/\p{L}/u.test(text) || !prefixes.some((prefix) => lower.includes(prefix))) continue;
        const share = shareIn(query, `${keys.at(-1)} ${text}`);
        if (share > (strings.get(keys.join())?.share ?? 0)) strings.set(keys.join(), { node, text, keys, share });
      }
    }
  }
  return [...strings.values()].sort((a, b) => b.share - a.share).slice(0, STRINGS);
}

/** The entries in a piece of a translation file. Their nesting is told from their indentation. */
function entriesIn(passage: string): Entry[] {
  const open: { indent: number; key: string }[] = [];
  return passage.split("\n").flatMap((line) => {
    const [, spaces = "", key, value = ""] = (line.length < MAX_LINE_LENGTH && ENTRY.exec(line)) || [];
    if (!key) return [];
    while ((open.at(-1)?.indent ?? -1) >= spaces.length) open.pop();
    open.push({ indent: spaces.length, key });
    return { line, keys: open.slice(-KEYS).map((entry) => entry.key), text: value.replace(/^["']|["'],?\s*$/g, "") };
  });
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
  if (nodeCount > MAX_HOLDERS) return [];
  const around = termsOf(keys.slice(0, -1).join(" ")).map((term) => index.uses(term));
  const holders = new Map(Array.from(documents, (document, i) => [document, at(nodes, i)]));
  const users = [...holders]
    .filter(([document]) => ranker.candidates.of(graph.node(document)).kind === "product")
    .map(([document, node]) => ({ node, context: around.filter((uses) => uses.inDocument(document)).length }));
  const most = Math.max(...users.map(({ context }) => context));
  const best = users.filter(({ context }) => context === most).map(({ node }) => graph.node(node));
  if (best.length > MAX_USERS) return [];
  const strength = weight * Math.sqrt(share) * linkShare(best.length);
  for (const node of best) ranker.support(node, { channel: "string", strength, how: `shows the text ${quote(text)}` });
  return best;
}
