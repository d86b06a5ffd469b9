import type { Node } from "web-tree-sitter";
import type { Definition, FileFacts, Import } from "../facts.js";
import type { Rule } from "./expressions.js";

/**
 * All that extraction knows of a language. Its query may use these captures:
 *
 * - `@define.KIND` with `@name`: a definition. `@function` is its function, if that is another node; `@type` is what
 *   it returns or is declared as; `@value` is what it holds; `@owner` is the type that it is added to.
 *   `@body` ends its signature, and `@inside` starts its scope, where the usual fields do not.
 * - `@base`: a type that the definition around it extends or implements. `@extends` says so in the definition's match.
 * - `@local`, with `@type` or `@value`: a name or a pattern, bound in the nearest `@scope` or function. In a type or at
 *   the top of a file it is a field. `@field` is a field of the nearest type, wherever it stands.
 * - `@call`, `@callback`, `@use`: expressions, read by the rules in `expressions`.
 * - `@import`: a node for `imports` to read. `@package`: the name of the file's package.
 */
export interface Language {
  name: string;
  /** Languages of one family can import each other. */
  family: string;
  extensions: string[];
  query: string;
  /** How each type of node reads as a chain. */
  expressions: Record<string, Rule>;
  /** Nodes around a definition that hold its modifiers, and that its comment stands above. */
  wrappers?: string[];
  /** The name of a type's constructor, where it is an ordinary method. */
  constructorName?: string;
  /** Methods differ by the types of their parameters. */
  overloads?: true;
  /** A bare name can be a member of the type around it. */
  implicitThis?: true;
  /** The files of a module see each other's names. */
  sharedScope?: true;
  /** A module can be named in full, with no import. */
  qualifiedNames?: true;
  /** A type implements every interface whose methods it has. */
  structural?: true;
  /** Methods of the standard library that hand back, in effect, the value that they are called on. */
  transparent?: string[];
  imports(node: Node): Import[];
  /** The name of a definition, where it is not the text of `@name`. */
  nameOf?(name: Node, definition: Node): string | undefined;
  parameters?(list: Node): string[];
  docstring?(body: Node): string | undefined;
  testRole?(definition: Definition, inTestFile: boolean): Definition["test"];
  /** `files` are those of the family; `all` has the manifests too. */
  modules(files: FileFacts[], all: FileFacts[]): ModuleSystem;
}

/** How a language names its modules. A key is private to the language; several files may share one. */
export interface ModuleSystem {
  keyOf(file: FileFacts): string;
  /** The name by which other code imports the file. */
  nameOf(file: FileFacts): string;
  /** The key of the module that a specifier means in a file, if it is in this repository. */
  find(specifier: string, from: FileFacts): string | undefined;
  /** The key of a module inside another. */
  child?(key: string, name: string): string | undefined;
  /** What joins the parts of a qualified import. Absent where a specifier alone names the module. */
  separator?: string;
}
