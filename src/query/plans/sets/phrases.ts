// The likeliest ways to give each word of a question one meaning.
import { at, unique } from "../../../base/collections.js";
import { isExtracted } from "../../../index/graph/model.js";
import type { Ontology } from "../../tools/ontology.js";
import { isFunctionWord } from "../evidence.js";
import { HTTP_METHOD, type Word } from "../words.js";
import {
  englishIn,
  MEANING_WEIGHTS,
  nameMeaningsIn,
  type Phrase,
  valuesIn,
  type WordMeaning,
  type WordRun,
} from "./meanings.js";
import { nodeTypesOf } from "./node-types.js";
import { isFiller } from "./vocabulary.js";

const MAX_PHRASE_WORDS = 8;
const KEPT_CHOICES = 48;
/** Such a word asks of every record, whatever its label. */
const OFFERS_VALUE = /^(?:status|priority|severity|category|low|medium|high|critical)$/;

const ONLY_NEGATES = /^(?:never|none|nobody|nothing|except|excluding)$/;

const covers = ({ start, words }: WordRun, i: number): boolean => start <= i && i < start + words.length;

export function phrasings(ontology: Ontology, words: Word[]): Phrase[][] {
  const runs = words.flatMap(({ clause }, start) => {
    const longest = words.slice(start, start + MAX_PHRASE_WORDS);
    const length = [...longest, undefined].findIndex((word) => word?.clause !== clause);
    return longest.slice(0, length).map((_, i): WordRun => ({ start, words: longest.slice(0, i + 1) }));
  });
  const phrasesBy = (meaningsOf: (run: WordRun) => WordMeaning[]): Phrase[] =>
    runs.flatMap((run) => meaningsOf(run).map((meaning) => ({ ...meaning, ...run })));
  const english = phrasesBy((run) => englishIn(ontology, run, words));
  const names = phrasesBy((run) => nameMeaningsIn(ontology, run, words, english));

  // Values are learnt by reading every member of a type, which is only worth it for a word that is still open.
  const known = [
    ...english,
    ...names.filter((name) => name.is === "name" && !name.plain && name.referent.kind !== "text"),
  ];
  const isOpen = words.some(
    (word, i) => !isFunctionWord(word.text) && !isFiller(word.key) && !known.some((phrase) => covers(phrase, i)),
  );
  const said = english.flatMap((phrase) => (phrase.is === "type" && phrase.type.family !== "any" ? phrase.type : []));
  const records = words.some(({ lower }) => OFFERS_VALUE.test(lower)) ? nodeTypesOf(ontology).records : undefined;
  const types = isOpen ? unique([...said, ...(records ? [records] : [])]) : [];
  const values = phrasesBy((run) => valuesIn(ontology, run, types));
  return choices(words, [...names, ...english, ...values]).map(withImpliedTypes);
}

/** A beam search, from left to right. */
function choices(words: Word[], phrases: Phrase[]): Phrase[][] {
  const upTo: { phrases: Phrase[]; score: number }[][] = [[{ phrases: [], score: 0 }], ...words.map(() => [])];
  const best = (end: number): (typeof upTo)[number] =>
    at(upTo, end)
      .sort((a, b) => b.score - a.score)
      .slice(0, KEPT_CHOICES);
  words.forEach((word, start) => {
    const here = phrases.filter((phrase) => phrase.start === start);
    // "Status" is a subject in "the status API", and says nothing in "status done".
    const labelsValue =
      word.isSlight &&
      phrases.some(
        (next) =>
          /value|type/.test(next.is) &&
          (next.is === "value"
            ? covers(next, start + 1) || covers(next, start - 1)
            : /^(?:kind|type)$/.test(word.lower) && next.start === start + 1),
      );
    const saysNothing =
      !word.isCode && (labelsValue || (!word.isSlight && (isFunctionWord(word.text) || isFiller(word.key))));
    const itself: Phrase = {
      is: saysNothing ? "filler" : "unknown",
      words: [word],
      start,
      weight: saysNothing ? MEANING_WEIGHTS.filler : 0,
    };
    // To pass over a negation would turn the answer into its opposite, and a symbol is never a mere word.
    const isBound = here.some(
      (phrase) =>
        ((saysNothing || ONLY_NEGATES.test(word.lower)) && phrase.is === "not") ||
        (phrase.is === "value" &&
          phrase.words.length === 1 &&
          /^[A-Z]+$/.test(word.text) &&
          HTTP_METHOD.test(word.text)) ||
        (phrase.is === "name" && word.isCode && phrase.words.length === 1 && phrase.referent.nodes.some(isExtracted)),
    );
    const options = isBound ? here : [...here, itself];
    for (const earlier of best(start)) {
      for (const phrase of options) {
        const { length } = phrase.words;
        const score = earlier.score + phrase.weight * length + MEANING_WEIGHTS.longer * (length - 1);
        at(upTo, start + length).push({ phrases: [...earlier.phrases, phrase], score });
      }
    }
  });
  return best(words.length).map(({ phrases }) => phrases);
}

/** A value may stand for its type: "controllers that have a PUT and a DELETE", "severity high". */
function withImpliedTypes(phrases: Phrase[]): Phrase[] {
  const hasType = phrases.some(({ is }) => is === "type");
  return phrases.flatMap((phrase, i) => {
    const [value] = phrase.is === "value" ? phrase.options : [];
    const next = phrases[i + 1];
    const isLast = !next || (next.is !== "type" && next.is !== "value" && next.words[0]?.lower !== "or");
    const isShouted = value?.key === "http_method" && /^[A-Z]+$/.test(phrase.words[0]?.text ?? "");
    const isImplied = isShouted
      ? isLast
      : value?.type.family === "any" && !hasType && phrase === phrases.findLast(({ is }) => is === "value");
    if (!value || !isImplied) return phrase;
    const words = phrase.words.slice(0, 1).map((word) => ({ ...word, lower: isShouted ? "one" : "ones" }));
    return [phrase, { is: "type", type: value.type, words, start: phrase.start + 0.5, weight: 0 }];
  });
}
