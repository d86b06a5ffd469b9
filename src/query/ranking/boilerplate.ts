// What a report has because its template asked for it. Its many rare words would outvote the few about the fault.
const COMMENT = /<!--.{0,2000}?-->/gs;
/** Before a Markdown heading, or a line in bold. */
const SECTION_START = /^(?=#{2,6} |\*\*)/m;
/** As `pip list`, `npm ls` and the like print a package. */
const VERSION_LINE = /^[^\w@]{0,12}[\w@./-]{1,60}(?:[:=@]{1,2} {0,40}| {1,60})(?:[v^~]?\d+\.\d|None\b|null\b)/;
const MIN_VERSION_LINES = 6;

/** Without its comments and its lists of versions. A text that is nothing else is kept. */
export function withoutBoilerplate(text: string): string {
  if (!text.includes("\n")) return text;
  const sections = text.replace(COMMENT, "").split(SECTION_START);
  return sections.map(withoutVersions).join("").trim() || text;
}

/** Any section but the first that is mostly versions goes whole, with the heading that says how to print them. */
function withoutVersions(section: string, position: number): string {
  const lines = section.split("\n").filter((line) => line.trim());
  const others = lines.filter((line) => !VERSION_LINE.test(line));
  if (lines.length - others.length < MIN_VERSION_LINES) return section;
  return position > 0 && others.length < lines.length / 2 ? "" : `${others.join("\n")}\n`;
}
