import type { Node } from "web-tree-sitter";
import { groupBy } from "../../../base/collections.js";
import { CALL, type Chain, INSTANCE, UNKNOWN } from "../facts/chain.js";
import type { ExpressionReader } from "./expressions.js";
import type { Language } from "./language.js";
import { Spans, type SyntaxSpan } from "./spans.js";
import { field, namedChildrenOf } from "./syntax.js";

/** Locals defined from locals could otherwise make a chain as long as their function. */
const LONGEST_CHAIN = 48;

export interface Binding {
  name: Node;
  type?: Node;
  value?: Node;
}

/** Its span is its scope. */
export interface Local extends Binding, SyntaxSpan {
  /** Where its declaration ends. */
  from: number;
  held?: Chain;
}

/** Reads expressions as chains, with each local replaced by what it holds, so that linking needs no locals. */
export class Locals implements ExpressionReader {
  /** A generated file may have thousands of locals of one name, so they are found by place. */
  private readonly byName = new Map<string, Spans<Local>>();
  private readonly byNode = new Map<number, Chain>();

  constructor(
    private readonly language: Language,
    locals: Local[],
  ) {
    for (const [name, namesakes] of groupBy(locals, ({ name }) => name.text))
      this.byName.set(name, new Spans(namesakes));
  }

  read(node: Node | undefined): Chain {
    if (!node) return [UNKNOWN];
    let chain = this.byNode.get(node.id);
    if (!chain) {
      // For a local that is defined from itself.
      this.byNode.set(node.id, [UNKNOWN]);
      chain = this.language.expressions[node.type]?.(node, this) ?? [this.language.guessed ? node.text : UNKNOWN];
      if (chain.length > LONGEST_CHAIN) chain = [UNKNOWN, ...chain.slice(-2)];
      this.byNode.set(node.id, chain);
    }
    return chain;
  }

  /** A declared type says more than a first value does, unless it is one that cannot be read. */
  held({ name, type, value }: Partial<Binding>): Chain {
    const declared = this.read(type);
    if (declared[0] !== UNKNOWN) return [...declared, INSTANCE];
    return (!value && name && this.language.boundTo?.(name, this)) || this.read(value);
  }

  isLocal({ text, startIndex }: Node): boolean {
    return (this.byName.get(text)?.indexAt(startIndex) ?? -1) >= 0;
  }

  /** The declaration of the local that a name means at its place. */
  bindingOf({ text, startIndex }: Node): Binding | undefined {
    return lastDeclared(this.byName.get(text)?.around(startIndex) ?? [], startIndex);
  }

  lookUp({ text, startIndex }: Node): Chain {
    const around = this.byName.get(text)?.around(startIndex);
    if (!around) return [text];
    const local = lastDeclared(around, startIndex);
    // A local that is declared further on still hides what the name means outside.
    if (!local) return around.some(({ name }) => name.startIndex > startIndex) ? [UNKNOWN] : [text];
    if (!local.held) {
      // This stands while it is worked out, for a local that is defined from itself.
      local.held = [UNKNOWN];
      local.held = this.held(local);
    }
    return local.held;
  }

  invocation(call: Node): number {
    return this.language.overloads ? this.argumentsOf(call).length : CALL;
  }

  argumentsOf(call: Node): Node[] {
    return this.language.argumentsOf?.(call) ?? namedChildrenOf(field(call, "arguments"));
  }
}

/** Of the locals whose declarations end before a position, the last in the source. */
function lastDeclared(locals: Local[], position: number): Local | undefined {
  let last: Local | undefined;
  for (const local of locals)
    if (local.from <= position && (!last || local.name.startIndex > last.name.startIndex)) last = local;
  return last;
}
