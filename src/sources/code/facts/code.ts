// What a source file defines, imports and calls.
import type { Chain } from "./chain.js";
import type { Findings } from "./frameworks.js";

/** The parent of whatever stands at the top of a file. */
export const TOP = -1;

const TYPE_KINDS = ["class", "interface", "enum", "record", "struct", "trait", "type"] as const;
const CALLABLE_KINDS = ["function", "method", "constructor"] as const;

export type DefinitionKind =
  | (typeof TYPE_KINDS)[number]
  | (typeof CALLABLE_KINDS)[number]
  | "variable"
  | "module"
  | "suite"
  | "test"
  // A member that holds a value, or a constant or variable at the top of a file.
  | "field"
  // These help to resolve names, and get no row: a block that adds to its owner, and an object that has no name.
  | "object"
  | "extension";

export interface Definition {
  kind: DefinitionKind;
  name: string;
  /** An index into the file's definitions, or `TOP`. */
  parent: number;
  line: number;
  endLine: number;
  signature?: string;
  doc?: string;
  docLine?: number;
  annotations?: string[];
  /** The types of a callable's parameters, in a language that needs them to tell callables apart. */
  parameters?: string[];
  /** The fewest arguments that it takes, where some parameters have defaults. */
  required?: number;
  /** Its first parameter is the value that it is called on, as in an extension method. */
  extends?: true;
  /** The name of the type that `this` is inside it, where that is not the type around it. */
  self?: string;
  /** It is called on the class itself, in a language where an instance cannot reach it. */
  static?: true;
  /** Only its own file sees it. */
  local?: true;
  /** It announces a function whose body is elsewhere. */
  prototype?: true;
  /** It is written inside an expression, and adds nothing to the ids of what it holds. */
  inline?: true;
  /** The namespaces that are written before its name, as in `class Shop::Cart`. */
  within?: string[];
  /** What a variable holds, or what a callable returns. */
  value?: Chain;
  /** A constant's string, in case a route or a key is spelled with it. */
  literal?: string;
  /** The type that it belongs to, when it is written outside that type. */
  owner?: Chain;
  bases?: Chain[];
  test?: "case" | "support";
}

/** The specifier of an import that gives one of the file's own names another. */
export const OWN_FILE = "<own>";

export interface Import {
  specifier: string;
  /** The names to follow inside the module. */
  members: string[];
  /** The name that the file gains; `*` for all that the target has. */
  alias?: string;
  /** The alias is not written, and is the name that the module gives itself. */
  implied?: true;
  /** It holds for every file of the project. */
  global?: true;
  line: number;
}

/** An expression, with the definition that it stands in. */
export interface Site {
  chain: Chain;
  /** Those of the call that ends the chain, in a language with overloads. */
  arguments?: Chain[];
  /** The name of the value that a method is called on, which may hint at its type. */
  receiver?: string;
  scope: number;
  line: number;
}

export interface CodeFacts extends Partial<Findings> {
  /** The package that the file declares. */
  package?: string;
  doc?: string;
  definitions: Definition[];
  imports: Import[];
  calls: Site[];
  /** Functions handed to another, which may call them. */
  callbacks: Site[];
  /** Names of types, constants, fields and functions, other than in a call of them. */
  uses: Site[];
  syntaxErrors: boolean;
}

export function isType({ kind }: Pick<Definition, "kind">): boolean {
  return (TYPE_KINDS as readonly string[]).includes(kind);
}

export function isCallableDefinition({ kind }: Definition): boolean {
  return (CALLABLE_KINDS as readonly string[]).includes(kind);
}
