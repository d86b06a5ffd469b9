// A draft or a node, reduced to what two of them are compared by.
import { append } from "../../base/collections.js";
import type { TextIndex } from "../../search/text-index.js";
import { termsOf } from "../../text/terms.js";
import { type Name, namesIn } from "./names.js";

/** A longer first line is a paragraph, not a title. */
const MAX_TITLE_LENGTH = 300;

/** Terms and their weights, of length 1. */
export type Vector = Map<string, number>;

export interface Profile {
  title: Vector;
  /** The title too. */
  text: Vector;
  /** By key, in order of first use. */
  names: Map<string, Name>;
  /** What it is about: for each kind of name, those in the title, or failing that the first in the text. */
  subjects: Map<Name["kind"], Name[]>;
}

export function profileOf(index: TextIndex, title: string, body: string): Profile {
  const titleTerms = termsOf(title);
  const inTitle = namesIn(title);
  const names = new Map([...inTitle, ...namesIn(body)].map((name) => [name.key, name]));
  const subjects: Profile["subjects"] = new Map();
  for (const name of inTitle) append(subjects, name.kind, name);
  for (const name of names.values()) if (!subjects.has(name.kind)) subjects.set(name.kind, [name]);
  return {
    title: vectorOf(index, titleTerms),
    text: vectorOf(index, titleTerms.concat(termsOf(body))),
    names,
    subjects,
  };
}

export function draftProfile(index: TextIndex, draft: string): Profile {
  const text = draft.trim();
  const head = text.slice(0, MAX_TITLE_LENGTH + 1);
  const end = /\n/.exec(head)?.index ?? /[.!?] /.exec(head)?.index ?? MAX_TITLE_LENGTH;
  return profileOf(index, text.slice(0, end), text.slice(end));
}

/** From 0 for a term that every passage has to 1 for one that none has, whatever the size of the corpus. */
export function rarityOf(index: TextIndex, term: string): number {
  return 1 - Math.log1p(index.source.frequency(term)) / Math.log(index.passageCount + 2);
}

function vectorOf(index: TextIndex, terms: string[]): Vector {
  const vector: Vector = new Map();
  for (const term of terms) vector.set(term, (vector.get(term) ?? 0) + 1);
  let squares = 0;
  for (const [term, count] of vector) {
    const weight = (1 + Math.log(count)) * rarityOf(index, term);
    vector.set(term, weight);
    squares += weight ** 2;
  }
  for (const [term, weight] of vector) vector.set(term, weight / Math.sqrt(squares));
  return vector;
}

export function cosine(a: Vector, b: Vector): number {
  if (a.size > b.size) return cosine(b, a);
  let total = 0;
  for (const [term, weight] of a) total += weight * (b.get(term) ?? 0);
  return total;
}

/** The share of `part`'s weight that `whole` has at all. */
export function containment(part: Vector, whole: Vector): number {
  let total = 0;
  for (const [term, weight] of part) if (whole.has(term)) total += weight ** 2;
  return total;
}
