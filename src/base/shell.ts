const PLAIN_WORD = /^[\w./:-]+$/;
const ACTIVE_IN_DOUBLE_QUOTES = /["$`!]|\\(?:\\|$)/;

/** A command to copy. Double quotes suit Windows too, so single ones are used only where a POSIX shell needs them. */
export function shellCommand(words: readonly string[]): string {
  const quoted = (word: string): string => {
    if (PLAIN_WORD.test(word)) return word;
    return ACTIVE_IN_DOUBLE_QUOTES.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
  };
  return words.map(quoted).join(" ");
}
