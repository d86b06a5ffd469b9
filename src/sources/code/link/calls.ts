import { append, groupBy, unique } from "../../../base/collections.js";
import { eachOf, type Steps, stretch } from "../../../base/pace.js";
import { CALL, type Chain, namesInChain } from "../facts/chain.js";
import { type Site, TOP } from "../facts/code.js";
import type { CodeRows } from "./code-rows.js";
import { evaluate, targetsOf, unalias } from "./evaluate.js";
import { extensionTargets } from "./extensions.js";
import { Guesser, isDistinctive } from "./guesses.js";
import { type CodeFile, type CodePlace, type Entity, isCallableEntity, type Meaning, placeAt } from "./program.js";

/** With more candidates than this, a call says too little to be worth its edges. */
const MOST_CANDIDATES = 3;

export interface ResolvedCall {
  place: CodePlace;
  target: Entity;
  line: number;
  ambiguous: boolean;
}

/** Adds CALLS edges, and returns the calls. */
export function* linkCalls(code: CodeRows): Steps<ResolvedCall[]> {
  const calls: ResolvedCall[][] = [];
  let done = 0;
  for (const sources of groupBy(code.sources, ({ family }) => family).values()) {
    const from = done;
    done += sources.length / code.sources.length;
    calls.push(yield* stretch(from, done, new CallLinker(code, sources).link()));
  }
  return calls.flat();
}

/** Links the calls of one family of languages. */
class CallLinker {
  private readonly calls: ResolvedCall[] = [];
  private readonly linked: Set<CodeFile>;
  /** The names of methods that are called on types from outside, which rules out a guess at them. */
  private readonly foreign: Set<string>;
  private readonly guesser: Guesser;

  constructor(
    private readonly code: CodeRows,
    sources: CodeFile[],
  ) {
    const { scope } = code;
    this.linked = new Set(sources.filter(({ file }) => scope.has(file)));
    const others = sources.filter((source) => !this.linked.has(source));
    this.foreign = new Set(others.flatMap(({ file }) => scope.foreignCalls.get(file.path) ?? []));
    this.guesser = new Guesser(sources, this.foreign);
  }

  *link(): Steps<ResolvedCall[]> {
    const { calls, linked } = this;
    for (let sources = [...linked], from = 0; sources.length > 0; from = 1) {
      const first = calls.length;
      const guessable: [CodePlace, Site][][] = [];
      const byTypes = eachOf(sources, (source) => guessable.push(this.linkByTypes(source)));
      yield* stretch(from, 1, byTypes);
      // Guesses wait for the rest, since a later call on a type from outside may rule one out.
      for (const [place, site] of guessable.flat()) this.linkByGuess(place, site);
      for (const source of sources)
        for (const [place, { chain, line }] of sitesOf(source, "callbacks"))
          this.add(place, functionsAt(chain, place), line, "callback");
      // A test covers what its helpers call, so their files are linked too.
      const helpers = calls.slice(first).flatMap(({ target }) => (target.definition.test ? target.source : []));
      sources = unique(helpers).filter((source) => !linked.has(source));
      for (const source of sources) linked.add(source);
    }
    return calls;
  }

  /** Links the calls that types resolve. Returns those of the others that can be guessed at. */
  private linkByTypes(source: CodeFile): [CodePlace, Site][] {
    const { guesser } = this;
    const guessable: [CodePlace, Site][] = [];
    const keepForGuess = (place: CodePlace, site: Site): void => {
      if (guesser.callees(site, place).length > 0 || guesser.component(site, place)) guessable.push([place, site]);
    };
    for (const [place, site] of sitesOf(source, "calls")) {
      const { chain, line } = site;
      if (place.source.language.guessed) keepForGuess(place, site);
      if (typeof chain.at(-1) !== "number") continue;
      const callee = evaluate(chain.slice(0, -1), place, "call");
      const targets = callee && callee.is !== "foreign" ? called(callee, site, place) : [];
      const extensions = targets.length > 0 ? undefined : extensionTargets(site, place);
      if (extensions) this.add(place, extensions.targets, line, extensions.isSure ? undefined : "guess");
      else if (callee?.is === "foreign" && chain.length > 2) this.noteForeign(callee.name, place);
      else if (!callee || callee.is === "foreign") keepForGuess(place, site);
      else this.add(place, targets, line);
      if (callee?.is === "module") this.addRendering(place, callee.family.modules.get(callee.key)?.[0], line);
    }
    return guessable;
  }

  private linkByGuess(place: CodePlace, site: Site): void {
    const entities = this.guesser.callees(site, place);
    if (entities.length > 0) this.add(place, called({ is: "defined", entities }, site, place), site.line, "guess");
    else this.addRendering(place, this.guesser.component(site, place), site.line, true);
  }

  private noteForeign(name: string, { source: { file } }: CodePlace): void {
    if (!isDistinctive(name)) return;
    const { foreignCalls } = this.code.rows;
    this.foreign.add(name);
    if (!foreignCalls.get(file.path)?.includes(name)) append(foreignCalls, file.path, name);
  }

  private add(place: CodePlace, targets: Entity[], line: number, how?: "guess" | "callback"): void {
    if (targets.length > MOST_CANDIDATES) return;
    const { code } = this;
    const ambiguous = how === "guess" || targets.length > 1;
    for (const target of targets) {
      const row = code.of(target);
      if (!row) continue;
      const metadata = { line, ambiguous: ambiguous || undefined, callback: how === "callback" || undefined };
      // To call a field is to read it.
      const isRead = target.definition.kind === "field" && target.parent !== undefined;
      code.rows.link(code.around(place, line), isRead ? "USES" : "CALLS", row, metadata);
      if (!isRead) this.calls.push({ place, target, line, ambiguous });
    }
  }

  /** To render a component is to call its file. */
  private addRendering(place: CodePlace, component: CodeFile | undefined, line: number, ambiguous?: true): void {
    const { code } = this;
    if (component?.language.component)
      code.rows.link(code.around(place, line), "CALLS", code.rows.fileRow(component.file), { line, ambiguous });
  }
}

/** The functions that an expression names. */
function functionsAt(chain: Chain, place: CodePlace): Entity[] {
  const named = evaluate(chain, place);
  const meaning = named && unalias(named, place);
  if (meaning?.is !== "defined") return [];
  // To name a property is to read its value.
  const isProperty = ({ definition }: Entity): boolean =>
    /property|setter|\bget \w+\(/.test(`${definition.annotations} ${definition.signature?.split("(")[0]}(`);
  return meaning.entities.every((entity) => isCallableEntity(entity) && !isProperty(entity)) ? meaning.entities : [];
}

function* sitesOf(source: CodeFile, list: "calls" | "callbacks"): Generator<[CodePlace, Site]> {
  let place = placeAt(source, TOP);
  for (const site of source.code[list]) {
    // Every resolved call holds on to its place, so calls in one scope share the object.
    if (place.scope !== source.entities[site.scope]) place = placeAt(source, site.scope);
    yield [place, site];
  }
}

/** `Celsius(x)` converts, and `new Listener() {…}` defines: neither runs anything of the type's. */
function called(callee: Meaning, { chain, arguments: given }: Site, place: CodePlace): Entity[] {
  const count = chain.at(-1);
  return targetsOf(callee, typeof count === "number" ? count : CALL, place, given).filter((target) => {
    const { kind, value, self } = target.definition;
    // An extension's receiver counts as an argument, which is for `extensionTargets` to weigh.
    if (self || (kind === "struct" && place.source.language.structural)) return false;
    // An alias of our own code has been followed already, so one that is left stands for a name from outside.
    if (kind === "variable" || (kind === "field" && !target.parent))
      return !value || namesInChain(value).length < value.length;
    return !/^(type|interface|module)$/.test(kind);
  });
}
