// Expressions, in the one form that every language is read into.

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
/** With a collection's name after it, as in `<many>List`: such a collection of the value so far. */
export const MANY = "<many>";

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

/** The names in a chain, without its calls and markers. */
export function namesInChain(chain: Chain): string[] {
  return chain.filter((step): step is string => typeof step === "string" && !step.startsWith("<"));
}

/** What a chain calls, if it ends in a call, and otherwise the chain itself. The number after `DEFINED` is no call. */
export function withoutCall(chain: Chain): Chain {
  return chain[0] !== DEFINED && typeof chain.at(-1) === "number" ? chain.slice(0, -1) : chain;
}
