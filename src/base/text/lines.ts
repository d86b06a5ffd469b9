/** Gives the line of an offset. Linear overall when offsets are asked for in rising order. */
export function lineCounter(text: string, firstLine: number = 1): (offset: number) => number {
  let line = firstLine;
  let start = 0;
  let end = text.indexOf("\n");
  return (offset) => {
    if (offset < start) [line, start, end] = [firstLine, 0, text.indexOf("\n")];
    while (end !== -1 && end < offset) {
      line++;
      start = end + 1;
      end = text.indexOf("\n", start);
    }
    return line;
  };
}

/** Text without the blank lines around it, and the line on which it then starts. */
export function trimLines(text: string, firstLine: number): { text: string; textLine: number } {
  const first = text.search(/\S/);
  if (first === -1) return { text: "", textLine: firstLine };
  const start = text.lastIndexOf("\n", first) + 1;
  return { text: text.slice(start).trimEnd(), textLine: lineCounter(text, firstLine)(start) };
}
