// Reads a question about what really runs, which the source cannot answer.
import { type Period, periodIn } from "./period.js";
import { endsInS, partsOfQuestion, type Question, questionIn, type WordClass, wordClass } from "./tense.js";
import { joinWords, type Word } from "./words.js";

export interface RunTimeReading {
  /** `other` is anything that is not counted: a latency, a setting's value, a number of replicas. */
  asks: "never" | "seen" | "errors" | "callers" | "other";
  /** It asks which endpoints, and not about one thing. */
  ofEndpoints: boolean;
  /** False when only its being about an endpoint would make it a question about run time: "how often is it called?" */
  sure: boolean;
  /** The words that this reading explains. */
  phrases: string[];
  period?: Period;
}

const isDeployment = wordClass("production prod staging wild practice site");
const isRecord = wordClass("logs traces");
const isPlacing = wordClass("in on from to");
const isAttribute = wordClass("the our access live");
/** After "production", these make it a variant of the code. */
const isVariant = wordClass("mode build builds bundle code config configuration settings");
const isTelling = wordClass("show shows say says");
const isReally = wordClass("actually really real");
const isUsed = wordClass(
  "called hit used requested invoked executed served seen observed reached run runs ran running",
);
const isUsage = wordClass(`live call calls calling hits request requests traffic busiest popular use uses usage receive
  receives receiving get gets getting serve serves serving see saw appear show`);
const isUse: WordClass = (word) => isUsed(word) || isUsage(word);
const isFrequency = wordClass("never not ever still last most least often many much times being recently unused");
const isBetween = wordClass("been being get gets users");
const isAmount: WordClass = (word) =>
  [isUse, isFrequency, isReally, isDeployment, wordClass("any no zero with without")].some((is) => is(word));
const isEndpoints = wordClass("endpoints routes apis handlers urls");
const isCodeNoun = wordClass("code file class");
/** Words that such a question may have, and that narrow nothing. */
const FRAMING = "api http rest endpoint route according return returns returning right now runtime";
/** What a question asks, by the first of these that it has a word of. */
const MEASURES: [RunTimeReading["asks"], WordClass][] = [
  [
    "other",
    wordClass("latency slow slowest fast fastest long memory cpu uptime value values version database setting"),
  ],
  ["errors", (word) => /^(?:error|fail|5(?:\d\d|xx)s?$)/.test(word?.lower ?? "") && !word?.isCode],
  ["callers", wordClass("who caller callers consumer consumers clients")],
  ["never", wordClass("never not no nobody zero without unused dead")],
  ["seen", (word) => isUse(word) || isFrequency(word)],
];

export function readRunTimeQuestion(all: readonly Word[]): RunTimeReading | undefined {
  const parts = partsOfQuestion(all);
  if (parts.some((part) => asksHowItWorks(questionIn(part)))) return undefined;
  // A report may say where something went wrong, and then ask about the code.
  const asking = parts.filter((part) => questionIn(part) || part.slice(0, 4).some(isEndpoints));
  const words = parts.filter((part) => asking.includes(part) || (asking.length && isPlacing(part[0]))).flat();
  const [measure = "other", isMeasure] = MEASURES.find(([, is]) => words.some(is)) ?? [];
  const ofEndpoints = words.some(
    (word, i) =>
      isEndpoints(word) || (/^wh/.test(words[i - 1]?.lower ?? "") && /^(?:endpoint|route)$/.test(word.lower)),
  );
  const isOfUse = words.some(isUse);
  const said = joinWords(words).toLowerCase();
  const places = words.filter((_, i) => isWhereItRuns(words, i, isOfUse || ofEndpoints));
  const modifiesUse = (is: WordClass): boolean =>
    words.some((word, i) => is(word) && isUsed(words.slice(i + 1).find((next) => !isBetween(next))));
  const isReal = modifiesUse(isReally);
  const sure =
    places.length > 0 ||
    (isReal && ofEndpoints) ||
    (words.some(isUsed) && /\b(?:right now|at run.?time)\b/.test(said)) ||
    words.some(({ lower }, i) => lower === "traffic" && isAmount(words[i - 1])) ||
    /\b(?:observed|p(?:50|9\d)|error rate|uptime)\b/.test(said);
  const isCounted = /\b(?:unused|busiest|how often|how many (?:times|calls|requests|hits))\b/.test(said);
  if (!(sure || isReal || isCounted || modifiesUse(isFrequency))) return undefined;

  const [callers] = /\b(?:what|which \w+) (?:actually |really )?(?:calls?|uses?|hits?)\b/.exec(said) ?? [];
  const asks = callers && /never|seen/.test(measure) ? "callers" : measure;
  const period = asks === "never" || asks === "seen" ? periodIn(said, new Date()) : undefined;
  const classes = [isUse, isFrequency, isReally, isEndpoints, isAttribute, isMeasure];
  const read = words.filter((word) => places.includes(word) || classes.some((is) => is?.(word)));
  const phrases = [joinWords(read), callers ?? "", FRAMING];
  // Only the last time of each is kept, which cannot say what happened before some day.
  const isOpen = period && !period.until;
  return { asks, ofEndpoints, sure, phrases: isOpen ? [...phrases, period.words] : phrases, ...(isOpen && { period }) };
}

/** "How is it built", "which class collects", and "what limits", but not "how often" or "what calls". */
function asksHowItWorks(question: Question | undefined): boolean {
  const { asker, rest: [first, second] = [] } = question ?? {};
  if (asker === "how") return /^(?:do|does|is|are|can|should|to)$/.test(first?.lower ?? "");
  const isVerb = asker === "what" && endsInS(first) && !isUse(first) && !isEndpoints(first) && second?.lower !== "are";
  return asker === "where" || asker === "why" || isVerb || (asker !== undefined && isCodeNoun(first));
}

/** "In production" always is. The logs are only where something is seen in them. */
function isWhereItRuns(words: Word[], i: number, isOfUse: boolean): boolean {
  const preposition = words.slice(0, i).findLast((word) => !isAttribute(word));
  if (isRecord(words[i])) return isTelling(words[i + 1]) || (isPlacing(preposition) && isOfUse);
  const isPlace = isPlacing(preposition) && preposition?.lower !== "to" && !isVariant(words[i + 1]);
  return isDeployment(words[i]) && isPlace && (words[i]?.lower !== "site" || words[i - 1]?.lower === "live");
}
