// A set question is a filter, not a ranking. Its readings compete, and the one that explains most of it wins.
import { sum, unique } from "../../../base/collections.js";
import { filterTest } from "../../tools/filter.js";
import type { Ontology } from "../../tools/ontology.js";
import { type Selection, select } from "../../tools/selection.js";
import { type Accounting, isFunctionWord } from "../evidence.js";
import { type Grounded, ground } from "./ground.js";
import { clauseOf, type Head, headsOf, isNoun, said } from "./heads.js";
import { BY_WORDS } from "./links.js";
import type { NodeType } from "./node-types.js";
import { type Group, type Parse, parse, type Tie } from "./parse.js";
import { type Phrase, phrasings } from "./phrases.js";
import type { Referent } from "./referents.js";
import { type Word, wordsIn } from "./words.js";

export interface SetReading extends Accounting {
  type: NodeType;
  selection: Selection;
  /** Why it may not be just what was meant. */
  doubts: string[];
  /** What the members are tied to. */
  ties: Tie[];
}

/** More than anyone types to ask for a set. */
const MAX_WORDS = 70;
const MAX_GROUNDED = 24;
/** What a word that is left out weighs against one that is explained. */
const LEFT_OUT = { name: 4, telling: 1, everyday: 0.3, aside: 0.1 };
/** What a reading keeps of its evidence for each doubt, for an empty set, and for a head that is not the likeliest. */
const DOUBTED = 0.9;
const EMPTY = 0.97;
const SECOND_HEAD = 0.85;
const REQUEST =
  /^(?:which|what|who|where|list|show|give|gimme|need|want|enumerate|many|find|tell|count|name|any|please|pls)$/;

export function readSet(ontology: Ontology, question: string): SetReading | undefined {
  const words = question.length < 20 * MAX_WORDS ? wordsIn(ontology.searcher.index, question) : [];
  if (words.length > MAX_WORDS) return undefined;
  const fits = (referent: Referent, { filter, loosely, family }: NodeType): Referent | undefined => {
    const nodes = referent.nodes.filter(filterTest(ontology, loosely ?? filter));
    if (referent.kind === "key")
      return family === "setting" || filter.kinds?.includes("config-prefix") ? referent : undefined;
    return nodes.length
      ? { ...referent, nodes }
      : referent.kind === "text" && /[A-Z_]/.test(referent.name)
        ? referent
        : undefined;
  };
  let best: SetReading | undefined;
  let left = MAX_GROUNDED;
  for (const phrases of phrasings(ontology, words).map(withImpliedType)) {
    for (const [rank, head] of headsOf(phrases).slice(0, 2).entries()) {
      const parsed = parse(head, fits);
      if (!parsed || !asksForSet(parsed.head, head)) continue;
      const grounded = ground(ontology, parsed.head);
      const reading = grounded && weigh(ontology, words, phrases, head, parsed, grounded);
      if (reading && rank) reading.evidence *= reading.unaccounted.length ? 0 : SECOND_HEAD;
      if (reading && reading.evidence > (best?.evidence ?? 0)) best = reading;
      if (best?.evidence === 1 || !--left) return best;
    }
  }
  return best;
}

/** A value may stand for its type: "controllers that have a DELETE", "severity high". */
function withImpliedType(phrases: Phrase[]): Phrase[] {
  const types = phrases.flatMap((phrase) => (phrase.is === "type" ? phrase.type : []));
  const value = phrases.findLast((phrase) => phrase.is === "value");
  const [{ type } = { type: undefined }] = value?.options ?? [];
  if (
    !value ||
    !type ||
    value.options.some((option) =>
      types.some((held) => held === option.type || (held.family && held.family === option.type.family)),
    )
  )
    return phrases;
  if (type.family === "any" ? types.length : !/^[A-Z]+$/.test(value.words[0]?.text ?? "")) return phrases;
  const words = value.words.map((word) => ({ ...word, lower: "ones" }));
  return phrases.toSpliced(phrases.indexOf(value) + 1, 0, {
    is: "type",
    type,
    words,
    start: value.start + 0.5,
    weight: 0,
  });
}

/** What can be told without the graph. One thing is asked for, and not a set, unless a name or a count picks it. */
function asksForSet({ type, isPlural, ties, modifiers }: Group, { phrase }: Head): boolean {
  const isTied = ties.some(
    ({ to, count }) => count || (to && (Array.isArray(to) || to.modifiers.length + to.ties.length > 0)),
  );
  const hasValue = modifiers.some(({ phrases }) => phrases[0]?.is !== "unknown");
  if (type.family !== "any") return isPlural || isTied || hasValue;
  const isRouted = ties.some(({ to }) => Array.isArray(to) && to[0]?.kind === "route");
  return ties.some(({ relation, to }) => relation && to) || (phrase.is === "type" && (hasValue || isRouted));
}

function weigh(
  ontology: Ontology,
  words: Word[],
  phrases: Phrase[],
  head: Head,
  parsed: Parse,
  grounded: Grounded,
): SetReading | undefined {
  const { type, selection, conditions } = grounded;
  const doubts = unique(grounded.doubts);
  const wordsOf = (some: Phrase[]): Word[] =>
    some.flatMap((phrase) => (phrase.is === "filler" ? [] : phrase.words)).filter((word) => words.includes(word));
  const asides = wordsOf(phrases.filter((phrase) => !head.said.includes(phrase))).filter(
    ({ text }) => !isFunctionWord(text),
  );
  const loose = unique([...wordsOf(parsed.loose), ...grounded.unexplained]);
  const weightOf = (word: Word): number =>
    word.isCode
      ? LEFT_OUT.name
      : asides.includes(word)
        ? LEFT_OUT.aside
        : word.isEveryday && !wordsOf(parsed.loose).includes(word)
          ? LEFT_OUT.everyday
          : LEFT_OUT.telling;
  const leftOut = words.filter(
    (word) => asides.includes(word) || loose.includes(word) || grounded.passedOver.includes(word),
  );
  const isNamed = parsed.head.ties.some(({ to }) => Array.isArray(to));
  const explained = wordsOf(head.said).length - loose.length - grounded.passedOver.length + Number(isNamed);
  // "in the front end" says where the whole graph lies, if the graph knows nothing of it.
  const isSetting = (word: Word): boolean =>
    /^in (?:the|our|this)$/.test(
      words
        .slice(0, words.indexOf(word))
        .slice(-2)
        .map(({ lower }) => lower)
        .join(" "),
    ) && type.family !== "endpoint";
  const isLoose = loose.some((word) => weightOf(word) >= LEFT_OUT.telling && !isSetting(word));

  const isRequest = head.isQuestioned || isNoun(head.phrase) || head.said.some((phrase) => REQUEST.test(said(phrase)));
  const isGrouped = /^(?:endpoint|setting|reader)$/.test(type.family ?? "");
  const isRouted = parsed.head.ties.some(({ to }) => Array.isArray(to) && to[0]?.kind === "route");
  const isOffered = parsed.head.modifiers.every(({ offered }) => offered);
  const where = head.said.some((phrase) => clauseOf(phrase) === clauseOf(head.phrase) && said(phrase) === "where");
  // A statement, or a question about one thing that only its words pick, is better answered by ranking.
  const isRefused =
    (isLoose && (!isRequest || !conditions || (!parsed.head.isPlural && !isRouted))) ||
    (!conditions &&
      (!parsed.head.isPlural ||
        type.family === "any" ||
        loose.some((word) => !isSetting(word)) ||
        (asides.some((word) => !word.isEveryday) &&
          !head.said.some((phrase) => /^(?:all|every|each|list|many)$/.test(said(phrase)))) ||
        where)) ||
    (doubts.includes(BY_WORDS) &&
      (!parsed.head.isPlural ||
        (conditions === 1 &&
          !(isOffered && (isGrouped || type.filter.labels) && isRequest && type.family !== "test")))) ||
    (doubts.length > 0 && !isNamed && (where || (!parsed.head.isPlural && conditions === 1))) ||
    (type.weak && !isNamed && conditions < 2 && (!isRequest || doubts.length > 0));
  if (isRefused) return undefined;
  const share = explained / (explained + sum(leftOut.map(weightOf)));
  const evidence = share * DOUBTED ** doubts.length * (select(ontology, selection).nodes.length ? 1 : EMPTY);
  return {
    type,
    selection,
    doubts,
    ties: parsed.head.ties,
    evidence,
    unaccounted: unique(leftOut.map(({ text }) => text)),
  };
}
