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

/** A string that is spelled from literals and constants. */
export type Spelling = (string | Chain)[];

// Routers and handlers are chains too. These markers start those that no name in the language could.
/** A router with no name outside its function. The next step numbers it within its file. */
export const MADE = "<made>";
/** The next step is the index of one of the file's definitions. */
export const DEFINED = "<defined>";
/** The next step is the end of a file's path. As a handler, a file stands for its class. */
export const FILE = "<file>";
/** The next step names a router that a whole application shares. */
export const NAMED = "<named>";
/** Stands between a function and the position of one of its parameters. */
export const ARGUMENT = "<argument>";

/** What the tokens in a route stand for. With several values, there is a route for each; with none, no route. */
export type Tokens = Record<string, Spelling[]>;

/** A place in a route for a value that another declaration gives. `lead` is written only before a value. */
export function token(name: string, otherwise: string = "", lead: string = ""): string {
  return `\u2039${name}|${otherwise}|${lead}\u203a`;
}

export const TOKEN = /\u2039(\w+)\|([^|]*)\|([^\u203a]*)\u203a/g;

/** A route that a class serves if it has one of the `members`, or extends a library's type that matches `bases`. */
export interface Action {
  method: string;
  members: string[];
  bases?: string;
  /** The members that such a type calls to do the work. */
  hooks?: string[];
  always?: true;
  /** What it adds to the route, and to its name. */
  path?: string;
  name?: string;
}

export interface Route {
  method: string;
  route: Spelling;
  router: Chain;
  scope: number;
  line: number;
  /** The last line of a handler that has no name. */
  endLine?: number;
  /** The first of these that is found is the handler. */
  handlers?: Chain[];
  /** The handler is a parameter of the function around the route. */
  takesHandler?: true;
  /** Where the handler is a class, what it may serve. */
  actions?: Action[];
  /** What tests and templates call it. */
  name?: string;
  tokens?: Tokens;
  /** Routers whose prefixes stand before all others. */
  under?: Chain[];
  /** The router is a class, and each controller that extends it has the route. */
  inherited?: true;
  /** The router to take if the class has no prefix. */
  otherwise?: Chain;
  /** It takes no prefix from its class. */
  absolute?: true;
  /** The framework drops a slash at its end. */
  trimmed?: true;
  /** Other things are written the same way, so linking must find a sign that it is a route. */
  unsure?: true;
  /** It is no route if this turns out to be a router. */
  unless?: Chain;
  /** It is a route only in a package that has this dependency. */
  needs?: string;
}

/** What a router has of its own. */
export interface Router {
  router: Chain;
  scope: number;
  /** A part is served only under another router. */
  role?: "application" | "part" | "controller";
  prefix?: Spelling;
  /** For a router that a function takes, the names of all its parameters. */
  parameters?: string[];
  /** The routes that do not take the prefix. */
  except?: string[];
  tokens?: Tokens;
}

/** A router under another. */
export interface Mount {
  router: Chain;
  parent: Chain;
  prefix: Spelling;
  scope: number;
  /** The prefix takes the place of the router's own. */
  replaces?: true;
  /** The router is a parameter, so any router may be meant. */
  isOpen?: true;
  /** The router is this member of each item in a list. */
  member?: string;
  /** The call that gives the parent to a function: its arguments as text, and its last one as a handler. */
  call?: { texts: Spelling[]; last: Chain[]; line: number };
  tokens?: Tokens;
}

/** A variable, field, list or function that holds or returns a router. */
export interface Holding {
  holder: Chain;
  value: Chain;
  scope: number;
}

/** What a test asks for: a URL, a route by its name, or a controller's action. */
export interface Request {
  method: string;
  url?: Spelling;
  name?: string;
  handler?: Chain;
  scope: number;
  line: number;
}

export interface KeyRead {
  key: Spelling;
  via: string;
  scope: number;
  line: number;
  /** The setting that takes the value. */
  sets?: string;
  /** The field that takes the value. */
  field?: string;
  /** The key is the name of a member, and counts only if code declares or binds one of that name. */
  unsure?: true;
}

/** What a file declares through frameworks. */
export interface Findings {
  routes: Route[];
  routers: Router[];
  mounts: Mount[];
  holdings: Holding[];
  requests: Request[];
  keys: Settings["keys"];
  reads: KeyRead[];
  /** The paths that constants hold and functions return, by the index of each definition. */
  texts: { definition: number; member?: string; spelling: Spelling }[];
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

export interface Operation {
  method: string;
  /** Without the path of its server. */
  route: string;
  /** The paths of its servers, where it has its own. */
  bases?: string[];
  id?: string;
  tags: string[];
  text: string;
  line: number;
  endLine: number;
}

export interface Contract {
  title?: string;
  /** The paths of its servers. */
  bases: string[];
  /** Each operation in the file, by its JSON pointer. It has a route only once `paths` leads to it. */
  operations: Record<string, Omit<Operation, "method" | "route">>;
  /** The target of each `$ref` that may lead to an operation, by the JSON pointer of its place. */
  references: Record<string, string>;
  /** It is a whole document, and no file that one refers to. */
  isDocument: boolean;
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
  /** The name by which code or a build script refers to it, where that is another. */
  alias?: string;
  version?: string;
  scope: string;
  line: number;
}

export interface Heading {
  title: string;
  depth: number;
  /** A page has no lines. */
  line?: number;
  endLine?: number;
  page?: number;
  start_ms?: number;
  end_ms?: number;
  text?: string;
}

export interface Document {
  title?: string;
  properties: Props;
  headings: Heading[];
  references: { target: string; line?: number; page?: number; link: boolean }[];
  /** Its headings hold its text, and the file's bytes are not searched. */
  hasOwnText?: true;
}

/** The parts of a tsconfig.json that say where an import leads. */
export interface CompilerPaths {
  extends: string[];
  baseUrl?: string;
  outDir?: string;
  rootDir?: string;
  paths?: Record<string, string[]>;
}

export interface Mention {
  name: string;
  line: number;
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
  /** The templates that it renders or includes. */
  renders?: Mention[];
  /** The names in a template's expressions, where no grammar reads it. */
  templateNames?: Mention[];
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
