// The things that a text names exactly. Two texts can agree in every other word and still differ in these.

import { remembering } from "../../../base/collections.js";
import { termsOfWord } from "../../../base/text/terms.js";
import { isIdentifier, wordsOf } from "../../../base/text/words.js";
import { wordKey } from "../../../index/graph/names.js";

export interface Name {
  /** A `place` is a class or a file; a `member` is a function, a field or a constant. */
  kind: "place" | "member" | "setting" | "route" | "version" | "ticket";
  /** Equal for all spellings of it. */
  key: string;
  written: string;
  /** The index's term for the whole of it. */
  term: string;
}

const LINK = /\bhttps?:\/\/[^\s|\])>]{1,2000}/g;
const TICKET = /^[A-Z]{2,20}(?:-[A-Z]{1,20}){0,3}(?:-\d{1,9}){1,2}$/;
const VERSION = /(?<![\d.])\d{1,4}(?:\.\d{1,8}){1,3}(?!\.?\d)/;
const SOURCE_FILE = /(?:^|\/)([^/]+)\.(?:java|kt|scala|[cm]?[jt]sx?|py|go|rs|rb|php|cs|swift|c|cc|cpp|h|sh|sql)$/;
const CAPITALISED_CODE = /(?<=`)\p{Lu}\p{Ll}{2,40}(?=`)/gu;
/** An exception's class says what went wrong and not where, so it is no `place`. */
const FAILURE = /(?:Exception|Error)$/;

/** `words` are the text's, for a caller that has them already. */
export function namesIn(text: string, words: readonly string[] = wordsOf(text)): Name[] {
  // Of a link, only a ticket in it names anything.
  const unlinked = text.replace(LINK, (link) => link.split("/").findLast((part) => TICKET.test(part)) ?? "");
  // Only its markup tells a class of one word from prose.
  const marked = new Set(unlinked.includes("`") ? unlinked.match(CAPITALISED_CODE) : []);
  const names: Name[] = [];
  for (const word of unlinked === text ? words : wordsOf(unlinked)) {
    if (marked.size > 0 && marked.has(word)) names.push(nameOf("place", word));
    else if (!/^[A-Z]?[a-z]+$/.test(word)) names.push(...namesOfKnownWord(word));
  }
  return names;
}

const namesOfKnownWord = remembering(namesOfWord);

function namesOfWord(word: string): Name[] {
  if (TICKET.test(word)) return [nameOf("ticket", word)];
  const version = VERSION.exec(word)?.[0];
  if (version) return [nameOf("version", version)];
  const file = SOURCE_FILE.exec(word)?.[1];
  if (file) return [nameOf("place", file)];
  if (!isIdentifier(word)) return [];
  if (word.startsWith("/")) return [nameOf("route", word)];
  if (/^[a-z][a-z\d_-]*(?:\.[a-z\d_-]+)+$/.test(word)) return [nameOf("setting", word)];
  return word
    .split(/[./:-]/)
    .filter((part) => isIdentifier(part) || (/^\p{Lu}\p{Ll}/u.test(part) && word.includes(`${part}.`)))
    .map((part) => nameOf(/^\p{Lu}.*\p{Ll}/u.test(part) && !FAILURE.test(part) ? "place" : "member", part));
}

function nameOf(kind: Name["kind"], written: string): Name {
  const key = kind === "version" ? written : wordKey(written);
  return { kind, key, written, term: termsOfWord(written).at(-1) ?? key };
}
