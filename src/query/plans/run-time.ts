// Reads a question about what really runs, which the source cannot answer.
import { type Period, periodIn } from "./period.js";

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

const anyOf = (...patterns: string[]): RegExp => new RegExp(`\\b(?:${patterns.join("|")})\\b`, "gi");

const USED = "(?:called|hit|used|requested|invoked|executed|served|seen|observed|reached|run|runs|ran|running|live)";
const DEPLOYED = anyOf(
  "(?:in|on|from) (?:the )?(?:production|prod|staging|live (?:site|system)|wild|practice)",
  "(?:in|from|according to) (?:the |our )?(?:access )?(?:logs|traces)",
  "(?:any|no|most|least|much|real|live|production|gets?|receives?|receiving|getting) traffic",
  "(?:was|were|been|is|are) observed|observed (?:endpoints|routes|calls|requests)",
  "p(?:50|9\\d) (?:latency|response time)|(?:error rate|uptime) (?:of|for)",
);
/** With a word of use, these say the same. Alone they do not: a plug-in may be loaded at run time. */
const REALLY = anyOf(`(?:actually|really) (?:being |gets? )?${USED}`, `${USED} (?:at run.?time|right now)`);
const USAGE = anyOf(
  USED,
  "(?:calls?|calling|hits|requests?|traffic|busiest|popular|uses?|usage)",
  "(?:receives?|receiving|gets?|getting|serves?|serving)",
  "how (?:often|many times|many|much)|actually|really|ever|still|being|most|last|recently|times",
);
const COUNTED = anyOf(
  `(?:never|not|ever|still|last|most|least) (?:been |being |gets? )?${USED}`,
  "how (?:often|many (?:times|calls|requests|hits))",
  "unused|busiest",
);
const NEVER = anyOf("never|not|no|nobody|no one|zero|without|unused|dead|\\w+n.t");
const ERRORS = anyOf("errors?|erroring|fail\\w*|5\\d\\ds?|5xx|return(?:s|ed|ing)?(?= (?:errors?|5))");
const CALLERS = anyOf("(?:who|what|which \\w+) (?:actually |really )?(?:calls?|uses?|hits?)|callers?|consumers?");
const ENDPOINTS = anyOf(
  "(?:api |http |rest )?(?:endpoints|routes|apis|handlers|urls)",
  "(?<=which |what )(?:endpoint|route)",
);
const NOT_COUNTED = anyOf(
  "latency|slow\\w*|fast\\w*|how long|response " +
    "times?|p\\d\\d|memory|cpu|uptime|values?|version|(?:which|what) (?:database|setting|config\\w*)",
);
/** It asks how the code works. */
const OF_THE_CODE = /\b(?:where|why|how (?:do|does|is|are|can|should|to))\b/i;
const ASKS = new RegExp(
  String.raw`\?\s*$|^\W*(?:which|what|who|when|how|is|are|was|were|do|does|did|has|have|list|show|any|unused|` +
    String.raw`busiest|endpoints|routes)\b`,
  "i",
);

export function readRunTimeQuestion(text: string): RunTimeReading | undefined {
  // A report may say where something went wrong, and then ask about the code.
  const question = text
    .split(/(?<=[.!?])\s+/)
    .filter((sentence) => ASKS.test(sentence))
    .join(" ");
  const found = (pattern: RegExp): string[] => question.match(pattern) ?? [];
  const has = (pattern: RegExp): boolean => found(pattern).length > 0;
  const ofEndpoints = has(ENDPOINTS);
  const sure = has(DEPLOYED) || (has(REALLY) && (ofEndpoints || /run.?time|right now/i.test(question)));
  if (!(sure || has(REALLY) || has(COUNTED)) || OF_THE_CODE.test(text)) return undefined;
  const kinds = [
    ["other", NOT_COUNTED],
    ["errors", ERRORS],
    ["callers", CALLERS],
    ["never", NEVER],
    ["seen", USAGE],
  ] as const;
  const [asks, words] = kinds.find(([, pattern]) => has(pattern)) ?? ["other", NOT_COUNTED];
  const period = asks === "never" || asks === "seen" ? periodIn(question, new Date()) : undefined;
  const phrases = [DEPLOYED, REALLY, USAGE, ENDPOINTS, words].flatMap(found);
  // Only the last time of each is kept, which cannot say what happened before some day.
  const isOpen = period && !period.until;
  return { asks, ofEndpoints, sure, phrases: isOpen ? [...phrases, period.words] : phrases, ...(isOpen && { period }) };
}
