// What one file says, before any name is resolved. Plain JSON, so that the next run can reuse it.
import type { Props } from "../substrate/records.js";

/**
 * An expression as steps from left to right. A number is a call with that many arguments, so `shop.cart(id).total`
 * is `["shop", "cart", 1, "total"]`.
 */
export type Chain = (string | number)[];

/** A call whose arguments were not counted: only overloads need the number. */
export const CALL = -1;
/** A value of the type that the steps so far name. */
export const INSTANCE = "<instance>";
export const THIS = "<this>";
export const SUPER = "<super>";
export const UNKNOWN = "<unknown>";
/** Starts a chain whose next step is the specifier of a module, loaded on the spot. */
export const LOADED = "<loaded>";
/** The outermost namespace, from which a name can be written in full. */
export const ROOT = "<root>";
/** What a loop over the collection so far is given. */
export const EACH = "<each>";
/** What an index into the collection so far gives. */
export const ITEM = "<item>";
/** Starts a step that makes a collection of the value so far, and goes on with the collection's name. */
export const MANY = "<many>";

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

/** A string that is spelled from literals and constants. */
export type Spelling = (string | Chain)[];

export interface Route {
  method: string;
  route: Spelling;
  scope: number;
  line: number;
  /** A definition of this file, or an expression. Absent when the handler has no name. */
  handler?: number | Chain;
  /** The lines of a handler that has no name. */
  endLine?: number;
  router?: Chain;
}

/** A prefix that a router has of its own, or gains under a parent. */
interface Mount {
  router: Chain;
  prefix: Spelling;
  scope: number;
  parent?: Chain;
  /** The prefix takes the place of the router's own. */
  replaces?: boolean;
}

export interface KeyRead {
  key: Spelling;
  via: string;
  scope: number;
  line: number;
}

export interface CodeFacts {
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
  routes: Route[];
  mounts: Mount[];
  reads: KeyRead[];
  syntaxErrors: boolean;
}

export interface Operation {
  method: string;
  route: string;
  id?: string;
  tags: string[];
  text: string;
  line: number;
  endLine: number;
}

export interface Contract {
  operations: Operation[];
  /** Paths that are written in other files. */
  references: { route: string; target: string }[];
  /** Operations that a contract in another file may refer to. Their route is the key that they stand under here. */
  parts: Operation[];
  tags: Record<string, string>;
}

export interface Settings {
  keys: { key: string; line: number }[];
  reads: KeyRead[];
}

export interface Manifest {
  ecosystem: string;
  name?: string;
  description?: string;
  /** Names under which the package is imported, with the files that they may stand for. */
  entries?: Record<string, string[]>;
  dependencies: Dependency[];
}

export interface Dependency {
  name: string;
  version?: string;
  scope: string;
  line: number;
}

export interface Heading {
  title: string;
  depth: number;
  line: number;
  endLine: number;
}

export interface Document {
  title?: string;
  properties: Props;
  headings: Heading[];
  references: { target: string; line: number; link: boolean }[];
}

/** The parts of a tsconfig.json that say where an import leads. */
export interface CompilerPaths {
  extends: string[];
  baseUrl?: string;
  paths?: Record<string, string[]>;
}

export interface FileFacts {
  path: string;
  digest: string;
  lang: string;
  /** What stands for the language in ids, where that is not `lang`. */
  idLang?: string;
  lines: number;
  /** Why a file that should have had structure is only inventory. */
  problem?: string;
  code?: CodeFacts;
  contract?: Contract;
  settings?: Settings;
  manifest?: Manifest;
  document?: Document;
  compilerPaths?: CompilerPaths;
}

export function isType({ kind }: Pick<Definition, "kind">): boolean {
  return (TYPE_KINDS as readonly string[]).includes(kind);
}

export function isCallable({ kind }: Definition): boolean {
  return (CALLABLE_KINDS as readonly string[]).includes(kind);
}

/** The names in a chain, without its calls and markers. */
export function namesIn(chain: Chain): string[] {
  return chain.filter((step): step is string => typeof step === "string" && !step.startsWith("<"));
}
