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
  "reasons? reasoning rationale motivation motive thinking justification story background idea point",
);
const CLAUSE = "[^.?!]*";
const WHY = "(?:why|how come)";
const LATELY = "(?:lately|recent(?:ly)?|latest|newest|last|past|since|today|yesterday|this (?:week|month|year))";
const CHANGES = "(?:commits?|changes)";

const CUES: [HistoryReading["asks"], RegExp][] = [
  [
    "why",
    anyOf(
      `${WHY} (?:(?:did|do|have|had|are|were|would)(?:n.?t)? )?${AUTHORS}(?! (?:get|see|keep \\w+ing))`,
      `${WHY}\\b${CLAUSE}\\b(?:was|were|has|have|got)\\b${CLAUSE}\\b${CHANGED}`,
      `${WHY}\\b${CLAUSE}\\b(?:rather than|instead of|in the first place|originally|at all|any ?more|no longer)`,
      `(?:what(?:.?s| is| was| were)|know|remember|recall|is there|was there|any) (?:the |an? )?(?:\\w+ )?${REASON}` +
        `(?= (?:for|behind|why|of|we|that|to|there|here|it|the)\\b|\\W*$)`,
      `what (?:\\w+ ){0,2}(?:prompted|motivated|drove|led (?:to|us)|made (?:us|them)|caused us)`,
      `(?:on purpose|deliberate(?:ly)?|intentional(?:ly)?|by design|what for)`,
      `(?:${CHANGED}|used to|at some point)\\b.*\\b${WHY}(?=\\W*$)`,
    ),
  ],
  ["who", anyOf(`who (?:last |first |originally |has )?${CHANGED}`)],
  [
    "when",
    anyOf(
      "when (?:exactly )?(?:did|was|were)",
      `when\\b${CLAUSE}\\b${AUTHORS} (?:first |last )?${CHANGED}(?=[^,]*$)`,
      "since when|how long (?:has|have|ago)",
      `(?:which|what) (?:commit|pr|pull request)|(?:which|what) change ${CHANGED}|the commit (?:that|which|where)`,
      "(?:git|commit|change) (?:history|log) (?:of|for)|(?<=^|(?:what.?s|what is|show(?: " +
        "me)?) the )history (?:of|behind)",
    ),
  ],
  [
    "recent",
    anyOf(
      `what(?:.?s| has| have| was| got| did ${AUTHORS})?(?: been)? (?:changed?|new|happened|landed)\\b.*\\b${LATELY}`,
      `${LATELY}(?: \\d+| few)? ${CHANGES}`,
      `(?:what|which) commits|how has\\b${CLAUSE}\\b(?:changed|evolved)|what(?:.?s| has)? changed (?:in|on|about|to)`,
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
  oneOf(`i i.m my me fail\\w* crash\\w* errors? broken breaks? wrong\\w* throws? thrown throwing hangs? hanging stuck
    slow\\w* freez\\w* happen\\w* missing twice leak\\w* [45]\\d\\d disappear\\w* unexpected\\w* sometimes random\\w*`),
  "(?:not|n.t|never)(?: \\w+){0,3} (?:work|load|show|start|sav|arriv|appear|updat|run)\\w*",
);
const DECISION = anyOf(`did ${AUTHORS}`, CHANGED, REASON, "commit");
/** These ask for a place in the code, whatever else they say. */
const ASKS_FOR_CODE = /\b(?:where(?:.?s| is| are| do| does| in)|(?:which|what) (?:code|file|function|class|method))\b/i;
const ASKING = new RegExp(
  `^(?:${REASON}|come|remember|recall|purpose|deliberate(?:ly)?|intentional(?:ly)?|prompted|motivated|behind|place|` +
    "originally|exactly|ever|still|rather|instead|commits?|history|git|anybody|somebody|ago|since|decided?|problem)$",
  "i",
);
const CHANGING = new RegExp(
  `^(?:${CHANGED}|${BEGAN}|${LATELY}|changes?|new|happened|landed|evolved|few|log|long)$`,
  "i",
);

export function readHistoryQuestion(question: string, now: Date = new Date()): HistoryReading | undefined {
  const text = question.replace(/\s+/g, " ").trim();
  if (ASKS_FOR_CODE.test(text)) return undefined;
  const cued = CUES.find(([, cue]) => cue.test(text))?.[0];
  if (!cued && !anyOf(WHY).test(text)) return undefined;
  const troubled = (cued ?? "why") === "why" && SYMPTOM.test(text) && !DECISION.test(text);
  if (troubled && !(cued && anyOf(`do ${AUTHORS}`).test(text))) return undefined;
  const period = cued === "recent" ? periodIn(text, now) : undefined;
  const subject = without(period ? text.replace(period.words, "") : text, ASKING);
  return {
    asks: cued ?? "why",
    sure: cued !== undefined && !troubled,
    origin: anyOf(BEGAN).test(text),
    subject,
    topic: without(cued === "recent" ? subject.replace(/\b\d{1,3}\b/, "") : subject, CHANGING),
    ...(period && { period }),
  };
}

function without(text: string, words: RegExp): string {
  return wordsOf(text)
    .filter((word) => !words.test(word) && !isFunctionWord(word))
    .join(" ");
}
