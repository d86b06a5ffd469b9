// Constants and one-line functions that spell a path from parts, since routes and tests are written with them.
import type { Node } from "web-tree-sitter";
import type { Spelling } from "../facts/chain.js";
import { isCallableDefinition } from "../facts/code.js";
import { field, lineOf, namedChildrenOf } from "../parse/syntax.js";
import { isFunctionSyntax, nearestAround } from "./syntax/calls.js";
import type { Framework, FrameworkFile } from "./syntax/file.js";
import { isText, literalEntries, unwrapped } from "./syntax/literals.js";

/** Ends where a value starts that has a path in it, or is an empty string. */
const VALUE = /(?:=>?|\breturn)[ \t]+(?=""|''|(?:[\w.]+ ?[+(.] ?)?[f$]?["'`][^\s"'`]*\/)/g;
const TABLE = /(?<=\b(?:enum|const) )\w*(?:route|path|url|endpoint|api|prefix|controller|version)\w*(?=[^\n(]*\{)/gi;
const DEEPEST_MEMBER = 4;
const LONGEST_FUNCTION = 8;

/** The index of the constant that holds the value, or of the short function that returns it; -1 for neither. */
function definitionOf(value: Node, file: FrameworkFile): number {
  const { definitions } = file.source.outline;
  const callable = nearestAround(value, isFunctionSyntax);
  const isResult = value.parent?.type === "return_statement" || field(callable, "body")?.id === value.id;
  if (callable && !isResult) return -1;
  if (!callable) {
    const line = lineOf(value);
    return definitions.findIndex((other) => other.line === line && /^(variable|field)$/.test(other.kind));
  }
  const scope = file.scopeOf(value);
  const own = definitions[scope];
  const isOnlyResult = callable.text.split(/\breturn\b/).length <= 2;
  return own && isCallableDefinition(own) && isOnlyResult && own.endLine - own.line < LONGEST_FUNCTION ? scope : -1;
}

function isPath(spelling: Spelling): boolean {
  return spelling.every((part) => typeof part !== "string" || /^[\w/.:{}<>*?=&-]*$/.test(part));
}

/** The members of an enum or an object that is named for routes. */
function readTables(file: FrameworkFile): void {
  const add = (definition: number, members: string[], value: Node | undefined): void => {
    const entries = members.length < DEEPEST_MEMBER ? literalEntries(value) : [];
    for (const [name, inner] of entries) add(definition, [...members, name], inner);
    const spelling = isText(value) ? file.spell(value) : undefined;
    if (spelling && members.length > 0 && isPath(spelling))
      file.found.texts.push({ definition, member: members.join("."), spelling });
  };
  for (const { node } of file.nodesAt(TABLE)) {
    const [definition, declaration] = [file.scopeOf(node), node.parent];
    const value = field(declaration, "value");
    if (file.source.outline.definitions[definition]?.name !== node.text) continue;
    if (value) add(definition, [], unwrapped(value));
    for (const member of namedChildrenOf(field(declaration, "body")))
      add(definition, [field(member, "name")?.text ?? ""], field(member, "value"));
  }
}

export const spelledPaths: Framework = {
  languages: ["ecmascript", "python", "go", "java", "kotlin", "php", "csharp"],
  reads: "all",
  paths: /./,
  read(file) {
    if (file.source.language.family === "ecmascript") readTables(file);
    for (const { index, 0: lead } of file.source.text.matchAll(VALUE)) {
      const value = file.expressionAt(index + lead.length);
      const definition = value ? definitionOf(value, file) : -1;
      if (definition < 0 || file.source.outline.definitions[definition]?.literal) continue;
      const spelling = file.spell(value);
      if (isPath(spelling)) file.found.texts.push({ definition, spelling });
    }
  },
};
