// A word is a run of letters and digits, with the dots, hyphens and slashes that hold a key, a path or a route
// together.
const ATOM = String.raw`(?:[\p{L}\p{N}\p{M}_]{1,120}|\{\w{1,60}\})`;
const WORD = String.raw`\/?${ATOM}(?:(?:\/:|[./-])${ATOM}){0,24}`;
const WORDS = new RegExp(WORD, "gu");

const SEPARATOR = 0;
/** In a word only between two of its other characters. */
const JOINER = 1;
const LETTER = 2;
const BYTE_KINDS = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[\w{}/\u0080-\u00ff]/.test(character) ? LETTER : /[.:-]/.test(character) ? JOINER : SEPARATOR;
});

export function wordsOf(text: string): string[] {
  return text.match(WORDS) ?? [];
}

/** False when no word can hold this byte of UTF-8, given the one after it. */
export function mayBeInWord(byte: number, next: number): boolean {
  return BYTE_KINDS[byte] === LETTER || (BYTE_KINDS[byte] === JOINER && BYTE_KINDS[next] === LETTER);
}

export function isAscii(text: string): boolean {
  return !/[\u0080-\uffff]/.test(text);
}

/** Letters that Unicode does not take apart, as people type them on a keyboard that lacks them. */
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };

/** Lower case, without the accents that people leave out when they type. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (isAscii(lower)) return lower;
  return lower
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize("NFC");
}

export function isCapitalised(word: string): boolean {
  return /^[\p{Lu}\p{N}\p{Lo}]/u.test(word);
}

/** Written as code is, and prose is not: `camelCase`, `snake_case`, `dotted.key`, `/a/route`, `TICKET-12`. */
export function isIdentifier(word: string): boolean {
  if (/^[A-Z]?[a-z]+$/.test(word)) return false;
  return /\p{Ll}\p{Lu}|\p{Lu}\p{Lu}\p{Ll}{2}|[\p{L}\p{N}]_[\p{L}\p{N}]|\p{L}\p{L}\.\p{L}|^\/\p{L}|\p{Lu}-\d/u.test(
    word,
  );
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}
