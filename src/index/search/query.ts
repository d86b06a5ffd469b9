// Text to weighted terms, each with the other ways in which the corpus may have written it.

import { partsOf, stemOf, termsOfWord } from "../../base/text/terms.js";
import { irregularForms, phraseTerm } from "../../base/text/thesaurus.js";
import { fold, isIdentifier, wordsOf } from "../../base/text/words.js";
import { isEveryday, lexiconEntry } from "./lexicon.js";
import { correctionOf } from "./spelling.js";
import type { TextIndex, Variant } from "./text-index.js";

/** What a match is worth, against 1 for the word itself. */
const PROJECT_SYNONYM = 0.9;
const SAME_ROOT = 0.7;
const JOINED = 1;
const CORRECTED = 0.9;

/** A term weighs more the more often code has a word that describes it, in a title line, and when it is repeated. */
const USUAL_NECESSITY = 0.6;
const NECESSITY_POWER = 0.6;
const HEADLINE_WEIGHT = 2;
const REPEAT_POWER = 0.5;
/** A text with more terms than this says the same thing in several ways already, and needs no variants. */
const MAX_TERMS_TO_VARY = 40;
const MAX_TERMS = 150;
/**
 * In a text of more words than this, the many terms of one identifier share their weight, or a pasted log outvotes the
 * prose.
 */
const LONG_TEXT = 30;
const IDENTIFIER_POWER = 0.5;

export interface QueryTerm {
  term: string;
  /** The word that it came from, as typed. */
  word: string;
  /** True for the term that stands for a whole identifier, whose parts are terms too. */
  compound: boolean;
  weight: number;
  /** The terms of the index that count as this one. None means that the graph has never seen it. */
  variants: Variant[];
}

export type Boosts = Record<string, number>;

interface Use {
  word: string;
  /** The part of the word that it is the stem of. */
  part: string | undefined;
  count: number;
  boost: number;
  /** What it makes when it is joined to the word before or after it. */
  joined: string[];
}

export function parseQuery(index: TextIndex, text: string, boosts: Boosts = {}): QueryTerm[] {
  const uses = usesOf(text, boosts);
  const vary = uses.size <= MAX_TERMS_TO_VARY;
  const terms = [...uses].map(([term, use]): QueryTerm => {
    const compound = use.part === undefined;
    const plain = (lexiconEntry(term).necessity / USUAL_NECESSITY + 0.1) ** NECESSITY_POWER;
    const variants = vary ? variantsOf(index, term, use) : index.has(term) ? [{ term, weight: 1 }] : [];
    return { term, word: use.word, compound, weight: plain * use.boost * use.count ** REPEAT_POWER, variants };
  });
  // The parts of an identifier that the graph lacks stand for it.
  const useful = terms.filter(({ weight, compound, variants }) => weight > 0 && (!compound || variants.length > 0));
  if (useful.length <= MAX_TERMS) return useful;
  const promise = ({ term, weight }: QueryTerm): number =>
    index.has(term) ? weight / Math.log(2 + index.frequency(term)) : 0;
  return useful.sort((a, b) => promise(b) - promise(a)).slice(0, MAX_TERMS);
}

function usesOf(text: string, boosts: Boosts): Map<string, Use> {
  const uses = new Map<string, Use>();
  // A short first line above more text is its title.
  const headline = wordsOf(/^[^\n]{1,300}(?=\r?\n\s*\S)/.exec(text)?.[0] ?? "").length;
  const words = wordsOf(text);
  words.forEach((word, i) => {
    const parts = partsOf(word);
    const terms = termsOfWord(word);
    const share = words.length > LONG_TEXT && isIdentifier(word) ? terms.length ** -IDENTIFIER_POWER : 1;
    const given = Object.hasOwn(boosts, word) ? (boosts[word] as number) : 1;
    const boost = given * share * (i < headline ? HEADLINE_WEIGHT : 1);
    for (const term of terms) {
      const use = uses.get(term) ?? { word, part: partWithStem(parts, term), count: 0, boost, joined: [] };
      if (!use.count && parts.length === 1) {
        use.joined = [words.slice(Math.max(0, i - 1), i + 1), words.slice(i, i + 2)].flatMap(joinings);
      }
      uses.set(term, { ...use, count: use.count + 1, boost: Math.max(use.boost, boost) });
    }
  });
  return uses;
}

function partWithStem(parts: string[], term: string): string | undefined {
  return parts.find((part) => stemOf(part) === term || (parts.length === 1 && part.includes(term)));
}

/** "data sources" gives `datasourc`, and "logged in" gives `login`. */
function joinings([first, second]: string[]): string[] {
  if (!first || !second || first.length < 3) return [];
  return [...new Set([phraseTerm(first + second), phraseTerm(stemOf(fold(first)) + second)])];
}

function variantsOf(index: TextIndex, term: string, { word, part, joined }: Use): Variant[] {
  const weights = new Map<string, number>();
  const add = (terms: readonly (string | undefined)[], weight: number): void => {
    for (const other of terms)
      if (other && index.has(other)) weights.set(other, Math.max(weight, weights.get(other) ?? 0));
  };
  const forms = [term, ...joined];
  add([term], 1);
  add(joined, JOINED);
  add(
    forms.flatMap((form) => index.synonyms.get(form) ?? []),
    PROJECT_SYNONYM,
  );
  add([...sameRoot(term), ...(irregularForms().get(term) ?? [])], SAME_ROOT);
  if (!weights.size && !isEveryday(term)) add([correctionOf(index, part ?? fold(word))], CORRECTED);
  return [...weights].map(([other, weight]) => ({ term: other, weight }));
}

/** The doer and the deed, which the stemmer keeps apart: "reader" and "reads"; and both spellings of "-ise". */
function sameRoot(term: string): string[] {
  if (term.length < 4) return [];
  const deed = /^(.{4,})[eo]r$/.exec(term)?.[1];
  const respelled = term.length > 5 && term.endsWith("is") ? stemOf(`${term.slice(0, -2)}ize`) : `${term}is`;
  return deed ? [deed, `${deed}e`] : [stemOf(`${term.replace(/e$/, "")}er`), `${term}or`, respelled];
}

/**
 * What to look for in text as it is written: a stem is a prefix of its words, but for a last letter that stemming
 * changed.
 */
export function prefixesOf({ variants }: QueryTerm): string[] {
  return variants.map(({ term }) => term.replace(/(?<=...)[ie]$/, ""));
}
