// Terms are what the index holds: the stems of a word's parts, and of the parts joined.
import { stem } from "porter2";
import { remembering } from "../collections.js";
import { STOP_WORDS } from "./stop-words.js";
import { fold, isAscii, wordsOf } from "./words.js";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}ー`;
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const SCRIPT_RUNS = new RegExp(`[${UNSPACED}]+|[^${UNSPACED}]+`, "gu");
/** Any Chinese character, and the syllable that starts a Korean word, since particles are written after it. */
const MAYBE_A_WORD = /\p{sc=Han}|^\p{sc=Hangul}/gu;
/** One character, and then a Japanese or Korean particle. */
const PLAINLY_A_WORD = /(?<!\p{sc=Han})\p{sc=Han}(?=[はがをにのでともへ])|^\p{sc=Hangul}(?=[은는이가을를에의]$)/gu;
const CASE_BOUNDARY = /_+|(?<=[\p{Ll}\p{N}])(?=\p{Lu}\p{L})|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
/** Longer than any name that someone would type whole. */
const MAX_COMPOUND_LENGTH = 80;

/** Endings of inflected Cyrillic and Greek words: cutting them lets a word's forms meet, where no stemmer applies. */
const INFLECTION = /(?<=.{4})(?:[аеиоуыэюяйьіїє]{1,2}[мхв]?и?|[αεηιουω]{1,2}[ςσν]?)$/u;

export function isUnspaced(text: string): boolean {
  return HAS_UNSPACED.test(text);
}

/** The same few thousand parts make up most identifiers. */
const englishStemOf = remembering(stem);

export function stemOf(folded: string): string {
  return isAscii(folded) ? englishStemOf(folded) : folded.replace(INFLECTION, "");
}

/** A word's folded parts: `getHTTPStatus.v2` gives get, http, status and v2. */
export function partsOf(word: string): string[] {
  return atomsOf(word).flatMap(splitCase);
}

/**
 * `maxFileSize`, `MAX_FILE_SIZE` and `max-file-size` all give max, file, size and maxfiles,
 * so they find each other first and "file size" next.
 */
export const termsOfWord: (word: string) => readonly string[] = remembering((word) => termsWith(pairsOf, word));

/** The terms that a word is indexed under: `termsOfWord`, and each of its characters that may be a word by itself. */
export function termsOfNewWord(word: string): string[] {
  return termsWith(pairsAndCharactersOf, word);
}

function termsWith(splitUnspaced: (run: string) => string[], word: string): string[] {
  if (/^[A-Z]?[a-z]+$/.test(word)) {
    const lower = word.toLowerCase();
    return STOP_WORDS.has(lower) ? [] : [stem(lower)];
  }
  if (HAS_UNSPACED.test(word)) {
    return (word.match(SCRIPT_RUNS) ?? []).flatMap((run) =>
      HAS_UNSPACED.test(run) ? splitUnspaced(run) : termsOfWord(run),
    );
  }
  const atoms = atomsOf(word).map(splitCase);
  const [parts, compounds]: [string[], string[]] = [[], []];
  for (const atom of atoms) {
    for (const part of atom) if (!STOP_WORDS.has(part)) parts.push(part);
    if (atom.length > 1) compounds.push(atom.join(""));
  }
  if (atoms.length > 1 && !word.includes("/", 1)) compounds.push(compoundOf(word));
  return [...parts, ...compounds.filter((compound) => compound.length <= MAX_COMPOUND_LENGTH)].map(stemOf);
}

export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const word of wordsOf(text)) for (const term of termsOfWord(word)) terms.push(term);
  return terms;
}

/** The word without its separators, except those inside a version number. */
function compoundOf(word: string): string {
  return fold(word).replace(/[_/{}:-]|(?<!\d)\.|\.(?!\d)/g, "");
}

function atomsOf(word: string): string[] {
  return word.split(/[./:{}-]+/).filter(Boolean);
}

/** A mark by itself, such as the one that follows many an emoji, is no part. */
function splitCase(atom: string): string[] {
  // Most atoms have no capital inside them, and the full pattern is slow.
  if (/^[a-z\d_]+$/.test(atom)) return atom.split("_").filter(Boolean);
  if (/^\p{L}[\p{Ll}\p{Lo}\p{M}]*$/u.test(atom)) return [fold(atom)];
  return atom.split(CASE_BOUNDARY).flatMap((part) => (/\P{M}/u.test(part) ? fold(part) : []));
}

/** Scripts that put no spaces between words are read as overlapping pairs of characters. */
function pairsOf(run: string): string[] {
  return withCharacters(run, PLAINLY_A_WORD);
}

function pairsAndCharactersOf(run: string): string[] {
  return withCharacters(run, MAYBE_A_WORD);
}

function withCharacters(run: string, single: RegExp): string[] {
  const text = run.normalize("NFKC");
  const characters = [...text];
  if (characters.length < 2) return characters;
  return [...characters.slice(1).map((second, i) => characters[i] + second), ...(text.match(single) ?? [])];
}
