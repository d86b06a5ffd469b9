// How prose points at files.

const PATH = /(?<![\w./:@-])(?:[\w.@-]+\/)*[\w.-]*\w\.[a-z]\w{0,9}(?![\w/-])/g;
export const LONGEST_PROSE_LINE = 10_000;

/** What in a line looks like the path of a file. */
export function pathsIn(line: string): string[] {
  return line.slice(0, LONGEST_PROSE_LINE).match(PATH) ?? [];
}

/** A link's path and fragment, decoded. Nothing when it leads to another site. */
export function localTarget(target: string): string | undefined {
  if (/^([a-z][\w+.-]*:|\/\/)/i.test(target)) return undefined;
  const local = target.replace(/\?[^#]*/, "");
  try {
    return decodeURIComponent(local);
  } catch {
    return local;
  }
}
