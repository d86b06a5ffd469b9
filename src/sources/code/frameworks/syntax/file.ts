// One file as the frameworks see it: its calls by name, what its expressions hold, and what has been found so far.
import type { Node } from "web-tree-sitter";
import { Numbering } from "../../../../base/collections.js";
import { CALL, type Chain, DEFINED, LOADED, MADE, type Spelling, THIS, UNKNOWN } from "../../facts/chain.js";
import type { Findings } from "../../facts/frameworks.js";
import type { ParsedFile } from "../../parse/framework.js";
import type { Binding } from "../../parse/locals.js";
import { endLineOf, field, lineOf, namedChildrenOf } from "../../parse/syntax.js";
import { type Call, callNamedBy, callOf, isFunctionSyntax, memberOf, nearestAround } from "./calls.js";
import { isText, literalEntries, literalItems, unwrapped } from "./literals.js";
import { bind, type Loop, loopAround } from "./loops.js";
import { spell } from "./spelling.js";

export interface Framework {
  /** The names of languages, or of their families. */
  languages: string[];
  /** A file is read only if its text has this, or its path has `paths`. */
  trigger?: RegExp;
  paths?: RegExp;
  /** By default it reads no test files, since what a test serves is no endpoint of the product. */
  reads?: "tests" | "all";
  read(file: FrameworkFile): void;
}

/** Names can be defined from each other in a circle. */
const DEEPEST_VALUE = 12;
const NAME = /^(identifier|shorthand_property_identifier|variable_name|constant)$/;

export class FrameworkFile {
  readonly found: Findings = {
    routes: [],
    routers: [],
    mounts: [],
    holdings: [],
    reads: [],
    keys: [],
    requests: [],
    texts: [],
  };
  /** Which item of each unrolled loop is being read, as `/0/2`. */
  loopItem = "";
  private readonly routers = new Numbering();
  private bound = new Map<string, Node>();

  constructor(readonly source: ParsedFile) {}

  /** The smallest node at the start of each match. To search the text costs far less than to walk the tree. */
  nodesAt(pattern: RegExp): { node: Node; match: RegExpExecArray }[] {
    return [...this.source.text.matchAll(pattern)].flatMap((match) => {
      const node = this.source.root.namedDescendantForIndex(match.index, match.index + 1);
      return node && !node.type.endsWith("comment") ? { node, match } : [];
    });
  }

  /** The whole expression that starts at a position. */
  expressionAt(position: number): Node | undefined {
    let node = this.source.root.namedDescendantForIndex(position, position + 1);
    if (node?.startIndex !== position && !isText(node ?? undefined)) return undefined;
    const isPartOf = (outer: Node): boolean =>
      outer.startIndex === position && !/argument|list|pair|statement|initializer|body|assignment/.test(outer.type);
    while (node?.parent && isPartOf(node.parent)) node = node.parent;
    return node ?? undefined;
  }

  /** The calls and annotations with any of some names, given as the alternatives of a regular expression. */
  calls(names: string): Call[] {
    return this.nodesAt(new RegExp(`\\b(?:${names})\\b`, "g")).flatMap(({ node, match }) => {
      const call = node.text === match[0] ? callNamedBy(node) : undefined;
      return call?.name === match[0] ? call : [];
    });
  }

  /** Reads a node once for each item of the loop around it, with the loop's variables bound. With no loop, once. */
  unroll(node: Node, read: () => void, loop: Loop | undefined = loopAround(node)): void {
    const list = loop && this.literalOf(loop.over);
    // A list that is written elsewhere stands for its items.
    const items = list && (literalItems(list) ?? (callOf(list) ? undefined : [list]));
    if (!loop || !items?.length) {
      read();
      return;
    }
    const { bound, loopItem } = this;
    for (const [index, item] of items.entries()) {
      this.bound = new Map([...bound, ...bind(loop.pattern, item)]);
      this.loopItem = `${loopItem}/${index}`;
      read();
    }
    Object.assign(this, { bound, loopItem });
  }

  /** An expression without its brackets, and with the current item in place of a loop's variable. */
  substituted(start: Node): Node {
    const node = unwrapped(start);
    if (this.bound.size === 0) return node;
    if (NAME.test(node.type)) return unwrapped(this.bound.get(node.text) ?? node);
    const member = memberOf(node);
    return (member && literalEntries(this.substituted(member.object)).get(member.word.text)) ?? node;
  }

  /** The same, with each name that this file gives a value replaced by that value. */
  literalOf(start: Node, depth: number = 0): Node {
    const node = this.substituted(start);
    if (depth > DEEPEST_VALUE) return node;
    const member = memberOf(node);
    const value = member
      ? literalEntries(this.literalOf(member.object, depth + 1)).get(member.word.text)
      : NAME.test(node.type) && this.assignedTo(node);
    return value ? this.literalOf(value, depth + 1) : node;
  }

  localOf(node: Node): Binding | undefined {
    const name = node.type === "variable_name" ? namedChildrenOf(node)[0] : node;
    return name && NAME.test(node.type) ? this.source.outline.locals.bindingOf(name) : undefined;
  }

  private assignedTo(name: Node): Node | undefined {
    const { outline, root } = this.source;
    const local = this.localOf(name);
    if (local) return local.value;
    const { text } = name;
    // Of several values, the first is the default.
    const line = outline.definitions.find(
      (other) =>
        other.name === text && /^(variable|field)$/.test(other.kind) && (other.parent < 0 || /^[A-Z]/.test(text)),
    )?.line;
    if (line === undefined) return undefined;
    const [declaration] = root
      .descendantsOfType(
        ["variable_declarator", "assignment", "var_spec"],
        { row: line - 1, column: 0 },
        { row: line, column: 0 },
      )
      .filter(
        (node) =>
          namedChildrenOf(node)[0]?.text === text &&
          (node.endIndex <= name.startIndex || nearestAround(name, isFunctionSyntax)),
      );
    const value = field(declaration, "value") ?? field(declaration, "right");
    return value?.type === "expression_list" && value.namedChildCount === 1 ? namedChildrenOf(value)[0] : value;
  }

  /** The items of a list, or the one value that stands in its place. */
  items(node: Node | undefined): Node[] {
    if (!node) return [];
    const items = literalItems(this.literalOf(node));
    return (
      items?.flatMap((item) => (/^(spread_element|list_splat)$/.test(item.type) ? this.items(item) : item)) ?? [node]
    );
  }

  entries(node: Node | undefined): Map<string, Node> {
    return literalEntries(node && this.literalOf(node));
  }

  /** The text of a string that is written out in full. */
  text(node: Node | undefined): string | undefined {
    const parts = node && this.spell(node);
    return parts?.every((part) => typeof part === "string") ? parts.join("") : undefined;
  }

  /** The texts of a list of strings. A constant, such as `http.MethodGet`, goes by its last name. */
  words(node: Node | undefined): string[] {
    return this.items(node).map((item) => this.text(item) ?? this.substituted(item).text.replace(/.*[.:]/s, ""));
  }

  spell(node: Node | undefined): Spelling {
    return spell(node, this);
  }

  get hasBareInterpolation(): boolean {
    return this.source.language.name === "kotlin";
  }

  /** A local, or what has no chain, is only shown: nothing else can be looked up by its name. */
  unspelled(start: Node): Chain {
    const node = this.substituted(start);
    const chain = this.chainOf(node);
    const isLocal = this.localOf(node) !== undefined && !callOf(this.literalOf(node));
    const shown = /^[\w$.:>-]+$/.test(node.text) ? node.text.match(/\w+/g) : undefined;
    return chain[0] === UNKNOWN || isLocal ? [UNKNOWN, ...(shown ?? [])] : chain;
  }

  chainOf(start: Node): Chain {
    const node = this.substituted(start);
    const call = callOf(node);
    const specifier = call && /^(require|import)$/.test(call.name) && !call.receiver && this.text(call.args[0]);
    if (specifier) return [LOADED, specifier];
    const member = memberOf(node);
    if (member) return [...this.chainOf(member.object), member.word.text];
    return node.type === "shorthand_property_identifier" ? [node.text] : this.source.outline.locals.read(node);
  }

  calleeOf({ callee, receiver, name }: Call): Chain {
    return callee ? this.chainOf(callee) : [...(receiver ? this.chainOf(receiver) : [THIS]), name];
  }

  /** What may be the handler in an expression, the likeliest first. A wrapper stands for what it wraps. */
  handlersOf(start: Node | undefined, depth: number = 0): Chain[] {
    if (!start || depth > DEEPEST_VALUE) return [];
    const written = this.substituted(start);
    const node = (NAME.test(written.type) && this.localOf(written)?.value) || written;
    if (isFunctionSyntax(node)) return isFunctionSyntax(written) ? [] : [[written.text]];
    const call = callOf(node);
    if (!call || this.chainOf(node)[0] === LOADED) return isText(node) ? [] : [this.chainOf(node)];
    if (call.name === "bind") return this.handlersOf(call.receiver, depth + 1);
    if (call.args.some(isFunctionSyntax)) return [];
    const wrapped = call.args.toReversed().flatMap((inner) => this.handlersOf(inner, depth + 1));
    return [...wrapped, [...this.calleeOf(call), CALL]];
  }

  scopeOf(node: Node): number {
    return this.source.outline.scopeOf(node);
  }

  /** A router with no name. It is numbered, since its position would change with every edit above it. */
  anonymousRouter(key: string | number): Chain {
    return [MADE, this.routers.of(String(key))];
  }

  /** The definition that a declaration makes. */
  chainOfDefinition(declaration: Node): Chain {
    return [DEFINED, this.scopeOf(field(declaration, "name") ?? declaration)];
  }

  placeOf({ word, node }: Call): { scope: number; line: number; endLine: number } {
    return { scope: this.scopeOf(word), line: lineOf(word), endLine: endLineOf(node) };
  }
}
