export interface Span {
  start: number;
  end: number;
}

/** A section up to this long ranks as one passage; a longer one is cut into passages about this long. */
const PASSAGE_LENGTH = 2000;
const SENTENCE_LENGTH = 280;

/** The position itself, or the one before it where a cut would split a surrogate pair. */
export function characterStart(text: string, position: number): number {
  return position > 0 && (text.codePointAt(position - 1) ?? 0) > 0xffff ? position - 1 : position;
}

/** Cuts text into spans of at most `length`, at the best break in each span's second half. */
function cut(text: string, { start, end }: Span, length: number): Span[] {
  const spans: Span[] = [];
  let from = start;
  while (end - from > length) {
    const half = from + length / 2;
    const tail = text.slice(half, from + length);
    const breakAt = ["\n\n", "\n", ". ", "; ", " "].map((mark) => tail.lastIndexOf(mark)).find((found) => found >= 0);
    const to = breakAt === undefined ? characterStart(text, from + length) : half + breakAt + 1;
    spans.push({ start: from, end: to });
    from = to;
  }
  return [...spans, { start: from, end }];
}

export function passagesOf(text: string): Span[] {
  return cut(text, { start: 0, end: text.length }, PASSAGE_LENGTH);
}

/** A sentence ends at its stop, at a blank line, or before a list item or key. In code, each line is one. */
export function sentencesOf(text: string, code: boolean = false): Span[] {
  const ends = code
    ? /\n/g
    : /[.!?]["”)]?\s(?=\s{0,8}[^\sa-z])|[。！？]|\n(?=[ \t]{0,40}(?:\n|[-*#>|]|\d+\. |[\w-]{1,40}:))/g;
  const spans: Span[] = [];
  let start = 0;
  for (const match of text.matchAll(ends)) {
    const end = match.index + match[0].length;
    spans.push({ start, end });
    start = end;
  }
  spans.push({ start, end: text.length });
  return spans.flatMap((span) => cut(text, span, SENTENCE_LENGTH));
}

export function countLineEnds(text: string, end: number = text.length): number {
  let count = 0;
  for (let next = text.indexOf("\n"); next >= 0 && next < end; next = text.indexOf("\n", next + 1)) count++;
  return count;
}
