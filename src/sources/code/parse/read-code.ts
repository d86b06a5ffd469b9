import type { Node } from "web-tree-sitter";
import { append } from "../../../base/collections.js";
import { withTree } from "../../../base/grammar.js";
import type { CodeFacts, Definition } from "../facts/code.js";
import { isTestPath } from "../files/paths.js";
import { describeFile } from "./describe.js";
import type { FrameworkReader } from "./framework.js";
import type { Language } from "./language.js";
import { Outline } from "./outline.js";
import { sitesIn } from "./sites.js";
import { lineOf } from "./syntax.js";

/** What a source file defines, imports and calls. Or else why it cannot be parsed. */
export async function readCode(
  path: string,
  whole: string,
  language: Language,
  readFrameworks: FrameworkReader,
): Promise<CodeFacts | string> {
  const script = language.script ? language.script(whole) : { code: whole };
  if (!script) return "malformed, or in a language that is not parsed";
  const { code: text, lines } = script;
  const facts = await withTree(language.grammar ?? language.name, text, (root, match): CodeFacts => {
    const matches = match(language.query);
    const byCapture = new Map<string, Node[]>();
    for (const captures of matches) for (const name in captures) append(byCapture, name, captures[name]);
    const captured = (capture: string): Node[] => byCapture.get(capture) ?? [];
    const imports = captured("import").flatMap((node) => language.imports(node));
    const importedAt = new Set(imports.map(({ alias, line }) => `${alias} ${line}`));
    const outline = new Outline(matches, language, text, (name) => importedAt.has(`${name.text} ${lineOf(name)}`));
    const { definitions } = outline;
    markTests(definitions, language, isTestPath(path));

    return {
      package: captured("package")[0]?.text,
      doc: describeFile(root, language, new Set(definitions.map(({ docLine }) => docLine))),
      definitions,
      imports,
      ...sitesIn(captured, outline, language, text),
      ...readFrameworks({ path, text, root, language, outline }),
      syntaxErrors: root.hasError,
    };
  });
  if (!facts) return "too tangled to parse";
  return lines ? renumbered(facts, lines) : facts;
}

/** The facts of a script, at their lines in the file that it was taken from. */
function renumbered(facts: CodeFacts, lines: number[]): CodeFacts {
  return JSON.parse(JSON.stringify(facts), (key, value) =>
    /^(line|endLine|docLine)$/.test(key) ? (lines[value - 1] ?? lines.at(-1)) : value,
  );
}

/** Parents come before their children, so what stands in test code is test code too. */
function markTests(definitions: Definition[], language: Language, inTestFile: boolean): void {
  for (const definition of definitions) {
    const inTest = inTestFile || definition.kind === "suite" || definitions[definition.parent]?.test !== undefined;
    const role = definition.kind === "test" ? "case" : language.testRole?.(definition, inTestFile);
    definition.test = role ?? (inTest ? "support" : undefined);
  }
}
