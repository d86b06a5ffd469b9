import type { Node } from "web-tree-sitter";
import { type CodeFacts, type Definition, namesIn, type Site, UNKNOWN } from "../facts.js";
import { isTestPath } from "../files/paths.js";
import { describeFile } from "./describe.js";
import type { Framework } from "./framework.js";
import { withTree } from "./grammar.js";
import type { Language } from "./language.js";
import { Outline } from "./outline.js";
import { Spans } from "./spans.js";
import { field, lineOf, partsOf } from "./syntax.js";

/** What a source file defines, imports and calls. Undefined when it cannot be parsed in time. */
export function readCode(
  path: string,
  text: string,
  language: Language,
  frameworks: Framework[],
): Promise<CodeFacts | undefined> {
  return withTree(language.name, text, (root, match) => {
    const matches = match(language.query);
    const captured = (capture: string): Node[] =>
      matches.map((captures) => captures[capture]).filter((node) => node !== undefined);
    const imports = captured("import").flatMap((node) => language.imports(node));
    const importedAt = new Set(imports.map(({ alias, line }) => `${alias} ${line}`));
    const outline = new Outline(matches, language, text, (name) => importedAt.has(`${name.text} ${lineOf(name)}`));
    const { definitions } = outline;
    markTests(definitions, language, isTestPath(path));

    const found = frameworks
      .filter(({ family, trigger }) => family === language.family && trigger.test(text))
      .flatMap((framework) => match(framework.query).map((captures) => framework.read(captures, outline)));

    return {
      package: captured("package")[0]?.text,
      doc: describeFile(root, language, new Set(definitions.map(({ docLine }) => docLine))),
      definitions,
      imports,
      calls: sitesOf(captured("call"), outline, language),
      callbacks: sitesOf(captured("callback"), outline, language).filter(({ chain }) => isPlainName(chain)),
      uses: usesOf(outside(captured("import"), captured("use")), outline),
      routes: found.flatMap(({ routes }) => routes ?? []),
      mounts: found.flatMap(({ mounts }) => mounts ?? []),
      reads: found.flatMap(({ reads }) => reads ?? []),
      syntaxErrors: root.hasError,
    };
  });
}

/** The first place of each distinct expression in each definition. */
function sitesOf(nodes: Node[], outline: Outline, { overloads }: Language): Site[] {
  const sites = new Map<string, Site>();
  for (const node of nodes) {
    const chain = outline.locals.read(node);
    const scope = outline.scopeOf(node);
    const list = field(node, "arguments");
    const given = overloads && list ? partsOf(list).map((argument) => outline.locals.read(argument)) : undefined;
    const key = `${scope} ${chain} ${given?.join(" ")}`;
    // In a chain of calls over several lines, each is where its brackets open.
    if (!sites.has(key) && chain.length > 0)
      sites.set(key, { chain, arguments: given, scope, line: lineOf(list ?? node) });
  }
  return [...sites.values()];
}

/** The first place in the file of each name that is not a local's. */
function usesOf(nodes: Node[], outline: Outline): Site[] {
  const sites = new Map<string, Site>();
  for (const node of nodes) {
    const { text } = node;
    const chain = sites.has(text) ? [] : outline.locals.read(node);
    if (chain.length === 0 || namesIn(chain).length < chain.length) continue;
    sites.set(text, { chain, scope: outline.scopeOf(node), line: lineOf(node) });
  }
  return [...sites.values()];
}

function outside(excluded: Node[], nodes: Node[]): Node[] {
  const spans = new Spans(excluded.map(({ startIndex, endIndex }) => ({ start: startIndex, end: endIndex })));
  return nodes.filter(({ startIndex }) => spans.indexAt(startIndex) < 0);
}

function isPlainName(chain: Site["chain"]): boolean {
  return chain[0] !== UNKNOWN && namesIn(chain.slice(-1)).length === 1;
}

/** Parents come before their children, so what stands in test code is test code too. */
function markTests(definitions: Definition[], language: Language, inTestFile: boolean): void {
  for (const definition of definitions) {
    const inTest = inTestFile || definition.kind === "suite" || definitions[definition.parent]?.test !== undefined;
    const role = definition.kind === "test" ? "case" : language.testRole?.(definition, inTestFile);
    definition.test = role ?? (inTest ? "support" : undefined);
  }
}
