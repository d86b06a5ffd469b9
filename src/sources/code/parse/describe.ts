// What a definition says of itself: its signature, its annotations and its comment.
import type { Node } from "web-tree-sitter";
import type { Definition } from "../facts/code.js";
import type { Language } from "./language.js";
import { endLineOf, field, lineOf, namedChildrenOf } from "./syntax.js";

const LONGEST_SIGNATURE = 300;
const LONGEST_DOC = 2000;
const ANNOTATION = /^(decorator|(marker_)?annotation|attribute_item|attribute_list|annotated_expression)$/;
const MAGIC_COMMENT = /^#!|^# *(frozen_string_literal|typed|encoding):/;
const LEGAL_NOTICE = /copyright|spdx-license|licensed under|\blicense\b.*\bfile\b/i;

type Description = Pick<Definition, "line" | "endLine" | "signature" | "doc" | "docLine" | "annotations"> & {
  /** Where its first annotation starts. */
  start: number;
};

/** `body` is where the signature ends. */
export function describe(node: Node, body: Node | undefined, language: Language, text: string): Description {
  const outer = outermost(node, language);
  const above = linesAbove(outer);
  const comments = above.filter(isComment);
  const modifiers = namedChildrenOf(outer).flatMap((part) =>
    part.type === "modifiers" ? namedChildrenOf(part) : part,
  );
  const annotations = [...above, ...modifiers].filter((part) => ANNOTATION.test(part.type));

  // The signature runs up to the body, without its annotations and any comment just before the body.
  let signature = "";
  let position = outer.startIndex;
  const remark = body?.previousSibling;
  const end = remark && isComment(remark) ? firstOfRun(remark).startIndex : (body?.startIndex ?? node.endIndex);
  for (const { startIndex, endIndex } of annotations) {
    if (startIndex < position || endIndex > end) continue;
    signature += text.slice(position, startIndex);
    position = endIndex;
  }
  signature += text.slice(position, Math.min(end, position + 4 * LONGEST_SIGNATURE));
  const doc = (body && language.docstring?.(body)) ?? uncomment(comments);
  return {
    start: Math.min(node.startIndex, ...annotations.map(({ startIndex }) => startIndex)),
    line: Math.min(lineOf(outer), ...annotations.map(lineOf)),
    endLine: endLineOf(node),
    signature: cut(signature.replace(/\s+/g, " ").replace(/^ |\s*(=>|[=:;{])?\s*$/g, ""), LONGEST_SIGNATURE),
    doc: cut(doc, LONGEST_DOC) || undefined,
    docLine: comments[0] && lineOf(comments[0]),
    annotations: annotations.length > 0 ? annotations.flatMap(annotationNames) : undefined,
  };
}

/** The comment that opens a file, unless it is a legal notice or belongs to the first definition. */
export function describeFile(root: Node, language: Language, taken: Set<number | undefined>): string | undefined {
  const opening: Node[] = [];
  for (let node = root.firstNamedChild; node && isComment(node); node = node.nextNamedSibling) {
    if (taken.has(lineOf(node))) break;
    opening.push(node);
  }
  const doc = language.docstring?.(root) ?? uncomment(opening);
  return LEGAL_NOTICE.test(doc) ? undefined : cut(doc, LONGEST_DOC) || undefined;
}

export function bodyOf(node: Node): Node | undefined {
  return field(node, "body") ?? field(node, "value") ?? field(node, "right") ?? fieldsOf(field(node, "type"));
}

/** The braces of a type that is written as `type Name struct {…}`. */
function fieldsOf(type: Node | undefined): Node | undefined {
  return type && /^(struct|interface)_type$/.test(type.type) ? (type.child(1) ?? undefined) : undefined;
}

function outermost(node: Node, { wrappers = [] }: Language): Node {
  let outer = node;
  for (let parent = node.parent; parent && wrappers.includes(parent.type); parent = parent.parent) {
    const { type } = outer;
    if (namedChildrenOf(parent).filter((part) => part.type === type).length > 1) break;
    outer = parent;
  }
  return outer;
}

/** The comments and annotations that stand directly above a node. */
function linesAbove(node: Node): Node[] {
  const above: Node[] = [];
  let next = node;
  // The comment above the first statement of a body can stand outside that body.
  const first =
    node.previousNamedSibling ?? (node.parent?.type === "body_statement" && node.parent.previousNamedSibling);
  for (let previous = first || null; previous; previous = previous.previousNamedSibling) {
    if (!isComment(previous) && !ANNOTATION.test(previous.type)) break;
    if (endLineOf(previous) < lineOf(next) - 1) break;
    // One that is indented further trails the line before.
    if (isComment(previous) && previous.startPosition.column > node.startPosition.column) break;
    above.unshift(previous);
    next = previous;
  }
  return above;
}

function isComment(node: Node): boolean {
  return node.type.endsWith("comment");
}

function firstOfRun(comment: Node): Node {
  const previous = comment.previousSibling;
  return previous && isComment(previous) ? firstOfRun(previous) : comment;
}

function annotationNames(node: Node): string[] {
  const isList = node.type === "attribute_list" || node.type === "annotated_expression";
  const each = isList ? node.descendantsOfType(["attribute", "annotation"]) : [node];
  return each.map(({ text }) => /cfg\(test\)|[\w.:]+/.exec(text)?.[0] ?? "");
}

function uncomment(comments: Node[]): string {
  return comments
    .filter(({ text }) => !MAGIC_COMMENT.test(text))
    .flatMap(({ text }) => text.trimEnd().split("\n"))
    .map((line) => line.replace(/\s*\*+\/$/, "").replace(/^\s*(\/\*+!?|\/\/+!?|\*+|#+|--+) ?/, ""))
    .join("\n")
    .trim();
}

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\s+\S*$/, "")} …` : text;
}

/** A field's line, up to its value, which may be a secret. */
export function describeField(name: Node, text: string): string {
  const start = Math.max(name.startIndex - name.startPosition.column, name.startIndex - LONGEST_SIGNATURE);
  const before = text.slice(start, name.startIndex).replace(/^.*[;{(,=]\s*/, "");
  const rest = /^[^=;{)\n]*/.exec(text.slice(name.startIndex, name.endIndex + LONGEST_SIGNATURE))?.[0] ?? "";
  return cut((before + rest.replace(/\s*(\/\/|#|["'`]).*|[,\s]*$/, "")).replace(/\s+/g, " ").trim(), LONGEST_SIGNATURE);
}
