// Lists, maps and strings as they are written, whichever grammar they come from.
import type { Node } from "web-tree-sitter";
import { field, namedChildrenOf } from "../../parse/syntax.js";
import { callOf } from "./calls.js";
import { wholeMatchOf } from "./patterns.js";

const LIST = wholeMatchOf(`array list tuple set (symbol|string)_array literal_value collection_(literal|expression)
  (initializer|element_binding|array_creation)_expression element_value_array_initializer expression_list`);
const ITEM = /^(literal_element|array_element_initializer|argument|collection_element|expression_element)$/;
const ENTRY = /^(pair|keyed_element|array_element_initializer)$/;
const STRING = wholeMatchOf(`((template|raw|interpreted|verbatim|encapsed|bare|multiline)_)?string(_literal)?
  interpolated_string_expression [a-z_]+_symbol`);
const PLAIN_PIECE = /content$|fragment$|^escape|_(start|end|quote)$/;
const WRAPPER = wholeMatchOf(`(parenthesized|as|satisfies|non_null)_expression await(_expression)?
  literal_element spread_element list_splat`);

/** The expression inside brackets, casts and the like. */
export function unwrapped(node: Node): Node {
  const isAddress = node.type === "unary_expression" && node.text.startsWith("&");
  const inner = isAddress || WRAPPER.test(node.type) ? namedChildrenOf(node)[0] : undefined;
  return inner ? unwrapped(inner) : node;
}

function bodyOf(node: Node): Node {
  if (node.type === "composite_literal") return field(node, "body") ?? node;
  const last = /array_creation_expression$/.test(node.type) ? node.lastNamedChild : null;
  return last?.type === "initializer_expression" ? last : node;
}

/** Undefined for what is no list. */
export function literalItems(node: Node): Node[] | undefined {
  const call = callOf(node);
  if (call) return /^(arrayOf|listOf)$/.test(call.name) ? call.args : undefined;
  const body = bodyOf(node);
  if (!LIST.test(body.type)) return undefined;
  const inside = (item: Node): Node => {
    const inner = ITEM.test(item.type) ? namedChildrenOf(item).at(-1) : undefined;
    return inner ? inside(inner) : item;
  };
  return namedChildrenOf(body).map(inside);
}

export function literalEntries(node: Node | undefined): Map<string, Node> {
  const entries = new Map<string, Node>();
  for (const entry of namedChildrenOf(node && bodyOf(node))) {
    const [key, value] = ENTRY.test(entry.type) ? namedChildrenOf(entry) : [];
    if (key && value) entries.set(key.text.replace(/^:|^["']|["']$/g, ""), unwrapped(value));
    else if (entry.type === "shorthand_property_identifier") entries.set(entry.text, entry);
  }
  return entries;
}

export function isText(node: Node | undefined): boolean {
  return node !== undefined && STRING.test(node.type);
}

/** A string's text, and the expressions that are set into it. */
export function stringPieces(node: Node): (string | Node)[] {
  const { text, startIndex, type } = node;
  const [opening = "", flags = "", quote = ""] = /^([a-z@$:]*)#*("""|'''|["'`])/i.exec(text) ?? /^:?/.exec(text) ?? [];
  const isRaw = /[r@]/i.test(flags) || type.startsWith("raw");
  const plain = (from: number, to: number): string => {
    const piece = isRaw ? text.slice(from, to) : text.slice(from, to).replace(/\\([\\/"'])/g, "$1");
    return /[f$]/i.test(flags) ? piece.replace(/([{}])\1/g, "$1") : piece;
  };
  const pieces: (string | Node)[] = [];
  let position = opening.length;
  for (const interpolation of namedChildrenOf(node).filter((part) => !PLAIN_PIECE.test(part.type))) {
    const isBraced = /^(interpolation|template_substitution)$/.test(interpolation.type);
    const inner = isBraced
      ? namedChildrenOf(interpolation).find((part) => part.type !== "interpolation_brace")
      : undefined;
    // PHP's braces are no part of the interpolation.
    const brace = Number(!isBraced && text[interpolation.startIndex - startIndex - 1] === "{");
    pieces.push(plain(position, interpolation.startIndex - startIndex - brace), inner ?? interpolation);
    position = interpolation.endIndex - startIndex + brace;
  }
  pieces.push(plain(position, quote ? text.lastIndexOf(quote) : text.length));
  return pieces.filter((piece) => piece !== "");
}
