// A draft or a node, reduced to what two of them are compared by.
import { append, at, Numbering, perObject, remembering } from "../../../base/collections.js";
import { termsOf, termsOfWord } from "../../../base/text/terms.js";
import { wordsOf } from "../../../base/text/words.js";
import { type Name, namesIn } from "./names.js";
import type { Rarity } from "./rarity.js";

/** A longer first line is a paragraph, not a title. */
const MAX_TITLE_LENGTH = 300;
/** Below 1, so that one rare word does not outweigh all the others. */
const RARITY_POWER = 0.7;
/** A report states its problem before it pastes its logs. After this many terms, a squared weight is halved. */
const LEAD_TERMS = 80;
/** Added to a vector's squared length, so that a title of one common word cannot be matched in full. */
const SMOOTHING = 0.2;

/** Markup and an id before a title, as in `## TASK-12 — `. */
const TITLE_PREFIX = /^(?:#{1,6} |[-*] )?(?:\*{0,2}[A-Z]{1,20}(?:-[A-Z]{1,20}){0,3}-\d{1,9}\*{0,2}(?::| [—–-]) )?/;
/** What every report of a kind has: a field's name, or the whole of a field such as its severity. */
const FORM_FIELD =
  /^[ \t]{0,16}(?:[-*] )?\*\*(?:(?:severity|category|status|priority|date)\b.*|[^*\n]{1,60}(?::\*\*|\*\*:))/gim;

/** Terms and their weights, of a length just under 1. */
export type Vector = Map<string, number>;

export interface Profile {
  heading: string;
  title: Vector;
  /** Includes the title. */
  text: Vector;
  /** By key, in order of first use. */
  names: Map<string, Name>;
  titleNames: Name[];
  /** What it is about: for each kind of name, those in the title, or failing that the first in the text. */
  subjects: Map<Name["kind"], Name[]>;
}

export function profileOf(rarity: Rarity, heading: string, rest: string): Profile {
  const body = rest.replace(FORM_FIELD, "");
  const words = wordsOf(body);
  const titleTerms = termsOf(heading);
  const titleNames = namesIn(heading);
  const names = new Map([...titleNames, ...namesIn(body, words)].map((name) => [name.key, name]));
  const subjects: Profile["subjects"] = new Map();
  for (const name of titleNames) append(subjects, name.kind, name);
  for (const name of names.values()) if (!subjects.has(name.kind)) subjects.set(name.kind, [name]);
  const text = vectorOf(rarity, [titleTerms, titleTerms, ...words.map(termsOfWord)]);
  return { heading, title: vectorOf(rarity, [titleTerms]), text, names, titleNames, subjects };
}

export function draftProfile(rarity: Rarity, draft: string): Profile {
  const text = draft.trim().replace(TITLE_PREFIX, "");
  const head = text.slice(0, MAX_TITLE_LENGTH + 1);
  const end = /\n/.exec(head)?.index ?? /[.!?] /.exec(head)?.index ?? MAX_TITLE_LENGTH;
  return profileOf(rarity, text.slice(0, end), text.slice(end));
}

const weightsBy = perObject((rarity: Rarity) => remembering((term) => rarity(term) ** RARITY_POWER));

function vectorOf(rarity: Rarity, runs: (readonly string[])[]): Vector {
  const places = new Numbering();
  const counts: number[] = [];
  for (const terms of runs) {
    for (const term of terms) {
      const place = places.of(term);
      counts[place] = (counts[place] ?? 0) + 1;
    }
  }
  const [terms, weightOf] = [[...places.keys()], weightsBy(rarity)];
  const weights = terms.map(
    (term, place) => ((1 + Math.log(at(counts, place))) * weightOf(term)) / Math.sqrt(1 + place / LEAD_TERMS),
  );
  const length = Math.sqrt(weights.reduce((squares, weight) => squares + weight ** 2, SMOOTHING));
  return new Map(terms.map((term, place) => [term, at(weights, place) / length]));
}
