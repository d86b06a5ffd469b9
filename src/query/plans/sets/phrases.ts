// The likeliest ways to give each word of a question one meaning.
import { at, unique } from "../../../base/collections.js";
import { isExtracted } from "../../../index/graph/model.js";
import type { Ontology } from "../../tools/ontology.js";
import { isFunctionWord } from "../plain-english.js";
import { HTTP_METHOD, type Word } from "../words.js";
import { askedTypes, askingWords } from "./asked.js";
import { englishIn, MEANING_WEIGHTS, type Phrase, valuesIn, type WordMeaning, type WordRun } from "./meanings.js";
import { nameMeaningsIn } from "./name-meanings.js";
import { nodeTypesOf } from "./node-types.js";
import { isFiller, OFFERS_VALUE } from "./vocabulary.js";

const MAX_PHRASE_WORDS = 8;
const KEPT_CHOICES = 48;
const ONLY_NEGATES = /^(?:never|none|nobody|nothing|except|excluding)$/;
const PASSIVE = /^(?:are|not|never)$/;

const covers = ({ start, words }: WordRun, i: number): boolean => start <= i && i < start + words.length;

export function phrasings(ontology: Ontology, words: Word[]): Phrase[][] {
  const asking = askingWords(words);
  if (!asking.length) return [];
  const runs = words.flatMap(({ clause }, start) => {
    const longest = words.slice(start, start + MAX_PHRASE_WORDS);
    const length = [...longest, undefined].findIndex((word) => word?.clause !== clause);
    return longest.slice(0, length).map((_, i): WordRun => ({ start, words: longest.slice(0, i + 1) }));
  });
  const phrasesBy = (meaningsOf: (run: WordRun) => WordMeaning[]): Phrase[] =>
    runs.flatMap((run) => meaningsOf(run).map((meaning) => ({ ...meaning, ...run })));
  const english = withoutVerbsAsMethods(phrasesBy((run) => englishIn(ontology, run, words)));
  const asked = askedTypes(asking, english);
  if (!asked) return [];
  const names = phrasesBy((run) => nameMeaningsIn(ontology, run, words, english));

  // A type's values are worth gathering only for a word that is still open.
  const known = [
    ...english,
    ...names.filter((name) => name.is === "name" && !name.plain && name.referent.kind !== "text"),
  ];
  const isOpen = words.some(
    (word, i) => !isFunctionWord(word.text) && !isFiller(word.key) && !known.some((phrase) => covers(phrase, i)),
  );
  const records = words.some(({ lower }) => OFFERS_VALUE.test(lower)) ? nodeTypesOf(ontology).records : undefined;
  const types = isOpen ? unique([...asked, ...(records ? [records] : [])]) : [];
  const values = phrasesBy((run) => valuesIn(ontology, run, types));
  return choices(words, [...names, ...english, ...values]).map(withImpliedTypes);
}

/** "Get", "put" and "post" are HTTP methods only in capitals, or in a question that has a word for endpoints. */
function withoutVerbsAsMethods(english: Phrase[]): Phrase[] {
  const hasEndpoints = english.some((phrase) => phrase.is === "type" && phrase.type.family === "endpoint");
  return english.filter(({ is, words }) => is !== "value" || hasEndpoints || /^[A-Z]+$/.test(at(words, 0).text));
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
      word.isGeneric &&
      phrases.some(
        (next) =>
          /value|type/.test(next.is) &&
          (next.is === "value"
            ? covers(next, start + 1) || covers(next, start - 1)
            : /^(?:kind|type)$/.test(word.lower) && next.start === start + 1),
      );
    const saysNothing =
      !word.isCode && (labelsValue || (!word.isGeneric && (isFunctionWord(word.text) || isFiller(word.key))));
    const itself: Phrase = {
      is: saysNothing ? "filler" : "unknown",
      words: [word],
      start,
      weight: saysNothing ? MEANING_WEIGHTS.filler : 0,
    };
    const options = here.some((phrase) => mustBeRead(phrase, words[start - 1])) ? here : [...here, itself];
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

/** To pass over such a word would give another set, or the opposite one. */
function mustBeRead(phrase: Phrase, previous: Word | undefined): boolean {
  const { text, lower, isCode } = at(phrase.words, 0);
  if (phrase.is === "not") return isFunctionWord(text) || ONLY_NEGATES.test(lower);
  if (phrase.words.length > 1) return false;
  if (phrase.is === "relation") return !!phrase.relation.recorded && PASSIVE.test(previous?.lower ?? "");
  if (phrase.is === "value") return /^[A-Z]+$/.test(text) && HTTP_METHOD.test(text);
  return phrase.is === "name" && isCode && phrase.referent.nodes.some(isExtracted);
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
