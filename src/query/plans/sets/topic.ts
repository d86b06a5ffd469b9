// The words of a set question that no reader has taken, and that say what its members are about.
import { unique } from "../../../base/collections.js";
import { isEveryday } from "../../../base/text/everyday-words.js";
import { STOP_WORDS } from "../../../base/text/stop-words.js";
import { commonSynonyms } from "../../../base/text/thesaurus.js";
import type { GraphNode } from "../../../index/graph/model.js";
import type { Ontology } from "../../tools/ontology.js";
import { isFiller } from "./head.js";
import type { Sort } from "./sorts.js";
import { stemsOf, type Token, type Tokens } from "./tokens.js";

const OFFERS_TOPIC = /^(?:about|regarding|concerning|involv|mention|relat|around)/;

export class Topic {
  private readonly tokens: Tokens;
  private readonly sort: Sort;
  private readonly restating: Set<string>;

  constructor(ontology: Ontology, tokens: Tokens, sort: Sort, members: readonly GraphNode[]) {
    this.tokens = tokens;
    this.sort = sort;
    this.restating = wordsForAll(ontology, members, sort);
  }

  /** The words that are left. Once something has picked the members, a later clause is an aside. */
  words(picked: boolean): Token[] {
    const { all } = this.tokens;
    const spoken = this.tokens.spokenClauses();
    const isContent = ({ taken, part, stem, word }: Token): boolean =>
      !taken &&
      !STOP_WORDS.has(part) &&
      ((word !== word.toLowerCase() && word.length > part.length) || !(isFiller(stem, this.sort) || isEveryday(stem)));
    const content = all.filter((token) => isContent(token) && !token.aside && !this.restates(token));
    const inClause = content.filter(({ clause }) => spoken.has(clause));
    return picked || inClause.length ? inClause : content;
  }

  /** "about retries", or a word in front of the members' name: "retry findings". */
  isOffered({ position, clause }: Token): boolean {
    const { all } = this.tokens;
    const earlier = all.slice(0, position).filter((token) => token.clause === clause);
    return earlier.some(({ part }) => OFFERS_TOPIC.test(part)) || all[position + 1]?.stem === this.sort.stems[0];
  }

  /** The words in front of "API" or "controller", wherever in the question they stand. */
  apiName(): Token[] | undefined {
    const { all } = this.tokens;
    const noun =
      this.sort.family === "endpoint" ? all.findLast(({ part }) => part === "api" || part === "controller") : undefined;
    const before = all.slice(0, noun?.position ?? 0).filter(({ clause }) => clause === noun?.clause);
    const name = before.slice(before.findLastIndex(({ part, taken }) => taken || STOP_WORDS.has(part)) + 1);
    const content = this.words(false).filter((token) => name.includes(token) || token.clause === noun?.clause);
    return content.some((token) => name.includes(token))
      ? content.filter((token) => name.includes(token) || this.isOffered(token))
      : undefined;
  }

  /** Cut at each "and" and "or". */
  conjuncts(topic: Token[]): Token[][] {
    const runs: Token[][] = [];
    topic.forEach((token, i) => {
      const between = this.tokens.all.slice(topic[i - 1]?.position ?? token.position, token.position);
      if (i === 0 || between.some(({ part }) => part === "and" || part === "or")) runs.push([]);
      runs.at(-1)?.push(token);
    });
    return runs;
  }

  /** "OpenAPI" is two tokens, and one word of the kind `openapi-tag`. */
  private restates({ stem, word }: Token): boolean {
    const inKind = (kind: string): boolean => kind.split("-").includes(word.toLowerCase());
    return this.restating.has(stem) || (/\p{Ll}\p{Lu}/u.test(word) && this.sort.filter.kinds?.every(inKind) === true);
  }
}

/** Stems that hold of every member, and so pick none: the repo's name, the axis that they share, and their synonyms. */
function wordsForAll({ graph }: Ontology, members: readonly GraphNode[], { family }: Sort): Set<string> {
  const axes = unique(members.map(({ props }) => String(props.axis ?? "")));
  const stems = stemsOf(`${family === "reader" ? "" : graph.repo} ${axes.length === 1 ? axes[0] : ""}`);
  return new Set([...stems, ...stems.flatMap((stem) => commonSynonyms().get(stem) ?? [])]);
}
