// Constants and one-line functions that spell a path from parts, since routes and tests are written with them.
import type { Node } from "web-tree-sitter";
import { isCallable } from "../facts.js";
import { field, lineOf } from "../parse/syntax.js";
import { around, isFunction } from "./syntax/calls.js";
import type { Framework, Reading } from "./syntax/reading.js";

/** Ends where a value starts that has a path in it, or is an empty string. */
const VALUE = /(?:=>?|\breturn)[ \t]+(?=""|''|(?:[\w.]+ ?[+(.] ?)?[f$]?["'`][^\s"'`]*\/)/g;
const LONGEST_FUNCTION = 8;

function definitionOf(value: Node, file: Reading): number {
  const { definitions } = file.source.outline;
  const callable = around(value, isFunction);
  const isResult = value.parent?.type === "return_statement" || field(callable, "body")?.id === value.id;
  if (callable && !isResult) return -1;
  if (!callable) {
    const line = lineOf(value);
    return definitions.findIndex((other) => other.line === line && /^(variable|field)$/.test(other.kind));
  }
  const scope = file.scopeOf(value);
  const own = definitions[scope];
  const isOnlyResult = callable.text.split(/\breturn\b/).length <= 2;
  return own && isCallable(own) && isOnlyResult && own.endLine - own.line < LONGEST_FUNCTION ? scope : -1;
}

export const spelledPaths: Framework = {
  languages: ["ecmascript", "python", "go", "java", "kotlin", "php", "csharp"],
  reads: "all",
  trigger: /./,
  read(file) {
    for (const { index, 0: lead } of file.source.text.matchAll(VALUE)) {
      const value = file.expressionAt(index + lead.length);
      const definition = value ? definitionOf(value, file) : -1;
      if (definition < 0 || file.source.outline.definitions[definition]?.literal) continue;
      const spelling = file.spell(value);
      // A whole URL may hold a password.
      const isPath = spelling.every((part) => typeof part !== "string" || /^[\w/.:{}<>*?=&-]*$/.test(part));
      if (isPath) file.found.texts.push({ definition, spelling });
    }
  },
};
