// The string that an expression spells. What its file does not settle is left as a chain, for linking to resolve.
import type { Node } from "web-tree-sitter";
import { type Chain, type Spelling, UNKNOWN } from "../../facts/chain.js";
import { field, namedChildrenOf } from "../../parse/syntax.js";
import { type Call, callOf } from "./calls.js";
import { isText, literalItems, stringPieces } from "./literals.js";

interface Names {
  /** What a name holds, as far as the file says. */
  literalOf(node: Node): Node;
  /** A value that is not spelled out, as something to look up or to show. */
  unspelled(node: Node): Chain;
  /** The grammar leaves `$name` in the text of a string. */
  hasBareInterpolation: boolean;
}

type Speller = (node: Node | undefined) => Spelling;

/** Names can be defined from each other in a circle. */
const DEEPEST_PART = 12;

export function spell(written: Node | undefined, names: Names, depth: number = 0): Spelling {
  if (!written) return [];
  if (depth > DEEPEST_PART) return [[UNKNOWN]];
  const node = names.literalOf(written);
  const inner: Speller = (part) => spell(part, names, depth + 1);
  if (isText(node)) {
    const plain = (piece: string): Spelling => (names.hasBareInterpolation ? withBareInterpolation(piece) : [piece]);
    return stringPieces(node).flatMap((piece) => (typeof piece === "string" ? plain(piece) : inner(piece)));
  }
  const [left, right] = [field(node, "left"), field(node, "right")];
  const operator = left && right && node.child(1)?.text;
  if (operator === "+" || operator === ".") return [...inner(left), ...inner(right)];
  if (operator === "%" && right) return filled(inner(left), (literalItems(right) ?? [right]).map(inner));
  if (node.type === "concatenated_string") return namedChildrenOf(node).flatMap(inner);
  const call = callOf(node);
  return (call && resultOf(call, inner)) ?? [names.unspelled(written)];
}

/** What the usual functions on strings give. */
function resultOf({ name, receiver, callee, args, options }: Call, inner: Speller): Spelling | undefined {
  if (/^[sS]printf$|^[fF]ormat(ted)?$/.test(name)) {
    const isMethod = receiver !== undefined && !/^(fmt|[sS]tring)$/.test(receiver.text);
    const [format, ...values] = isMethod ? [receiver, ...args, ...options.values()] : args;
    return filled(inner(format), values.map(inner));
  }
  if (/^((posix)?path|url)\.[jJ]oin(Path)?$/.test(callee?.text ?? ""))
    return args.flatMap((part, index) => (index > 0 ? ["/", ...inner(part)] : inner(part)));
  if (name === "nameof") return [args[0]?.text.replace(/.*\./, "") ?? ""];
  // A value that is read from the settings goes by its key.
  const key = /^get|env$|^config$/i.test(name) && isText(args[0]) ? inner(args[0]).join("") : "";
  return /^[\w.:-]+$/.test(key) ? [[UNKNOWN, key]] : undefined;
}

function withBareInterpolation(piece: string): Spelling {
  return piece.split(/(?<!\\)\$(\w+)/).map((part, index) => (index % 2 ? [part] : part.replaceAll("\\$", "$")));
}

/** A format string, with each value in its place. */
function filled(format: Spelling, values: Spelling[]): Spelling {
  const left = [...values];
  const placeholder = /%[sdv]/.test(format.join("")) ? /%[sdv]/ : /\{\w*\}/;
  return format.flatMap((part): Spelling => {
    if (typeof part !== "string") return [part];
    return part
      .split(placeholder)
      .flatMap((piece, index) => (index > 0 ? [...(left.shift() ?? [[UNKNOWN]]), piece] : [piece]));
  });
}
