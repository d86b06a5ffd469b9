// Reads a question that history answers: why something was done, when, by whom, or what changed lately.
// The code is asked about in the present tense. So history is asked for by a past tense, by a noun such as "commit",
// or by a word that sets today against another time.

import { type Period, periodIn } from "./period.js";
import { isFunctionWord } from "./plain-english.js";
import { isPastForm, opensRequest, partsOfQuestion, type Question, questionIn, wordClass } from "./tense.js";
import { joinWords, type Word } from "./words.js";

export interface HistoryReading {
  asks: "why" | "when" | "who" | "recent";
  /** False for a bare "why", which the code may answer as well as a commit. */
  sure: boolean;
  /** It asks where something began, and not how it last changed. */
  origin: boolean;
  /** The question without the words that ask. */
  subject: string;
  /** The same, without the words that only say that something changed. */
  topic: string;
  period?: Period;
}

const isAuthors = wordClass("we they you someone somebody anyone anybody people team devs developers maintainers");
const isCodeNoun = wordClass("code file function class method");
const isIndefinite = wordClass("a an");
/** Nouns that ask for history when they are what is asked for, by what they ask. */
const NOUNS = {
  why: wordClass(`reason reasons reasoning rationale motivation motive thinking justification story backstory background
    decision idea point`),
  when: wordClass("commit pr patch history origin origins"),
  who: wordClass("author authors blame"),
  recent: wordClass("commits changes edits evolution"),
};
/** These ask for history only beside a word such as "lately". */
const isActivity = wordClass("activity work");
const isPresent = wordClass("is are do does");
const opensComplement = wordClass("of for behind on to in that which where why since");
const isVersion = wordClass("version release year month date day point stage change request");
const isLately = wordClass("lately recent recently latest newest");
const isAge = wordClass("old new recent");
const isIntent = wordClass("deliberate deliberately intentional intentionally");
const isContrast = wordClass("rather instead originally anymore");
const isBeginning = wordClass(`add added introduce introduced create created wrote written implemented first originally
  began begin old far origin origins author authors`);
/** What is done to code. */
const isChange = wordClass(`added introduced wrote written implemented changed modified touched edited updated altered
  removed dropped replaced switched swapped moved renamed reverted rewritten rewrote refactored split merged extracted
  raised lowered increased decreased reduced bumped upgraded downgraded pinned capped disabled enabled deprecated fixed
  migrated inlined vendored chosen chose picked decided made built brought`);
/** These say only that something happened. */
const isEvent = wordClass(`change changes changed happened happening going became landed evolved work worked working
  done new last past few today yesterday log long time`);
/** These only ask, and are no part of the subject. */
const isAsking = wordClass(`come came remember recall idea anybody somebody something prompted motivated behind place
  roughly ever always still git since decide decided problem used explain whatever deal previously purpose longer ago`);
/** A report that something goes wrong has its cause in the code. */
const SYMPTOM = new RegExp(
  String.raw`\b(?:i(?! (?:d |would )?(?:like|want|wonder|know|remember))|my|fail\w*|crash\w*|errors?|broken|breaks?|` +
    String.raw`wrong\w*|throw\w*|hang\w*|stuck|slow\w*|freez\w*|happens?|missing|twice|leak\w*|[45]\d\d|` +
    String.raw`disappear\w*|unexpected\w*|sometimes|random\w*|` +
    String.raw`(?:not|never)(?: \w+){0,3} (?:work|load|show|start|sav|arriv|appear|updat|run)\w*)\b`,
  "i",
);

type Asks = HistoryReading["asks"];

/** What a part of the question asks of history, and the words that only serve to ask it. */
interface Cue {
  asks: Asks;
  words: Word[];
}

export function readHistoryQuestion(words: readonly Word[], now: Date = new Date()): HistoryReading | undefined {
  const parts = partsOfQuestion(words);
  const questions = parts.flatMap((part) => questionIn(part) ?? []);
  if (questions.some(asksForCode)) return undefined;
  const period = periodIn(joinWords(words), now);
  const cues = [
    ...parts.flatMap((part) => nounCue(part) ?? []),
    ...questions.flatMap((question) => questionCue(question, words, period !== undefined) ?? []),
  ];
  if (!cues.length && !questions.some(mayAskWhy)) return undefined;
  const asks = cues[0]?.asks ?? "why";
  const isDecision =
    words.some((word, i) => isChange(word) || (word.lower === "did" && isAuthors(words[i + 1]))) || parts.some(nounCue);
  const isReport = !isDecision && SYMPTOM.test(joinWords(words)) && !questions.some(asksWhoOrWhen);
  if (isReport) return undefined;

  const dated = asks === "recent" ? (period?.words.split(/\s+/) ?? []) : [];
  const asking = cues.flatMap((cue) => cue.words);
  const subject = words.filter(
    (word) =>
      !asking.includes(word) &&
      !dated.includes(word.text) &&
      (word.isCode || !isFunctionWord(word.text)) &&
      ![isAsking, isAuthors, isIntent, isContrast].some((is) => is(word)),
  );
  const isCount = ({ text }: Word): boolean => asks === "recent" && /^\d{1,3}$/.test(text);
  const topic = subject.filter((word) => ![isChange, isBeginning, isEvent, isLately, isCount].some((is) => is(word)));
  return {
    asks,
    sure: cues.length > 0,
    origin: words.some(isBeginning),
    subject: joinWords(subject),
    topic: joinWords(topic),
    ...(asks === "recent" && period && { period }),
  };
}

function asksForCode({ asker, rest, isPast }: Question): boolean {
  return asker === "where" ? !isPast : /^wh(?:ich|at)$/.test(asker ?? "") && isCodeNoun(rest[0]);
}

/** The code may answer these as well as a commit. */
const mayAskWhy = ({ asker, rest }: Question): boolean =>
  asker === "why" || /^(?:come|is (?:up |the deal )?with)\b/.test(joinWords(rest));
const asksWhoOrWhen = ({ asker }: Question): boolean => asker === "who" || asker === "when";

/** "The history of X", "what is the reason for X" and "last 5 commits", but not "the reason field" or "of a refund". */
function nounCue(part: Word[]): Cue | undefined {
  const isPassed = (word: Word): boolean =>
    opensRequest(word) || isLately(word) || /^(?:first|last|git|main|real|original|\d+)$/.test(word.lower);
  const nounAt = (word?: Word): Asks | undefined =>
    isActivity(word) && part.some(isLately) ? "recent" : (Object.keys(NOUNS) as Asks[]).find((key) => NOUNS[key](word));
  const first = part.findIndex((word, n) => !isPassed(word) || (nounAt(word) && part[n + 1]?.lower === "behind"));
  const dated = part.findIndex((word, n) => nounAt(word) === "recent" && isLately(part[n - 1]));
  const i = dated < 0 ? first : dated;
  if (i < 0) return undefined;
  const [lead, [noun, next, then]] = [part.slice(0, i), part.slice(i)];
  const asks = noun?.lower === "time" && isAuthors(next) ? "when" : nounAt(noun);
  if (!noun || !asks || lead.some(({ lower }) => /^(?:how|when|why)$/.test(lower))) return undefined;
  // "Changes to a cart are lost" is a statement.
  if (lead.every(({ lower }) => lower === "the") && part.some(isPresent)) return undefined;
  const isWhole = !next || opensComplement(next) || isAuthors(next) || isPastForm(next) || noun.lower === "commits";
  // In "what changes in dark mode", the word is a verb.
  const isVerb = lead.at(-1)?.lower === "what" && !noun.lower.startsWith("commit");
  const isAsked = lead.at(-1)?.lower === "which" && /^(?:commit|pr)/.test(noun.lower);
  return isAsked || (isWhole && !isVerb && !isIndefinite(then)) ? { asks, words: [noun] } : undefined;
}

function questionCue({ asker, rest, isPast }: Question, words: readonly Word[], isDated: boolean): Cue | undefined {
  const [first] = rest;
  const said = ` ${joinWords(words).toLowerCase()} `;
  const isOfOtherTime = / (?<!(?:is|are|be) )used to | any more | no longer | at (?:some|one) (?:point|time) /.test(
    said,
  );
  const age = rest.slice(0, 3).find(isAge);
  const asksAge = (isAge(first) && isPresent(rest[1]) && !isIndefinite(rest[2])) || / how far back /.test(said);
  if (asker === "how" && asksAge) return { asks: "when", words: rest.slice(0, 2) };
  if (asker === "why" || (asker === "how" && first?.lower === "come")) {
    const doer = rest.findIndex(isAuthors);
    const isChosen = doer >= 0 && doer < 3 && !/^(?:get|see|keep)$/.test(rest[doer + 1]?.lower ?? "");
    const isTold = !first && words.some((word) => isChange(word) || isPastForm(word));
    const isSure = isPast || isChosen || isTold || isOfOtherTime || words.some(isContrast);
    return isSure ? { asks: "why", words: [] } : undefined;
  }
  if (!asker && (rest.some(isIntent) || / (?:by design|on purpose) /.test(said))) return { asks: "why", words: [] };
  const isNew = first?.lower === "is" && age !== undefined && age.lower !== "old" && !isIndefinite(rest[1]);
  const isAlone = !rest[2] || opensComplement(rest[2]) || isLately(rest[2]) || isDated;
  if (isNew && asker === "what" && age === rest[1] && isAlone) return { asks: "recent", words: [age] };
  if (isNew && !asker && age === rest.at(-1)) return { asks: "when", words: [age] };
  if (asker === "when" && / since when /.test(said)) return { asks: "when", words: [] };
  if (!isPast) return undefined;

  if (asker === "who" || asker === "when") return { asks: asker, words: [] };
  if (first && (isVersion(first) || first.lower === "long")) return { asks: "when", words: [first] };
  const isOpenEnded = asker !== undefined && rest.some(({ lower }) => /^(?:changed|evolved|landed)$/.test(lower));
  if (isDated || isOpenEnded || rest.some(isLately)) return { asks: "recent", words: [] };
  if (asker) return { asks: "why", words: [] };
  // "Was the mail sent" is about one run. A question of yes or no is about the code's past only if it says so.
  const isOfCode = rest.some(
    (word) => isAuthors(word) || isChange(word) || /^(?:ever|always|once|use|previously|originally)$/.test(word.lower),
  );
  return isOfCode || isOfOtherTime ? { asks: "when", words: [] } : undefined;
}
