export type SecretRange = [start: number, end: number];

/** What a sticky pattern matches at a place. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** The range of `part`, with which the match ends. */
export function tailOf(match: RegExpExecArray, part: string): SecretRange {
  const end = match.index + match[0].length;
  return [end - part.length, end];
}

/** The lines after the one that ends at `lineEnd`, as long as they are indented further than `indent`. */
export function blockAfter(text: string, lineEnd: number, indent: number): SecretRange {
  let end = lineEnd;
  for (;;) {
    const line = matchAt(/\n+( *)[^\n]*/y, text, end);
    if (!line || (line[1] ?? "").length <= indent) return [lineEnd, end];
    end += line[0].length;
  }
}
