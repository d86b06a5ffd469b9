// How well a node matches each word of a question.
import { perObject, sum } from "../../../base/collections.js";
import { anyOf } from "../../../base/text/patterns.js";
import { termsOf } from "../../../base/text/terms.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { memberNameOf } from "../../../index/graph/source-lines.js";
import type { Ranking } from "../../../index/search/ranking.js";
import { bodyLinesOf, isFunction } from "./code.js";
import { WEIGHTS } from "./weights.js";

/** People say "the database", and code that writes to it seldom does. */
const DATABASE = /^(?:database|db|postgres\w*|mysql|sqlite|mongo\w*|sql|rows?|tables?|stored|saved|persisted)$/i;
const STORE = /(?:repo(?:sitor(?:y|ies))?s?|dao|mapper|storage|database|db|context)(?:\b|_)/i;
const WRITES = /^(?:add|create|insert|save|update|upsert|persist|store|delete|remove)/i;
const WRITE = anyOf(
  /\b(?:INSERT INTO|UPDATE \w+ SET|DELETE FROM)\b/i,
  /[.>](?:save|insert|upsert|persist|commit|bulk_create|SaveChanges)\w*[(!]/i,
);

/** A file this far down the ranking adds half of what the first does. */
const HALVING_RANK = 6;

export class WordMatch {
  /** Each word's share of the question. */
  readonly shares: number[];
  /** The same for the start of the chain, which a question names first. */
  readonly startShares: number[];
  /** From 0 to 1 for each word: most where the node is named after it. */
  readonly of: (node: GraphNode) => number[];
  readonly ranking: Ranking;
  /** The ranker's order of the files, by path. */
  private readonly fileRanks: Map<string | undefined, number>;

  constructor(graph: Graph, ranking: Ranking, files: string[]) {
    this.ranking = ranking;
    this.fileRanks = new Map(files.map((path, i) => [path, i]));
    const terms = ranking.terms.filter(({ variants, word }) => variants.length || DATABASE.test(word));
    const mean = sum(terms.map(({ value }) => value)) / terms.length;
    // A rare word is more often the asker's own than the code's, so rarity counts for less here than in a search.
    const values = terms.map(({ value, word }) =>
      Math.sqrt(DATABASE.test(word) ? Math.min(value || mean, mean) : value),
    );
    this.shares = normalised(values);
    this.startShares = normalised(values.map((value, i) => value * (1 - i / terms.length) ** 2));
    this.of = perObject((node: GraphNode) => {
      const { route, http_method } = node.props;
      const named = new Set(
        termsOf(route ? `${node.title} ${route} ${http_method} request api endpoint http` : node.title),
      );
      const around = new Set(termsOf((node.location?.path ?? "").split("/").slice(-3).join(" ")));
      return terms.map(({ variants, uses, word }) => {
        const among = (held: Set<string>): number =>
          Math.max(0, ...variants.map(({ term, weight }) => (held.has(term) ? weight : 0)));
        const said = Math.max(
          among(named),
          WEIGHTS.path * among(around),
          WEIGHTS.body * Math.min(1, uses.inNode(node.index)),
        );
        return DATABASE.test(word) ? Math.max(said / 2, storesData(graph, node)) : said;
      });
    });
  }

  /** By its names, by all its words, and by how high the ranker puts its file. */
  relevance(node: GraphNode): number {
    const named = sum(this.of(node).map((match, i) => match * (this.shares[i] ?? 0)));
    const rank = this.fileRanks.get(node.location?.path) ?? Infinity;
    return named + WEIGHTS.words * this.ranking.score(node) + WEIGHTS.file / (1 + rank / HALVING_RANK);
  }

  asStart(node: GraphNode): number {
    return sum(this.of(node).map((match, i) => match * (this.startShares[i] ?? 0)));
  }
}

function normalised(values: number[]): number[] {
  const total = sum(values) || 1;
  return values.map((value) => value / total);
}

function storesData(graph: Graph, node: GraphNode): number {
  if (!isFunction(node)) return 0;
  if (STORE.test(node.location?.path ?? "") && WRITES.test(memberNameOf(node))) return 1;
  return Number(bodyLinesOf(graph, node).some(({ text }) => WRITE.test(text)));
}
