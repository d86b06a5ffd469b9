import type { Node } from "web-tree-sitter";
import { append } from "../../base/collections.js";
import { type Chain, INSTANCE, type Invocation, UNKNOWN } from "../facts.js";
import type { Reader } from "./expressions.js";
import type { Language } from "./language.js";
import type { Span } from "./spans.js";
import { partsOf } from "./syntax.js";

/** Locals defined from locals could otherwise make a chain as long as their function. */
const LONGEST_CHAIN = 48;

export interface Binding {
  name: Node;
  type?: Node;
  value?: Node;
}

interface Local extends Binding {
  scope: Span;
  /** Where its declaration ends. */
  from: number;
  chain?: Chain;
}

/** Reads expressions as chains, with each local replaced by what it holds, so that linking needs no locals. */
export class Locals implements Reader {
  private readonly byName = new Map<string, Local[]>();
  private inArguments = false;

  constructor(private readonly language: Language) {}

  /** Locals are declared in the order of the source. */
  declare(binding: Binding, scope: Span): void {
    const from = (binding.value ?? binding.name).endIndex;
    append(this.byName, binding.name.text, { ...binding, scope, from });
  }

  read(node: Node | undefined): Chain {
    const chain = (node && this.language.expressions[node.type]?.(node, this)) ?? [UNKNOWN];
    return chain.length > LONGEST_CHAIN ? [UNKNOWN, ...chain.slice(-2)] : chain;
  }

  /** A declared type says more than a first value does, unless it is one that cannot be read. */
  held({ type, value }: Omit<Binding, "name">): Chain {
    const declared = this.read(type);
    return declared[0] === UNKNOWN ? this.read(value) : [...declared, INSTANCE];
  }

  lookUp(name: Node): Chain {
    const { text, startIndex: position } = name;
    const around = this.byName.get(text)?.filter(({ scope }) => scope.start <= position && position < scope.end) ?? [];
    const local = around.findLast(({ from }) => from <= position);
    if (!local) return around.some((later) => later.name.startIndex > position) ? [UNKNOWN] : [text];
    if (!local.chain) {
      const { inArguments } = this;
      this.inArguments = true;
      local.chain = [UNKNOWN];
      local.chain = this.held(local);
      this.inArguments = inArguments;
    }
    return local.chain;
  }

  invocation(argumentList: Node | undefined): Invocation {
    if (!this.language.overloads || !argumentList) return {};
    // Of a call inside an argument, the number of its own arguments is enough.
    if (this.inArguments) return { arguments: partsOf(argumentList).map(() => [UNKNOWN]) };
    this.inArguments = true;
    const chains = partsOf(argumentList).map((argument) => this.read(argument));
    this.inArguments = false;
    return { arguments: chains };
  }
}
