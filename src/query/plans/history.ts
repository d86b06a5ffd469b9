// Reads a question that history answers: why something was done, when, by whom, or what changed lately.
import { wordsOf } from "../../base/text/words.js";
import { isFunctionWord } from "./evidence.js";
import { type Period, periodIn } from "./period.js";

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

const oneOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;
const anyOf = (...patterns: string[]): RegExp => new RegExp(`\\b(?:${patterns.join("|")})\\b`, "i");

const AUTHORS = oneOf("we they you someone somebody anyone anybody people the_(?:team|devs?|developers?|maintainers?)");
const BEGAN = oneOf("add(?:ed)? introduced? created? wrote written implemented first originally began begin");
/** What is done to code, in the past. */
const CHANGED = oneOf(`added introduced wrote written implemented changed modified touched edited updated altered
  removed dropped replaced switched swapped moved renamed reverted rewritten rewrote refactored split merged extracted
  raised lowered increased decreased reduced bumped upgraded downgraded pinned capped disabled enabled deprecated fixed
  migrated inlined vendored chosen chose picked decided made taken_out put_in turned_(?:on|off) brought_in`);
const REASON = oneOf(
  "reasons? reasoning rationale motivation motive thinking justification (?:back)?story background idea point",
);
/** A dot inside a name ends no sentence. */
const CLAUSE = "(?:[^.?!]|\\.(?=\\w))*";
const WHY = "(?:why|how come)";
const LATELY = "(?:lately|recent(?:ly)?|latest|newest|last|past|since|today|yesterday|this (?:week|month|year))";
const CHANGES = "(?:commits?|changes|edits)";
const RELEASE = "(?:version|release|year|month|date|day)";
const ONE_CHANGE = "(?:commit|pr|pull request|merge request|patch|change)";
const PAST_FORM = oneOf(
  "\\w{2,}[^e\\W]ed were did was became came got went began broke took grew lost made wrote built",
);
/** A clause in the simple past: it reaches a past form with no "is" or "does" on the way. */
const IN_THE_PAST =
  "(?:(?! (?:is|are|am|gets?|be|being|does|do|will|should|can)\\b|[’']s )(?:[^.?!,]|\\.(?=\\w)))*?" +
  // After these, a past form is an adjective.
  `(?<!\\b(?:when|why|an?|the|of|for|our|my)) ${PAST_FORM}`;
const KNOW = oneOf("knows? remembers? recalls? idea wonder(?:ing)? tell_me find_out figure_out curious");
/** It says that things were once otherwise. */
const ONCE = "(?:used to|no longer|any ?more|(?:is|are) gone|at some point|back in the day)";

/** Phrases that only ask. They are no part of the subject. */
const ASKS_AGE = oneOf(`how_(?:old|new|recent)_(?:is|are)(?!_an?\\b) how_(?:long_ago|recently) dates?_(?:back|from)
  (?:at|from)_(?:what|which)_point_(?=did|was|were) (?:since|as_of)_(?:what|which)_${RELEASE}
  (?:what|which)_${RELEASE}_(?=did|was|were|first|${CHANGED}|brought|shipped) (?:first|last)_time_(?=${AUTHORS})`);
const ASKS_FATE = oneOf(`what(?:ever)?_(?:happened_(?:to|there|with)|became_of|replaced)
  what_was_(?:wrong|the_(?:problem|issue|matter))_with where_did_(?=.*_(?:come_from|go)\\W*$)`);
const ASKS_ACTIVITY = oneOf("going_on happening happened work(?:ed|ing)?_(?:on|in) activity up_to done_(?:to|on|in)");
const ASKS_REASON =
  `(?:what(?:.?s| is| was| were)|know|remember|recall|is there|was there|any) (?:the |an? )?(?:\\w+ )?${REASON}` +
  `(?= (?:for|behind|why|of|we|that|to|there|here|it|the)\\b|\\W*$)`;
/** Like a bare "why", these may be about the code as it is. */
const MAY_ASK = "what(?:.?s| is| was) (?:up |the deal )?with|how far back";
const ASKING_PHRASES = new RegExp(`\\b(?:${[ASKS_AGE, ASKS_FATE, ASKS_REASON, MAY_ASK, ONCE].join("|")})\\b`, "gi");

const CUES: [HistoryReading["asks"], RegExp][] = [
  [
    "why",
    anyOf(
      `${WHY} (?:(?:did|do|have|had|are|were|would)(?:n.?t)? )?${AUTHORS}(?! (?:get|see|keep \\w+ing))`,
      `${WHY}\\b${CLAUSE}\\b(?:was|were|has|have|got)\\b${CLAUSE}\\b${CHANGED}`,
      `${WHY}\\b${CLAUSE}\\b(?:rather than|instead of|in the first place|originally|at all|any ?more|no longer)`,
      ASKS_REASON,
      `what (?:\\w+ ){0,2}(?:prompted|motivated|drove|led (?:to|us)|made (?:us|them)|caused us)`,
      `(?:on purpose|deliberate(?:ly)?|intentional(?:ly)?|by design|what for)`,
      `(?:${CHANGED}|${ONCE})\\b.*\\b${WHY}(?=\\W*$)`,
      `${KNOW} why${IN_THE_PAST}`,
      ASKS_FATE,
    ),
  ],
  [
    "who",
    anyOf(`who (?:last |first |originally |has )?${CHANGED}`, `(?<=^|[.?!,] |${KNOW} )who (?!was|were)${PAST_FORM}`),
  ],
  [
    "when",
    anyOf(
      "when (?:exactly )?(?:did|was|were)",
      `when\\b${CLAUSE}\\b${AUTHORS} (?:first |last )?${CHANGED}(?=[^,]*$)`,
      `${KNOW} when${IN_THE_PAST}`,
      "since when|how long (?:has|have)",
      ASKS_AGE,
      "(?:which|what) (?:commit|pr|pull request)|the commit (?:that|which|where)",
      `(?:(?:which|what) ${ONE_CHANGE}|the ${ONE_CHANGE} (?:that|which|where))${IN_THE_PAST}`,
      "(?:git|commit|change) (?:history|log) (?:of|for)",
      "(?<=^|(?:what.?s|what is|show(?: me)?) the )history (?:of|behind)",
    ),
  ],
  [
    "recent",
    anyOf(
      `what(?:.?s| has| have| was| got| did ${AUTHORS})?(?: been)? (?:changed?|new|happened|landed)\\b.*\\b${LATELY}`,
      `${LATELY}(?: \\d+| few)? ${CHANGES}|(?:recent|latest) ${ASKS_ACTIVITY}`,
      `(?:${ASKS_ACTIVITY}|changes|(?:${AUTHORS}|been|was|were|got|anything) (?:${CHANGED}|new))\\b${CLAUSE}` +
        "\\b(?:lately|recently|of late)(?=\\W*$)",
      `(?:what|which) commits|how has\\b${CLAUSE}\\b(?:changed|evolved)|what(?:.?s| has)? changed (?:in|on|about|to)`,
    ),
  ],
  // A question of yes or no about what the authors did is answered by the commit in which they did it.
  [
    "when",
    anyOf(
      `(?<=^|[.?!,;:] )(?:did|have|has|had)(?:n.?t)? ${AUTHORS}(?! (?:got|get|have|know|see|seen)\\b)`,
      `(?<=^|[.?!,;:] )(?:was|were|has|have|did)\\b${CLAUSE}\\b(?:ever|always|once|use to|originally)`,
      "is (?:that|this|it) (?:new|recent)(?=\\W*$)",
      `${ONCE}\\b.*\\b(?:(?:was|did) (?:that|this|it)|what (?:changed|happened))`,
    ),
  ],
  // The code is asked about in the present tense, so any other question in the past tense is about its past.
  [
    "why",
    new RegExp(
      `(?:^|[.?!,;:] |\\b(?:and|so|but) )(?:${WHY}|what|which|how)(?: \\w+){0,2} (?:was|were|did|went)\\b`,
      "i",
    ),
  ],
];
/** It reports that something goes wrong. The cause of that is in the code. */
const SYMPTOM = anyOf(
  `i(?! ${KNOW})`,
  oneOf(`i.m my me fail\\w* crash\\w* errors? broken breaks? wrong\\w* throws? thrown throwing hangs? hanging stuck
    slow\\w* freez\\w* happen\\w* missing twice leak\\w* [45]\\d\\d disappear\\w* unexpected\\w* sometimes random\\w*`),
  "(?:not|n.t|never)(?: \\w+){0,3} (?:work|load|show|start|sav|arriv|appear|updat|run)\\w*",
);
const DECISION = anyOf(`did ${AUTHORS}`, CHANGED, REASON, "commit");
/** These ask for a place in the code, whatever else they say. */
const ASKS_FOR_CODE = /\b(?:where(?:.?s| is| are| do| does| in)|(?:which|what) (?:code|file|function|class|method))\b/i;
const ASKING = new RegExp(
  `^(?:reasons?|come|remember|recall|purpose|deliberate(?:ly)?|intentional(?:ly)?|prompted|motivated|behind|place|` +
    "originally|exactly|roughly|ever|always|once|still|rather|instead|commits?|history|git|anybody|somebody|" +
    "something|ago|since|decided?|problem)$",
  "i",
);
const CHANGING = new RegExp(
  `^(?:${CHANGED}|${BEGAN}|${LATELY}|changes?|new|happened|landed|evolved|few|log|long)$`,
  "i",
);

export function readHistoryQuestion(question: string, now: Date = new Date()): HistoryReading | undefined {
  const text = question
    .replace(/\b(why|when|how|where)[’']d\b/gi, "$1 did")
    .replace(/\s+/g, " ")
    .trim();
  if (ASKS_FOR_CODE.test(text)) return undefined;
  const cued = CUES.find(([, cue]) => cue.test(text))?.[0];
  if (!cued && !anyOf(WHY, MAY_ASK).test(text)) return undefined;
  const period = cued === "recent" ? periodIn(text, now) : undefined;
  const rest = (period ? text.replace(period.words, "") : text).replace(ASKING_PHRASES, " ");
  const told = cued === "recent" ? rest.replace(anyOf(ASKS_ACTIVITY), " ") : rest;
  const mayReport = (cued ?? "why") === "why" || anyOf(ONCE, "ever|always|lately|recently").test(text);
  const troubled = mayReport && SYMPTOM.test(told) && !DECISION.test(text);
  if (troubled && !(cued && anyOf(`do ${AUTHORS}`).test(text))) return undefined;
  const subject = without(told, ASKING);
  return {
    asks: cued ?? "why",
    sure: cued !== undefined && !troubled,
    origin: anyOf(BEGAN, "how old|far back|dates? (?:back|from)").test(text),
    subject,
    topic: without(cued === "recent" ? subject.replace(/\b\d{1,3}\b/, "") : subject, CHANGING),
    ...(period && { period }),
  };
}

const REMOVAL =
  oneOf(`remov\\w+ drop(?:s|ped|ping)? delet\\w+ stop(?:s|ped)? disabl\\w+ deprecat\\w+ revert\\w* retir\\w+
  ditch\\w* turn\\w*_off t(?:ake|aken|ook)_out rid_of no_longer`);
const ASKS_OF_REMOVAL = anyOf(
  `(?:did(?: \\w+){1,3}|${AUTHORS}) ${REMOVAL}`,
  `(?:was|were)\\b${CLAUSE} ${REMOVAL}\\W*$`,
);
const TELLS_OF_REMOVAL = anyOf(
  REMOVAL,
  oneOf("rm replac\\w+ switch\\w* instead without not? \\w+n.t only hid\\w+ skip\\w*"),
);
const RAISES = anyOf("rais\\w+|increas\\w+");
const LOWERS = anyOf("lower\\w*|decreas\\w+|reduc\\w+");

/** The commit that added a thing has all the words of a question about its removal, which may never have happened. */
export function tellsOtherwise(question: string, message: string): boolean {
  const direction = (text: string): number => Number(RAISES.test(text)) - Number(LOWERS.test(text));
  if (direction(question) * direction(message) < 0) return true;
  return ASKS_OF_REMOVAL.test(question) && !TELLS_OF_REMOVAL.test(message);
}

function without(text: string, words: RegExp): string {
  return wordsOf(text)
    .filter((word) => !words.test(word) && !isFunctionWord(word))
    .join(" ");
}
