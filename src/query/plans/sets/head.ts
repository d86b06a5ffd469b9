// Whether a question asks for a set, and of what.
import { at } from "../../../base/collections.js";
import { STOP_WORDS } from "../../../base/text/stop-words.js";
import { ANY_SORT, type Sort, type Sorts } from "./sorts.js";
import { stemsOf, type Token, type Tokens, take } from "./tokens.js";

const ASKS_FOR_ALL = /\b(?:every|each|all|list|enumerate|how many|count|number of|only|inventory)\b/i;
const ASKS_WHICH = /\b(?:which|what|show|give|name|gimme|need|dump|pull up)\b/i;
/** A sentence that opens so asks for an explanation, a place or a yes, whatever plurals it has. */
const ASKS_OTHERWISE =
  /(?:^|[.?!]\s)\W{0,3}(?:how (?!many)|why|when|where (?!.{0,200}\b(?:read|used|consumed|referenced)\b)|is\b|does\b|can (?!you))/i;
const ASKS_OUTRIGHT = /\b(?:every|list|all (?:of )?the|how many)\b/i;
const REQUESTS = /\b(?:which|what|list|how many|show|give|need|enumerate)\b|\?/i;
const FINITE_VERBS = /^(?:is|are|was|were|has|have|do|does|can|will|should)$/;
const VERBS = /\b(?:GET|POST|PUT|PATCH|DELETE)'?s\b/;
const ABOUT_HTTP = /\b(?:api|rest|http)\b|\s\/\w|controller\b/i;
/** Plurals that mean endpoints when the question is about an API. */
const HTTP_NOUNS = ["routes", "operations", "calls", "methods", "paths", "urls", "ops"];
const READING =
  /\b(?:reads?|reading|read|consumes?|consumed|consumers?|uses|used|usages?|references?|referenced|injects?|injected|binds?|looks? at|depends? on|pulls?|checks?)\b/i;
const CONFIGURATION =
  /\b(?:config\w*|settings?|propert(?:y|ies)|keys?|env|variables?|namespace|prefix)\b|\w\.[a-z*]|[A-Z]_[A-Z]/;
const RELATING =
  /\b(?:(?:who|what) (?:else )?(?:calls|imports|implements|extends|overrides|uses|covers)|(?:callers|importers|implementations|subclasses|usages) of|what does \S+ (?:call|import|implement|extend|expose|use|depend on))\b/i;
const BELOW_ROUTE =
  /\b(?:under|below|beneath|starting with|prefix(?:ed)?(?: with)?) `?\/\w|\/\*|\/\w.{0,200}\b(?:under|below|beneath) it\b|\bin (?:its|their|the) (?:url|path|route)\b/i;
const API_SURFACE =
  /\b(?:what can (?:i|we|you) (?:call|do)|everything (?:in|on)).{0,60} api\b|\bapi (?:surface|exposes?|offers?|provides?)\b|\b(?:what|everything)\b.{0,60}controller (?:handles?|serves?)\b/i;

const stems = (words: string): Set<string> => new Set(stemsOf(words));
/** Words that any set question may have, and that say nothing of its members. */
const FILLERS =
  stems(`every list enumerate count only gimme inventory substrate graph ontology repo repository codebase project code system
  app application currently define declare register mark tag flag rate file categorise classify label belong make exist
  severity priority status category kind type level node everything`);
const FAMILY_FILLERS: Record<string, Set<string>> = {
  endpoint: stems("api rest http expose serve offer provide controller endpoint route method verb operation path url"),
  reader: stems(
    "read consume consumer reader usage reference inject config configuration setting property key env var variable environment namespace prefix class value",
  ),
};
/** A filler that is also a common name for a group of endpoints or keys. */
const NAMES_A_GROUP = stems("tag file label type status category flag register app");

export function isFiller(stem: string, { family = "any", filter }: Sort): boolean {
  // What is said of the readers of keys is said of the keys too: "which variables are read".
  const own = FAMILY_FILLERS[filter.kinds?.includes("config-key") ? "reader" : family];
  return own ? own.has(stem) || (FILLERS.has(stem) && !NAMES_A_GROUP.has(stem)) : FILLERS.has(stem);
}

export interface SaidSort {
  sort: Sort;
  run: Token[];
}

/** The sorts that the untaken tokens name, in order; of two that overlap, the longer. */
export function sortsIn(tokens: Tokens, sorts: Sorts): SaidSort[] {
  const said: SaidSort[] = [];
  for (const sort of sorts.all) {
    for (const run of tokens.find(sort.stems)) {
      if (!said.some((other) => other.run.some((token) => run.includes(token)))) said.push({ sort, run });
    }
  }
  return said.sort((a, b) => at(a.run, 0).position - at(b.run, 0).position);
}

interface Head {
  sort: Sort;
  /** True when the question says outright that it wants them all. */
  certain: boolean;
}

/** Takes the words that name the members. */
export function headOf(text: string, tokens: Tokens, sorts: Sorts): Head | undefined {
  const all = ASKS_FOR_ALL.test(text);
  if (ASKS_OTHERWISE.test(text) && !ASKS_OUTRIGHT.test(text) && !/\b(?:which|what)\b/i.test(text)) return undefined;
  const said = sortsIn(tokens, sorts);
  const isPlural = ({ run }: SaidSort, i: number): boolean => {
    const last = at(run, run.length - 1);
    // In "the test gap nodes" or "settings endpoints", the last noun of the compound is its head.
    const next = said[i + 1];
    if (
      next?.run[0]?.position === last.position + 1 &&
      next.run[0].clause === last.clause &&
      next.sort.family !== "any"
    )
      return false;
    const counted = tokens.before(run, 4).some((part) => part === "every" || part === "each");
    return (
      /[^s]s$/.test(last.part) ||
      counted ||
      (next?.run[0]?.position === last.position + 1 && /s$/.test(next.run[0].part))
    );
  };
  const plurals = said.filter(isPlural);
  const head = plurals.find(({ sort }) => sort.family !== "any") ?? plurals[0];
  if (head && !REQUESTS.test(text) && isSubjectOfStatement(tokens, head)) return undefined;
  const general = !head || head.sort.family === "any";
  const isCode = head?.sort.filter.kinds?.some((kind) => /class|file|method|function/.test(kind));

  if (sorts.readers && READING.test(text) && CONFIGURATION.test(text) && (general || isCode)) {
    take(head?.run ?? []);
    return { sort: sorts.readers, certain: false };
  }
  const aboutHttp = ABOUT_HTTP.test(text) || BELOW_ROUTE.test(text) || /\b(?:GET|POST|PUT|PATCH|DELETE)s?\b/.test(text);
  const httpNoun = tokens.all.find(({ part }) => HTTP_NOUNS.includes(part));
  const isHttpHead = aboutHttp && httpNoun && (general || (head.run.length === 1 && head.run[0] === httpNoun));
  if (sorts.endpoints && (isHttpHead || (general && [BELOW_ROUTE, API_SURFACE, VERBS].some((cue) => cue.test(text))))) {
    take([...(head?.run ?? []), ...(httpNoun ? [httpNoun] : [])]);
    return { sort: sorts.endpoints, certain: true };
  }
  if (!head) return RELATING.test(text) ? { sort: ANY_SORT, certain: false } : undefined;
  take(head.run);
  const saysNoMore = tokens.all.every(({ taken, part }) => taken || STOP_WORDS.has(part));
  return { sort: head.sort, certain: all || ASKS_WHICH.test(text) || saysNoMore };
}

/** "What does it depend on" names its members by a verb. */
export function dependenciesHead(text: string, tokens: Tokens, sorts: Sorts): Head | undefined {
  if (!/\bwhat do(?:es)? .{1,60} depend on\b/i.test(text)) return undefined;
  const said = sortsIn(tokens, sorts).find(({ sort }) => sort.filter.kinds?.includes("dependency"));
  take(said?.run ?? []);
  return said && { sort: said.sort, certain: true };
}

/** "Every endpoint forgets to…" says something of them all, and asks for none. */
function isSubjectOfStatement(tokens: Tokens, { run }: SaidSort): boolean {
  const last = at(run, run.length - 1);
  const [next, ...rest] = tokens.all.slice(last.position + 1).filter(({ clause }) => clause === last.clause);
  if (!next || rest.length < 2) return false;
  return (
    FINITE_VERBS.test(next.part) || !(STOP_WORDS.has(next.part) || /(?:ed|ing)$|^(?:below|except|node)/.test(next.part))
  );
}
