// The things that a run of words may name.
import { isCapitalised } from "../../../base/text/words.js";
import type { Ontology } from "../../tools/ontology.js";
import { isFunctionWord } from "../plain-english.js";
import { HTTP_METHOD, joinWords, type Word } from "../words.js";
import { MEANING_WEIGHTS, type Phrase, type WordMeaning, type WordRun } from "./meanings.js";
import { nodesNamed, pathNamed, type Referent, resolveName } from "./referents.js";
import { isFiller } from "./vocabulary.js";

const FOLDER = /^(?:folder|directory|dir|package|module)$/;
const QUESTION_WORD = /^(?:where|what|who|which|how|when|why)$/;

const named = (referent: Referent | undefined, weight: number): WordMeaning[] =>
  referent ? [{ is: "name", referent, plain: weight !== MEANING_WEIGHTS.code, weight }] : [];

export function nameMeaningsIn(ontology: Ontology, run: WordRun, words: Word[], english: Phrase[]): WordMeaning[] {
  const [first, second] = run.words as [Word, Word?];
  if (second)
    return longNamesIn(
      ontology,
      run.words,
      english.some(({ is, start }) => is === "type" && start === run.start + run.words.length - 1),
    );
  // A route that is not served with its method is not that route with another.
  if (first.text.startsWith("/") && HTTP_METHOD.test(words[run.start - 1]?.text ?? "")) return [];
  if (first.isCode || first.text.includes("/")) return named(resolveName(ontology, first.text), MEANING_WEIGHTS.code);
  return plainNamesIn(ontology, run.start, words, english);
}

/** "GET /orders", "the billing package", a record's title, and "the order controller" for `OrderController`. */
function longNamesIn(ontology: Ontology, run: Word[], endsInType: boolean): WordMeaning[] {
  const { graph } = ontology;
  const [first, second] = run as [Word, Word];
  if (run.length === 2 && HTTP_METHOD.test(first.text) && second.text.startsWith("/"))
    return named(resolveName(ontology, second.text, first.text.toUpperCase()), MEANING_WEIGHTS.code);
  if (isFunctionWord(first.text) || isFunctionWord(run.at(-1)?.text ?? "")) return [];
  if (run.length === 2 && run.some(({ lower }) => FOLDER.test(lower))) {
    const { text } = FOLDER.test(first.lower) ? second : first;
    const referent = pathNamed(graph, text) ?? nodesNamed(graph, text);
    return named(/file|folder/.test(referent?.kind ?? "") ? referent : undefined, MEANING_WEIGHTS.code);
  }
  const record = run.some(({ isCode }) => isCode) ? undefined : nodesNamed(graph, joinWords(run));
  if (record?.kind === "record") return named(record, MEANING_WEIGHTS.plainName);
  const symbol =
    endsInType && !/^(?:apis?|.*s)$/.test(run.at(-1)?.lower ?? "")
      ? nodesNamed(graph, run.map(({ text }) => text).join(""))
      : undefined;
  return named(
    symbol?.kind === "symbol" ? { ...symbol, shown: symbol.nodes[0]?.title } : undefined,
    first.isCode ? MEANING_WEIGHTS.code : MEANING_WEIGHTS.likelyName,
  );
}

/** An ordinary word is a name only as a whole noun phrase, and in a question that has a word which wants one. */
function plainNamesIn(ontology: Ontology, i: number, words: Word[], english: Phrase[]): WordMeaning[] {
  const { text, key, clause } = words[i] as Word;
  const englishAt = (position: number): Phrase[] =>
    english.filter(({ start, words }) => start <= position && position < start + words.length);
  const isKnown = (position: number): boolean => {
    const word = words[position];
    return (
      word?.clause !== clause ||
      word.isCode ||
      word.isEveryday ||
      isFunctionWord(word.text) ||
      isFiller(word.key) ||
      englishAt(position).length > 0
    );
  };
  const isWanted = english.some((phrase) => /type|relation/.test(phrase.is) && !englishAt(i).includes(phrase));
  const opensClause = words[i - 1]?.clause !== clause;
  const followsQuestionWord = QUESTION_WORD.test(words[i - 1]?.lower ?? "");
  const isGrammar = isFunctionWord(text) && (opensClause || followsQuestionWord || /^(?:and|or)$/.test(text));
  // In "which services read X", the noun is what is asked for, though something may be called so.
  const isAskedFor = words[i - 1]?.lower === "which";
  if (!isWanted || isGrammar || isAskedFor || !isKnown(i - 1) || !isKnown(i + 1)) return [];
  const isEnglish = englishAt(i).length > 0 || isFunctionWord(text) || isFiller(key);
  const found =
    /^[A-Z][A-Z\d]{2,}$/.test(text) && !isEnglish ? resolveName(ontology, text) : nodesNamed(ontology.graph, text);
  const isLikely = words[i + 1]?.clause !== clause || (isCapitalised(text) && i > 0 && !isEnglish);
  const weight =
    isFunctionWord(text) && !isLikely
      ? MEANING_WEIGHTS.filler / 2
      : isLikely
        ? MEANING_WEIGHTS.likelyName
        : MEANING_WEIGHTS.plainName;
  const folder =
    /^(?:in|inside|under|within)$/.test(words[i - 1]?.lower ?? "") && !isFunctionWord(text)
      ? pathNamed(ontology.graph, text)
      : undefined;
  const written: Referent | undefined = isEnglish ? undefined : { kind: "text", name: text, nodes: [] };
  // A word of the grammar is a name only in its own spelling: "call" is not `__call__`.
  const isMisread = englishAt(i).length > 0 && found?.kind === "symbol" && found.name !== text;
  return [...named(folder, weight), ...named(isMisread ? undefined : (found ?? written), weight)];
}
