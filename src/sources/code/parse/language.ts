import type { Node } from "web-tree-sitter";
import type { Chain } from "../facts/chain.js";
import type { Definition, Import } from "../facts/code.js";
import type { FileFacts } from "../facts/file.js";
import type { ExpressionReader, Rule } from "./expressions.js";

/**
 * All that extraction knows of a language. Its query may use these captures:
 *
 * - `@define.KIND` with `@name`: a definition. `@function` is its function, if that is another node; `@type` is what
 *   it returns or is declared as; `@value` is what it holds; `@owner` is the type that it is added to.
 *   `@body` ends its signature, `@inside` starts its scope and `@end` ends it, where the usual fields do not.
 *   `@static`, `@prototype` or `@inline`, on any node of the match, sets that mark of the definition.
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
  /** Another family whose modules it shares, though not its syntax. */
  linksWith?: string;
  extensions: string[];
  /** Whole names of files that have no telling extension. */
  fileNames?: string[];
  /** The file in `dist/grammars`, where it is not named as the language is. */
  grammar?: string;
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
  /** A module can be mixed into a class, and a class has methods of its own apart from its instances'. */
  mixins?: true;
  /** Functions may start with a capital, so a capital is no sign that a call constructs. */
  capitalised?: true;
  /** The constants of an enum are also names of the scope around it. */
  flatEnums?: true;
  /** A file is a component, which others render. */
  component?: true;
  /** To name a type is to load its file. */
  autoloads?: true;
  /** Names are not resolved, but matched with the one definition that has them. */
  guessed?: true;
  /** Methods of libraries that return, in effect, the value or collection that they are called on. */
  transparent?: string[];
  /** Methods of libraries that return one element of a collection, or one instance of a class. */
  yielding?: string[];
  /** The code in a file that holds other things too, or with what the grammar cannot read blanked out. */
  script?(text: string): Script | undefined;
  imports(node: Node): Import[];
  /** False for a match that the query cannot rule out, and that is no definition. */
  defines?(name: Node, definition: Node): boolean;
  /** The name of a definition, where it is not the text of `@name`. */
  nameOf?(name: Node, definition: Node): string | undefined;
  parameters?(list: Node): string[];
  /** Adds what the captures cannot say. */
  refine?(definition: Definition, node: Node, reader: ExpressionReader): void;
  /** The arguments of a call, where they are not the parts of its `arguments`. */
  argumentsOf?(call: Node): Node[];
  /** What a local holds when it has no type or value of its own: a loop's variable, or a part of a pattern. */
  boundTo?(name: Node, reader: ExpressionReader): Chain | undefined;
  /** For a parameter captured as `@injected`, the call by which a framework makes its value. */
  injected?(parameter: Node): Chain | undefined;
  /** The expression that a function's body comes to, for a function that declares no type. */
  returned?(body: Node): Node | undefined;
  /** A type or namespace that several places can add to. */
  isOpen?(definition: Definition): boolean;
  docstring?(body: Node): string | undefined;
  testRole?(definition: Definition, inTestFile: boolean): Definition["test"];
  /** `files` are those of the family; `all` has the manifests too. */
  modules(files: FileFacts[], all: FileFacts[]): ModuleSystem;
}

export interface Script {
  code: string;
  /** For each line of the code, its line in the file. Absent where they are the same. */
  lines?: number[];
}

/** The key of a module that holds what every file of a family defines at its top. */
export const ALL_FILES = "<all>";

/** How a language names its modules. A key is private to the language; several files may share one. */
export interface ModuleSystem {
  keyOf(file: FileFacts): string;
  /** The name by which other code imports the file. */
  nameOf(file: FileFacts): string;
  /** The key of the module that a specifier means in a file, if it is in this repository. */
  find(specifier: string, from: FileFacts): string | undefined;
  /** The key of a module inside another. */
  child?(key: string, name: string): string | undefined;
  /** The modules whose names a file sees with no import, nearest first. */
  visible?(file: FileFacts): string[];
  /** The name that a module gives itself, which an import with no alias binds. */
  declaredName?(key: string): string | undefined;
  /** The key of the outermost namespace. */
  root?: string;
  /** What joins the parts of a qualified import. Absent where a specifier alone names the module. */
  separator?: string;
}
