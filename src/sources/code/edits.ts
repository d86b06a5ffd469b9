// Whether an edit to one file can change what any other file's code means.
import { DEFINED, type Definition, type FileFacts, isCallable, TOP } from "./facts.js";

/** What says where things are, or describes them to people. */
const INCIDENTAL = /^(line|endLine|docLine|lines|digest|doc|syntaxErrors)$/;
/** What only gives edges that start in the file itself. */
const BODY = /^(calls|callbacks|uses|references|requests)$/;
const DEFINITION_NUMBER = /^(parent|scope|definition)$/;
/** A name of one word may mean something by convention, as `index` and `default` do. */
const SEVERAL_WORDS = /[a-z][A-Z]|[a-z]_[a-z\d]/;

/**
 * Whether the file shows others the same interface. A function or a test may come or go if nothing else can refer to
 * it: `isNamedElsewhere` says whether any other file has the name.
 */
export function keepsInterface(
  before: FileFacts,
  after: FileFacts,
  isNamedElsewhere: (name: string) => boolean,
): boolean {
  const versions = [before, after];
  const names = versions.map(({ code }) => new Set(code?.definitions.map(({ name }) => name)));
  const isPrivate = (definition: Definition): boolean => {
    const { kind, name, parent, owner, test } = definition;
    if (names.every((defined) => defined.has(name)) || owner) return false;
    // A test in a suite has a sentence for a name, and cannot be called.
    if (kind === "test") return true;
    const standsAlone = isCallable(definition) && (parent === TOP || test === "case");
    return standsAlone && SEVERAL_WORDS.test(name) && !isNamedElsewhere(name);
  };
  const dropped = versions.flatMap(({ code }) => code?.definitions.filter(isPrivate) ?? []);
  const [a, b] = versions.map((file) => interfaceOf(file, new Set(dropped)));
  return a === b && dropped.every(({ kind, name }) => kind === "test" || !a?.includes(JSON.stringify(name)));
}

/** Whether the file calls and requests the same things from the same definitions. */
export function keepsCalls(before: FileFacts, after: FileFacts): boolean {
  const [a, b] = [before, after].map(({ code }) =>
    JSON.stringify([code?.calls, code?.callbacks, code?.requests], (key, value) => (key === "line" ? 0 : value)),
  );
  return a === b;
}

function interfaceOf({ code, document, renders, templateNames, ...rest }: FileFacts, dropped: Set<Definition>): string {
  const kept: Definition[] = [];
  const numbers = new Map([[TOP, TOP]]);
  code?.definitions.forEach((definition, number) => {
    // What a test defines inside itself goes with it. Anything else could be guessed at from another file.
    const goes = dropped.has(definition) || (definition.test && !numbers.has(definition.parent));
    if (!goes) numbers.set(number, kept.push(definition) - 1);
  });
  const replacer = (key: string, value: unknown): unknown => {
    if (INCIDENTAL.test(key) || BODY.test(key)) return undefined;
    if (typeof value === "number" && DEFINITION_NUMBER.test(key)) return numbers.get(value) ?? "dropped";
    return Array.isArray(value) && value[0] === DEFINED ? [DEFINED, numbers.get(value[1]), ...value.slice(2)] : value;
  };
  // These lines are cited by edges that may start in any file.
  const cited = [code?.reads?.filter(({ sets, field }) => sets ?? field), { ...rest, lines: 0, digest: "" }];
  return JSON.stringify([code && { ...code, definitions: kept }, document], replacer) + JSON.stringify(cited);
}
