// What code declares through frameworks: routes, routers, requests and configuration keys.
import type { Chain, Spelling } from "./chain.js";

/** What the tokens in a route stand for. With several values, there is a route for each; with none, no route. */
export type Tokens = Record<string, Spelling[]>;

/**
 * A placeholder in a route, for a value that another declaration gives, such as a controller's name. `otherwise` is its
 * default, and `lead` is written before it unless it is empty.
 */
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

export interface RouteFact {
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
  /** It is no route if this chain turns out to be a router. */
  unless?: Chain;
  /** It is a route only in a package that has this dependency. */
  needs?: string;
}

/** What a router has of its own. */
export interface Router {
  router: Chain;
  scope: number;
  /** A `part` is served only when it is mounted under another router. */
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
interface Holding {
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
  routes: RouteFact[];
  routers: Router[];
  mounts: Mount[];
  holdings: Holding[];
  requests: Request[];
  keys: { key: string; line: number }[];
  reads: KeyRead[];
  /** The paths that constants hold and functions return, by the index of each definition. */
  texts: { definition: number; member?: string; spelling: Spelling }[];
}
