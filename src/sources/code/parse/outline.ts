import type { Node } from "web-tree-sitter";
import { append, at } from "../../../base/collections.js";
import { UNKNOWN } from "../facts/chain.js";
import { type Definition, type DefinitionKind, isCallableDefinition, isType, TOP } from "../facts/code.js";
import { bodyOf, describe, describeField } from "./describe.js";
import type { Language } from "./language.js";
import { type Binding, type Local, Locals } from "./locals.js";
import { Spans, type SyntaxSpan } from "./spans.js";
import { type Captures, endLineOf, field, isString, lineOf, unquote } from "./syntax.js";

const NAMES_IN_PATTERNS = ["identifier", "shorthand_property_identifier_pattern", "shorthand_field_identifier"];

/** A pattern that says more, such as that a variable holds a function, wins over these. */
const GENERAL = /^(variable|type)$/;
const MARKS = ["static", "prototype", "inline"] as const;

interface Declared extends SyntaxSpan {
  kind: DefinitionKind;
  node: Node;
  name: Node;
  captures: Captures;
}

interface Field {
  binding: Binding;
  parent: number;
}

/** Text that belongs to a definition but stands outside its scope: its decorators, or a top-level constant's value. */
interface Value extends SyntaxSpan {
  index: number;
}

/** The definitions and locals of one file, and which of them stands around any node. */
export class Outline {
  readonly definitions: Definition[];
  readonly locals: Locals;
  private readonly declared: Spans<Declared>;
  private readonly values: Spans<Value>;
  /** The names of the definitions, by where they start: anything else about a node costs a call into the parser. */
  private readonly names = new Map<number, Node[]>();

  /** `imported` tells the names that an import binds, which are neither variables nor locals. */
  constructor(
    matches: Captures[],
    private readonly language: Language,
    text: string,
    imported: (name: Node) => boolean,
  ) {
    const all = declaredIn(matches, language);
    this.declared = new Spans(all.filter(({ kind, name }) => kind !== "variable" || !imported(name)));
    const values: Value[] = [];
    this.definitions = this.declared.items.map((declared, index) => this.define(declared, index, text, values));
    const { locals, fields } = this.bind(matches, imported);
    this.locals = new Locals(language, locals);

    // What follows reads expressions, and so needs the locals.
    for (const [index, declared] of this.declared.items.entries()) this.complete(at(this.definitions, index), declared);
    for (const { binding, parent } of fields) {
      const { name, value } = binding;
      if (value && parent === TOP)
        values.push({ start: name.startIndex, end: value.endIndex, index: this.definitions.length });
      this.definitions.push(this.defineField(binding, parent, text));
    }
    this.values = new Spans(values);
    for (const { name } of [...this.declared.items, ...fields.map(({ binding }) => binding)])
      append(this.names, name.startIndex, name);
    for (const { base } of matches) {
      const definition = base && this.definitions[this.scopeOf(base)];
      if (definition) definition.bases = [...(definition.bases ?? []), this.locals.read(base)];
    }
  }

  /** The index of the innermost definition around a node, or `TOP`. */
  scopeOf(node: Node): number {
    return this.declared.indexAt(node.startIndex);
  }

  /** Whether a node is the name that a definition gives, and so no use of it. */
  isNaming(node: Node): boolean {
    return this.names.get(node.startIndex)?.some(({ endIndex }) => endIndex === node.endIndex) ?? false;
  }

  /** As `scopeOf`, but a decorator belongs to what it decorates, and the value of a top-level constant to that. */
  userOf(node: Node): number {
    const scope = this.scopeOf(node);
    const value = this.values.items[this.values.indexAt(node.startIndex)];
    return value && at(this.definitions, value.index).parent === scope ? value.index : scope;
  }

  private define({ kind, node, name, captures }: Declared, index: number, text: string, values: Value[]): Definition {
    const { language } = this;
    const parent = at(this.declared.parents, index);
    const around = this.declared.items[parent];
    const callable = captures.function ?? node;
    const parameters = captures.parameters ?? field(callable, "parameters");
    const { start, ...description } =
      kind === "object" || (kind === "field" && captures.inline)
        ? { start: node.startIndex, line: lineOf(node), endLine: endLineOf(node) }
        : describe(node, captures.body ?? bodyOf(callable), language, text);
    if (start < node.startIndex) values.push({ start, end: node.startIndex, index });
    if (captures.end) description.endLine = endLineOf(captures.end);
    const definition: Definition = {
      kind,
      name: language.nameOf?.(name, node) ?? unquote(name.text).replace(/\s+/g, " "),
      parent,
      ...description,
      parameters: parameters && language.parameters?.(parameters),
    };
    for (const mark of MARKS) if (captures[mark]) definition[mark] = true;
    if (kind === "function" && (captures.owner || (around && holdsMembers(around, language))))
      definition.kind = "method";
    if (definition.kind === "method" && definition.name === language.constructorName) definition.kind = "constructor";
    return definition;
  }

  /** Adds what a definition holds or returns, and the types that it belongs to and extends. */
  private complete(definition: Definition, { node, captures }: Declared): void {
    const { language, locals } = this;
    const { type } = captures;
    const body = !type && isCallableDefinition(definition) ? bodyOf(captures.function ?? node) : undefined;
    const value = captures.value ?? (body && language.returned?.(body));
    Object.assign(definition, this.contents({ type, value }));
    if (captures.owner) definition.owner = locals.read(captures.owner);
    if (captures.extends) definition.bases = [locals.read(captures.extends)];
    language.refine?.(definition, node, locals);
  }

  private defineField(binding: Binding, parent: number, text: string): Definition {
    const { language, locals } = this;
    const { name, value } = binding;
    const definition: Definition = {
      kind: "field",
      name: language.nameOf?.(name, name) ?? name.text,
      parent,
      line: lineOf(name),
      endLine: Math.max(lineOf(name), value ? endLineOf(value) : 0),
      signature: describeField(name, text),
      ...this.contents(binding),
    };
    language.refine?.(definition, name, locals);
    return definition;
  }

  private contents(binding: Partial<Binding>): Pick<Definition, "value" | "literal"> {
    const { value } = binding;
    const chain = this.locals.held(binding);
    const literal = isString(value) ? unquote(value.text) : "";
    return {
      value: chain[0] === UNKNOWN ? undefined : chain,
      literal: /^[\w/][\w./:{}<>-]{0,120}$/.test(literal) ? literal : undefined,
    };
  }

  /** Sorts the names that are bound into locals and fields. */
  private bind(matches: Captures[], imported: (name: Node) => boolean): { locals: Local[]; fields: Field[] } {
    const blocks = matches.flatMap(({ scope }) => (scope ? [{ start: scope.startIndex, end: scope.endIndex }] : []));
    const scopes = new Spans<SyntaxSpan | Declared>([...blocks, ...this.declared.items]);
    const defined = new Set(this.declared.items.map(({ name }) => name.startIndex));
    const locals: Local[] = [];
    const fields: Field[] = [];

    for (const binding of bindingsIn(matches, "local")) {
      if (defined.has(binding.name.startIndex) || imported(binding.name)) continue;
      const scope = scopes.items[scopes.indexAt(binding.name.startIndex)];
      const isField = !scope || ("kind" in scope && (holdsMembers(scope, this.language) || scope.kind === "module"));
      if (isField) fields.push({ binding, parent: this.scopeOf(binding.name) });
      else
        locals.push({ ...binding, start: scope.start, end: scope.end, from: (binding.value ?? binding.name).endIndex });
    }
    for (const binding of bindingsIn(matches, "field")) {
      if (defined.has(binding.name.startIndex)) continue;
      let parent = this.scopeOf(binding.name);
      while (parent !== TOP && isCallableDefinition(at(this.definitions, parent)))
        parent = at(this.definitions, parent).parent;
      if (parent !== TOP) fields.push({ binding, parent });
    }
    return { locals, fields };
  }
}

function holdsMembers({ kind }: Declared, { mixins }: Language): boolean {
  return isType({ kind }) || kind === "extension" || (kind === "module" && mixins === true);
}

/** One definition for each name, though several patterns may match it. */
function declaredIn(matches: Captures[], language: Language): Declared[] {
  const byName = new Map<number, Declared>();
  for (const captures of matches) {
    const { name } = captures;
    const key = name && Object.keys(captures).find((capture) => capture.startsWith("define."));
    const node = key && captures[key];
    if (!node || name.isMissing || language.defines?.(name, node) === false) continue;
    const kind = key.slice("define.".length) as DefinitionKind;
    const known = byName.get(name.startIndex);
    if (known && !givesWay(known, kind, captures)) {
      for (const mark of MARKS) if (mark !== "inline") known.captures[mark] ??= captures[mark];
      continue;
    }
    const start = (captures.inside ?? node).startIndex;
    byName.set(name.startIndex, { kind, node, name, captures, start, end: (captures.end ?? node).endIndex });
  }
  return [...byName.values()];
}

function givesWay(known: Declared, kind: DefinitionKind, { inline }: Captures): boolean {
  if (inline) return false;
  return known.captures.inline !== undefined || (GENERAL.test(known.kind) && !GENERAL.test(kind));
}

/** The names that a capture binds, in the order of the source. Of those in a pattern, nothing more is known. */
function bindingsIn(matches: Captures[], capture: "local" | "field"): Binding[] {
  const byName = new Map<number, Binding>();
  for (const { [capture]: target, type, value } of matches) {
    if (!target) continue;
    const isPattern = target.namedChildCount > 0;
    for (const name of isPattern ? target.descendantsOfType(NAMES_IN_PATTERNS) : [target]) {
      if (isPattern && /^[A-Z]/.test(name.text) && !name.type.startsWith("shorthand")) continue;
      const known = byName.get(name.startIndex);
      const told = isPattern ? {} : { type: type ?? known?.type, value: value ?? known?.value };
      byName.set(name.startIndex, { ...known, ...told, name });
    }
  }
  return [...byName.values()].sort((a, b) => a.name.startIndex - b.name.startIndex);
}
