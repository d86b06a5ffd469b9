// A question as a row of stems, from which each reader takes the part that it understands.
import { at } from "../../../base/collections.js";
import { isEveryday } from "../../../base/text/everyday-words.js";
import { STOP_WORDS } from "../../../base/text/stop-words.js";
import { partsOf, stemOf } from "../../../base/text/terms.js";
import { wordsOf } from "../../../base/text/words.js";
import { correctionOf } from "../../../index/search/spelling.js";
import type { TextIndex } from "../../../index/search/text-index.js";

export interface Token {
  /** The word that it is a part of, as typed. */
  word: string;
  part: string;
  stem: string;
  /** The stem that it may be a slip for. */
  corrected?: string;
  position: number;
  /** Clauses are counted from 0; a comma, a bracket or a word such as "because" starts the next. */
  clause: number;
  /** It stands in brackets. */
  aside: boolean;
  taken: boolean;
}

const CLAUSE_BREAK =
  /([,;()]|\s[-–—]\s|[.?!]\s|\s(?=(?:because|so|but|which|since|before|for (?:the|a|an|my|our))\s))/i;
const NEGATIONS = new Set([
  "not",
  "no",
  "non",
  "without",
  "except",
  "excluding",
  "exclude",
  "t",
  "arent",
  "isnt",
  "dont",
  "than",
  "besides",
  "skip",
  "minus",
  "apart",
  "lack",
  "lacking",
  "outside",
]);
/** Words that may stand between a negation and what it negates. */
const NEGATION_REACH = 3;

export function stemsOf(phrase: string): string[] {
  return wordsOf(phrase).flatMap(partsOf).map(stemOf);
}

export class Tokens {
  readonly all: Token[] = [];

  constructor(index: TextIndex, text: string) {
    // Clauses, with the break between each two.
    text
      .replace(/ [+&] /g, " and ")
      .split(CLAUSE_BREAK)
      .forEach((clauseText, i, pieces) => {
        if (i % 2) return;
        const [clause, aside] = [i / 2, pieces[i - 1] === "(" && pieces[i + 1] === ")"];
        // "GETs" is a value in the plural, and not camel case.
        for (const word of wordsOf(clauseText.replace(/\b([A-Z]{3,})'?s\b/g, "$1"))) {
          for (const part of partsOf(word)) {
            const stem = stemOf(part);
            const corrected =
              index.has(stem) || STOP_WORDS.has(part) || isEveryday(stem) ? undefined : correctionOf(index, part);
            this.all.push({ word, part, stem, corrected, position: this.all.length, clause, aside, taken: false });
          }
        }
      });
  }

  /** Each run of untaken tokens that has these stems. A run never starts or ends inside a key or a route. */
  find(stems: readonly string[]): Token[][] {
    const runs = this.all.map((_, start) => this.all.slice(start, start + stems.length));
    const fits = (token: Token, i: number): boolean =>
      !token.taken && (token.stem === stems[i] || token.corrected === stems[i]);
    const splitsName = (run: Token[]): boolean =>
      [this.all[at(run, 0).position - 1], this.all[at(run, run.length - 1).position + 1]].some(
        (next) =>
          next && run.some(({ word }) => word === next.word && !/^[a-z-]+$/i.test(word.replace(/\B[A-Z][a-z]/g, "."))),
      );
    return stems.length ? runs.filter((run) => run.length === stems.length && run.every(fits) && !splitsName(run)) : [];
  }

  ofWords(words: readonly string[]): Token[] {
    return words.flatMap((word) => this.all.filter((token) => token.word === word));
  }

  /** The clauses of which some reader has taken a part. */
  spokenClauses(): Set<number> {
    return new Set(this.all.filter(({ taken }) => taken).map(({ clause }) => clause));
  }

  /** The parts that stand just before a run, nearest first. */
  before([first]: readonly Token[], count: number): string[] {
    const position = first?.position ?? 0;
    return this.all
      .slice(Math.max(0, position - count), position)
      .map(({ part }) => part)
      .reverse();
  }

  isNegated(run: readonly Token[]): boolean {
    const [first] = run;
    for (const token of this.all
      .slice(0, first?.position)
      .reverse()
      .slice(0, NEGATION_REACH + 1)) {
      if (token.clause !== first?.clause || (token.taken && token.word !== first.word && !NEGATIONS.has(token.part)))
        return false;
      if (NEGATIONS.has(token.part)) {
        token.taken = true;
        return true;
      }
    }
    return false;
  }

  /** A negation that no reader has accounted for. */
  hasLooseNegation(): boolean {
    const spoken = this.spokenClauses();
    return this.all.some(({ part, taken, clause }) => !taken && spoken.has(clause) && NEGATIONS.has(part));
  }
}

export function take(run: readonly Token[]): void {
  for (const token of run) token.taken = true;
}
