import type { Node } from "web-tree-sitter";
import { CALL, type Chain, INSTANCE, UNKNOWN } from "../facts/chain.js";
import type { ExpressionReader } from "./expressions.js";
import type { Language } from "./language.js";
import { Namesakes } from "./namesakes.js";
import type { SyntaxSpan } from "./spans.js";
import { field, namedChildrenOf } from "./syntax.js";

/** Locals defined from locals could otherwise make a chain as long as their function. */
const LONGEST_CHAIN = 48;

export interface Binding {
  name: Node;
  type?: Node;
  value?: Node;
}

interface Local extends Binding {
  scope: SyntaxSpan;
  /** Where its declaration ends. */
  from: number;
  held?: Chain;
}

/** Reads expressions as chains, with each local replaced by what it holds, so that linking needs no locals. */
export class Locals implements ExpressionReader {
  private readonly byName = new Map<string, Namesakes<Local>>();
  private readonly byNode = new Map<number, Chain>();

  constructor(private readonly language: Language) {}

  /** Locals are declared in the order of the source. */
  declare(binding: Binding, scope: SyntaxSpan): void {
    const from = (binding.value ?? binding.name).endIndex;
    const { text } = binding.name;
    const namesakes = this.byName.get(text) ?? new Namesakes();
    namesakes.add({ ...binding, scope, from });
    this.byName.set(text, namesakes);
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

  isLocal({ text, startIndex: position }: Node): boolean {
    return Boolean(this.byName.get(text)?.around(position).length);
  }

  /** The declaration of the local that a name means at its place. */
  bindingOf({ text, startIndex: position }: Node): Binding | undefined {
    return this.byName
      .get(text)
      ?.around(position)
      .findLast(({ from }) => from <= position);
  }

  lookUp(name: Node): Chain {
    const { text, startIndex: position } = name;
    const namesakes = this.byName.get(text);
    if (!namesakes) return [text];
    const around = namesakes.around(position);
    const local = around.findLast(({ from }) => from <= position);
    if (local) {
      if (!local.held) {
        local.held = [UNKNOWN];
        local.held = this.held(local);
      }
      return local.held;
    }
    return around.some((later) => later.name.startIndex > position) ? [UNKNOWN] : [text];
  }

  invocation(call: Node): number {
    return this.language.overloads ? this.argumentsOf(call).length : CALL;
  }

  argumentsOf(call: Node): Node[] {
    return this.language.argumentsOf?.(call) ?? namedChildrenOf(field(call, "arguments"));
  }
}
