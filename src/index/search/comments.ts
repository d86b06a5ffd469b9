// Tells comments and docstrings from logic, by how lines begin. No parser is loaded to answer a question.

interface CommentSyntax {
  files: RegExp;
  line: RegExp;
  /** What opens a comment that may run over several lines. The group is its mark. */
  block?: RegExp;
}

const SLASH_STAR = /^\{?(\/\*)/;
const SYNTAXES: readonly CommentSyntax[] = [
  { files: /\.pyi?$/, line: /^#/, block: /^[ru]?("""|''')/i },
  { files: /\.exs?$/, line: /^#/, block: /^@\w*doc (?:~[sS])?(""")/ },
  { files: /\.(rb|rake|sh|bash|ya?ml|toml)$/, line: /^#/ },
  { files: /\.php$/, line: /^(\/\/|#(?!\[))/, block: SLASH_STAR },
  { files: /\.(lua|sql)$/, line: /^--/, block: SLASH_STAR },
  {
    files: /\.([cm]?[jt]sx?|vue|svelte|java|kts?|scala|go|rs|cs|swift|dart|[ch](pp|xx)?|cc|hh|proto|s?css)$/,
    line: /^\/\//,
    block: SLASH_STAR,
  },
];
/** Python's quotes also make strings. They are a docstring only at the top, or under a definition or assignment. */
const TAKES_A_VALUE = /[(,=[{+%\\]$/;

export const hasComments = (path: string): boolean => SYNTAXES.some(({ files }) => files.test(path));

/** For each line, 0 if it is no comment, and otherwise which line of its comment it is, from 1. */
export function commentLines(path: string, lines: readonly string[]): number[] {
  const syntax = SYNTAXES.find(({ files }) => files.test(path));
  let [closing, isString, lastCode, place] = ["", false, "", 0];
  return lines.map((whole) => {
    const text = whole.trim();
    const [opening, mark] = (!closing && syntax?.block?.exec(text)) || [];
    let isComment = closing ? !isString : !!syntax?.line.test(text);
    if (closing) {
      if (text.includes(closing)) closing = "";
    } else if (opening && mark) {
      const end = mark === "/*" ? "*/" : mark;
      const rest = text.slice(opening.length);
      isString = mark !== "/*" && !text.startsWith("@") && TAKES_A_VALUE.test(lastCode);
      closing = rest.includes(end) ? "" : end;
      isComment = !isString && (!!closing || rest.replace(/\}$/, "").endsWith(end));
    } else if (!isComment && text.split('"""').length % 2 === 0) [closing, isString] = ['"""', true];
    if (!isComment && text) lastCode = text;
    place = isComment ? place + 1 : 0;
    return place;
  });
}
