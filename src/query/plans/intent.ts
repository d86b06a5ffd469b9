// What kind of answer a question wants, and which of its words only say so.
import { stemOf } from "../../base/text/terms.js";
import { fold, wordsOf } from "../../base/text/words.js";

/** `report` is a description of a defect: its answer is the finding that already records it. */
export type Intent = "impact" | "ownership" | "report" | "locate" | "discuss" | "general";

const CHANGE =
  "(?:chang|renam|remov|delet|drop|refactor|rewrit|replac|modif|edit|touch|mov|add|bump|upgrad|split|swap|rework|rip|merg|suppos|switch|flip|disabl|deprecat|retir|migrat)\\w*";
const CONSEQUENCE =
  "(?:affect\\w*|impact\\w*|breaks?|broken|ripple|knock.on|side.effects?|fallout|consequences?|downstream|what else|could touch|(?:that|this|it) (?:hit|touch)|at risk|watch out|retest)";

/** The first that matches wins. */
const CUES: [Intent, RegExp][] = [
  [
    "report",
    /\b(?:already (?:been )?(?:filed|reported|known|tracked|logged|recorded|covered|captured)|(?:filed|reported|tracked|known) (?:already|before|anywhere|yet)|(?:about|going) to file|duplicate of|a duplicate|dupe|known (?:issue|bug|problem)|(?:is there|do we have) (?:already )?an? (?:existing )?(?:finding|ticket|issue|bug))|^\W*(?:bug|draft|finding|report|issue|title)\s*[:-]/,
  ],
  [
    "impact",
    new RegExp(
      `\\b(?:blast radius|(?:pr|patch|diff|commit) (?:that |which )?${CHANGE}|(?:is|are|be|gets?) (?:affected|impacted)|impact (?:of|analysis)|(?:what|who|anything|stuff|things?)(?: \\w+)? (?:depends?|rel(?:y|ies)) on|(?:safe to|thinking (?:of|about)|considering) ${CHANGE}|(?:if|before|when|suppose|say) (?:i|we|someone) (?:\\w+ )?${CHANGE}|(?:i|we)\\W{0,3}(?:m|re|am|are)? ?(?:about|going|planning|plan|want) to ${CHANGE})\\b`,
    ),
  ],
  [
    "impact",
    new RegExp(`^(?=.*\\b(?:what|which|who|anything|things?)\\b)(?=.*\\b${CHANGE})(?=.*\\b${CONSEQUENCE}\\b)`),
  ],
  [
    "ownership",
    /\b(?:who (?:owns|maintains|is responsible for)|(?:the )?(?:code ?)?owners? of (?:get|post|put|patch|delete|\/)|(?:which|what) team)/,
  ],
  [
    "discuss",
    /\b(?:discuss(?:es|ed|ing)?|know about|known about|written (?:on|about)|(?:anything|everything|notes?|reading|background|context|info\w*|docs?|overview|material) (?:on|about|re|regarding|around|related)|tell me about|explain|walk me through|catch me up|up to speed|brief me|story (?:on|with)|any findings)\b/,
  ],
  [
    "locate",
    /\b(?:where(?:s|abouts)?|locate|find (?:me|the)|looking for|point me|code (?:for|that|which|behind)|(?:which|what) (?:\w+ )?(?:class|file|module|code|function|method|service|component|controller|endpoint|handler|job|part|bit)|whose handler|(?:what|who) (?:handles|serves|implements|does)|is there an? (?:endpoint|api|route|handler)|implementation of|entry ?point)\b/,
  ],
];
const QUESTION_WORD =
  /^\W*(?:how|what|whats|why|when (?:is|are|was|were|do|does|did|will|can|should)|which|who|whom|whose|is|are|was|were|do|does|did|can|could|should|would|has|have|list|show|explain|describe|give|i need|i want)\b|\b(?:what|which|who|whom)\W*$/;
/** With fewer words than this, text that asks nothing is a search phrase and not a statement. */
const MIN_REPORT_WORDS = 10;
const MAX_QUESTION_WORDS = 120;

const stems = (words: string): Set<string> => new Set(words.split(/\s+/).map(stemOf));
const ALWAYS_FRAMING =
  stems(`please thanks hi hey anybody anyone anything someone somebody something somewhere whatever thing stuff
  remember forgot wonder curious know tell explain exactly actually basically really maybe`);
const FRAMING: Record<Intent, Set<string>> = {
  impact:
    stems(`affect impact break broken blast radius change rename refactor rewrite modify touch safe depend rely look else
    ripple fallout consequence review pr plan going want need check happen`),
  ownership: stems("own owner maintain responsible team"),
  report: stems("already dupe filed reported known tracked draft bug finding ticket note"),
  locate: stems("live locate find look point try code implement implementation happen handle part bit need entry"),
  discuss: stems(
    "node discuss written note read background context info information overview material catch speed brief story related regarding around finding way",
  ),
  general: stems("show"),
};

/** A title over more text, or more than anyone would type as a question. */
export function isPasted(text: string): boolean {
  return wordsOf(text).length > MAX_QUESTION_WORDS || (/\n\s*\S/.test(text) && !text.trimEnd().endsWith("?"));
}

export function intentOf(text: string): Intent {
  if (isPasted(text) && !questionIn(text)) return "report";
  const said = text.toLowerCase().replace(/\s+/g, " ");
  const cued = CUES.find(([, cue]) => cue.test(said))?.[0];
  const states = !text.includes("?") && !QUESTION_WORD.test(said) && wordsOf(text).length >= MIN_REPORT_WORDS;
  // Deep in a statement, "where" and "everything on" are part of what is stated.
  const opening = said.replace(/(?<=.{40})\b(?:where|everything|anything)\b/g, "");
  if (states && !CUES.some(([, cue]) => cue.test(opening))) return "report";
  return cued ?? (isPasted(text) ? "report" : "general");
}

/** The one question in a paragraph, where there is other text around it. */
export function questionIn(text: string): string | undefined {
  if (wordsOf(text).length > 2 * MAX_QUESTION_WORDS || /^[^\n]{1,300}\r?\n\r?\n/.test(text)) return undefined;
  const sentences = text.split(/(?<=[a-z]{3}[.!]|\?)\s+|\n+/).filter((sentence) => sentence.trim());
  const questions = sentences.filter((sentence) => sentence.trimEnd().endsWith("?"));
  return sentences.length > 1 && questions.length === 1 ? questions[0] : undefined;
}

export function isFraming(word: string, intent: Intent): boolean {
  const term = stemOf(fold(word));
  return ALWAYS_FRAMING.has(term) || FRAMING[intent].has(term);
}

/** A survey wants everything on a subject, and not the one best node. */
export function isSurvey(intent: Intent): boolean {
  return intent === "discuss" || intent === "impact";
}
