// A set question is a filter, not a ranking. Its readings compete, and the one that explains most of it wins.
import { sum, unique } from "../../../base/collections.js";
import type { Ontology } from "../../tools/ontology.js";
import { type Selection, select } from "../../tools/selection.js";
import type { Accounting } from "../evidence.js";
import { isFunctionWord } from "../plain-english.js";
import { joinWords, type Word } from "../words.js";
import { type Grounding, ground, NEAREST_OR } from "./ground.js";
import { type Head, headsOf } from "./heads.js";
import type { Phrase } from "./meanings.js";
import type { NodeType } from "./node-types.js";
import { BY_WORDS, isKeyed, NEARBY } from "./options.js";
import { type Parse, parse } from "./parse.js";
import { phrasings } from "./phrases.js";
import { before, isBe, isRelationNoun, saysOneOf, until, wordsOfPhrases } from "./sentence.js";
import type { NounGroup, Tie } from "./tree.js";
import { unreadFillers } from "./unread.js";
import { isFiller } from "./vocabulary.js";
import { withWholeNames } from "./whole-names.js";

export interface SetReading extends Accounting {
  type: NodeType;
  selection: Selection;
  /** The selection, for people. */
  description: string;
  /** Why it may not be just what was meant. */
  doubts: string[];
  /** What the members are tied to. */
  ties: Tie[];
  /** For "the most" and "the fewest": higher for the members that come first. */
  order?: Grounding["order"];
}

const HEADS_TRIED = 3;
const MAX_GROUNDED = 24;
/** What a word that is left out weighs against one that is explained. */
const LEFT_OUT = { name: 4, telling: 1, everyday: 0.3, aside: 0.1 };
/** What a reading keeps of its evidence for each doubt, for an empty set, and for a head that is not the likeliest. */
const KEPT = { doubt: 0.9, empty: 0.97, otherHead: 0.95 };

const isRequest = saysOneOf(
  "which what who where list show give gimme need want enumerate many find tell count dump get fetch print provide " +
    "any please pls",
);
const isAbout = saysOneOf("on about regarding concerning");
const asksForAll = saysOneOf("all every each list many enumerate");
const asksWhere = ({ phrase, phrases }: Head): boolean => [phrase, ...before(phrases, phrase)].some(saysOneOf("where"));

export function readSet(ontology: Ontology, words: Word[]): SetReading | undefined {
  let best: SetReading | undefined;
  let left = MAX_GROUNDED;
  for (const phrases of phrasings(ontology, words)) {
    let tried = 0;
    for (const head of headsOf(phrases).slice(0, HEADS_TRIED)) {
      const parsed = parse(withWholeNames(ontology, head), head.phrase);
      if (parsed && isAboutStatement(head, parsed.head)) return best;
      if (!parsed || !isPicked(head, parsed.head)) continue;
      const grounding = ground(ontology, parsed.head);
      const reading = grounding && weigh(ontology, words, head, parsed, grounding);
      if (reading && tried) reading.evidence *= KEPT.otherHead;
      if (reading && reading.evidence > (best?.evidence ?? 0)) best = reading;
      if (best?.evidence === 1 || !--left) return best;
      if (reading) break;
      tried++;
    }
  }
  return best;
}

/** What can be told without the graph: "who" and "which file" ask for no set until something picks its members. */
function isPicked(head: Head, { type, isPlural, ties, modifiers }: NounGroup): boolean {
  const hasValue = modifiers.some(({ phrases }) => phrases[0]?.is !== "unknown");
  const isNarrowed = hasValue || ties.some(({ names, group }) => names.length || group?.modifiers.length);
  // "Where are the settings loaded" asks for a place, and "where are the mail settings read" for each reader.
  if (asksWhere(head) && !isNarrowed && !modifiers.some(({ offered }) => offered)) return false;
  if (type.family !== "any")
    return isPlural || hasValue || ties.some(({ names, group, count }) => names.length || group || count);
  const isPlaced = ({ names, preposition }: Tie): boolean =>
    /^(?:in|under|below|beneath)$/.test(preposition) && /route|file|folder/.test(names[0]?.kind ?? "");
  // In "where is two-factor checked", the words are a subject, though a file happens to be called so.
  const isPlainFile = (one: Phrase): boolean => one.is === "name" && one.plain && one.referent.kind === "file";
  if (asksWhere(head) && head.phrases.some(isPlainFile) && !ties.some(isPlaced)) return false;
  // All that does not call something is nearly the whole graph.
  const picks = ({ negated, names, group, relation }: Tie): boolean =>
    !negated &&
    (names.length > 0 || !!group) &&
    !!relation &&
    !(relation.vague && asksWhere(head) && names[0]?.kind === "symbol");
  return hasValue || ties.some((tie) => picks(tie) || isPlaced(tie));
}

/** In "findings on the export has no limit", the verb and the negation are the subject's, and filter nothing. */
function isAboutStatement({ phrase, phrases }: Head, { type, ties, modifiers }: NounGroup): boolean {
  const [preposition, ...rest] = phrases.slice(phrases.indexOf(phrase) + 1);
  if (!type.filter.labels || type.family === "test" || !isAbout(preposition)) return false;
  const subject = until(rest, saysOneOf("that which whose"));
  const isInSubject = ({ start }: { start: number }): boolean => subject.some((one) => one.start === start);
  const isMember = ({ names }: Tie): boolean =>
    names.some(({ nodes }) => nodes.some(({ labels }) => type.filter.labels?.includes(labels[0])));
  return (
    subject.some((one) => one.is === "not" || isBe(one) || (one.is === "type" && one.type === type)) ||
    [...ties, ...modifiers].filter(isInSubject).length > 1 ||
    ties.filter(isInSubject).some(isMember)
  );
}

function weigh(
  ontology: Ontology,
  words: Word[],
  head: Head,
  parsed: Parse,
  grounding: Grounding,
): SetReading | undefined {
  const { type, selection, passedOver } = grounding;
  const kept = wordsOfPhrases(head.phrases);
  const asides = words.filter(
    (word) => !kept.includes(word) && !word.isGeneric && !isFunctionWord(word.text) && !isFiller(word.key),
  );
  const misplaced = wordsOfPhrases(parsed.loose);
  const loose = [...misplaced, ...grounding.unexplained];
  // "In the front end" says where the whole graph lies, if the graph knows nothing of it.
  const isScope = (word: Word): boolean =>
    type.family !== "endpoint" &&
    /\b(?:in|does) (?:the|our|this)$/i.test(joinWords(words.slice(0, words.indexOf(word))));
  const isMild = (word: Word): boolean =>
    !word.isCode && !misplaced.includes(word) && (word.isEveryday || isScope(word));
  const left = {
    loose: loose.filter((word) => !isScope(word)),
    telling: loose.filter((word) => !isMild(word)),
    asides,
  };
  if (isBetterRanked(head, parsed.head, grounding, left)) return undefined;

  const unread = wordsOfPhrases(unreadFillers(head, parsed.head));
  const leftOut = words.filter((word) => [asides, loose, passedOver, unread].some((some) => some.includes(word)));
  const weightOf = (word: Word): number =>
    LEFT_OUT[word.isCode ? "name" : asides.includes(word) ? "aside" : isMild(word) ? "everyday" : "telling"];
  const meant = wordsOfPhrases(head.phrases.filter(({ is }) => is !== "filler")).filter(
    (word) => words.includes(word) && !leftOut.includes(word),
  );
  const explained = meant.length + parsed.head.ties.filter(({ names }) => names.length).length;
  const doubts = unique(grounding.doubts);
  const isEmpty = select(ontology, selection).isEmpty();
  const isWritten = parsed.head.ties.some(({ names }) => names[0]?.kind === "text");
  // A reading that is unsure of itself and finds nothing is not borne out.
  if (isEmpty && (doubts.length || type.weak || (left.telling.length && !isWritten))) return undefined;
  // How far an "or" reaches is as doubtful in any other reading.
  const guesses = doubts.filter((doubt) => doubt !== NEAREST_OR).length;
  const share = (explained / (explained + sum(leftOut.map(weightOf)))) * KEPT.doubt ** guesses;
  return {
    type,
    selection,
    description: grounding.describe(),
    doubts,
    ties: parsed.head.ties,
    order: grounding.order,
    evidence: share * (isEmpty ? KEPT.empty : 1),
    unaccounted: unique(leftOut.map(({ text }) => text)),
  };
}

/** A statement, or a question about one thing that only its words pick. */
function isBetterRanked(
  head: Head,
  { isPlural, ties, modifiers }: NounGroup,
  { type, conditions, doubts }: Grounding,
  { loose, telling, asides }: Record<"loose" | "telling" | "asides", Word[]>,
): boolean {
  const { phrase, phrases, isQuestioned } = head;
  const isAsked = isQuestioned || isRelationNoun(phrase) || phrases.some(isRequest);
  const isOfPlace = phrase.is !== "filler" && asksWhere(head);
  const isNamed = ties.some(({ names }) => names.length);
  const isRouted = ties.some(({ names }) => names[0]?.kind === "route");
  const isOne = !isPlural && !isRouted;
  if (!conditions.length) {
    const isTalkedOf = asides.some(({ isEveryday }) => !isEveryday) && !phrases.some(asksForAll);
    return isOne || isOfPlace || loose.length > 0 || isTalkedOf || (!!type.weak && !isAsked);
  }
  if ((telling.length && (!isAsked || isOne)) || (type.weak && !isQuestioned && doubts.includes(NEARBY))) return true;
  if (!isAsked && !isNamed && loose.length && asides.length) return true;
  if (doubts.includes(BY_WORDS)) {
    // Records and endpoints can be listed by a subject. Which code is about one is a matter of degree.
    const isListed = type.family === "endpoint" || isKeyed(type) || (!!type.filter.labels && type.family !== "test");
    if (isOne || (conditions.length === 1 && !(isAsked && isListed && modifiers.every(({ offered }) => offered))))
      return true;
  }
  const isGuess = doubts.length > 0 && !isNamed;
  return (
    (isGuess && (isOfPlace || (isOne && conditions.length === 1))) ||
    (!!type.weak && !isNamed && conditions.length === 1 && (isGuess || !isAsked))
  );
}
