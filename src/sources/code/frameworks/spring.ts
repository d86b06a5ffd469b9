import type { Node } from "web-tree-sitter";
import type { KeyRead, Spelling } from "../facts.js";
import type { Findings, Framework } from "../parse/framework.js";
import type { Outline } from "../parse/outline.js";
import { field, isString, lineOf, partsOf, spell, unquote } from "../parse/syntax.js";

const MAPPING = /^(Get|Post|Put|Delete|Patch|Request)Mapping$/;
const PLACEHOLDER = /\$\{([\w.[\]-]+)/g;

function nameOf(annotation: Node): string {
  return field(annotation, "name")?.text.replace(/.*\./, "") ?? "";
}

/** The values of an annotation's elements. One with no name is `value`, and an array is its items. */
function valuesOf(annotation: Node | undefined, ...names: string[]): Node[] {
  return partsOf(field(annotation, "arguments"))
    .filter((argument) => names.includes(field(argument, "key")?.text ?? "value"))
    .map((argument) => (field(argument, "key") && field(argument, "value")) || argument)
    .flatMap((value) => (value.type === "element_value_array_initializer" ? partsOf(value) : value));
}

function pathsOf(mapping: Node | undefined): Spelling[] {
  const values = valuesOf(mapping, "value", "path");
  return values.length > 0 ? values.map((value) => spell(value) ?? [[value.text]]) : [[]];
}

function routes(annotation: Node, outline: Outline): Findings["routes"] {
  const verb = MAPPING.exec(nameOf(annotation))?.[1];
  const method = annotation.parent?.parent;
  if (!verb || method?.type !== "method_declaration") return [];
  const onType = partsOf(partsOf(method.parent?.parent).find(({ type }) => type === "modifiers"));
  // A client declares the routes that it calls in the same way.
  if (onType.some((other) => nameOf(other) === "FeignClient")) return [];
  const listed = valuesOf(annotation, "method").map(({ text }) => text.replace(/.*\./, ""));
  const verbs = verb === "Request" ? (listed.length > 0 ? listed : ["ANY"]) : [verb.toUpperCase()];
  const scope = outline.scopeOf(annotation);
  return pathsOf(onType.find((other) => nameOf(other) === "RequestMapping")).flatMap((prefix) =>
    pathsOf(annotation).flatMap((path) => {
      const route = path.length > 0 ? [...prefix, "/", ...path] : prefix;
      return verbs.map((name) => ({ method: name, route, scope, handler: scope, line: lineOf(annotation) }));
    }),
  );
}

function keys(annotation: Node): { key: Spelling; at: Node }[] {
  const spelled = (...names: string[]): Spelling[] => valuesOf(annotation, ...names).map((value) => spell(value) ?? []);
  if (/^ConditionalOn(Boolean)?Property$/.test(nameOf(annotation))) {
    const prefix = spelled("prefix").flatMap((parts) => [...parts, "."]);
    return spelled("name", "value").map((name) => ({ key: [...prefix, ...name], at: annotation }));
  }
  if (nameOf(annotation) === "ConfigurationProperties") {
    const [prefix = []] = spelled("prefix", "value");
    const bound = boundFields(annotation.parent?.parent).map((at) => {
      return { key: [...prefix, ".", at.text.replace(/(?<=[a-z\d])[A-Z]/g, "-$&").toLowerCase()], at };
    });
    return [{ key: prefix, at: annotation }, ...bound];
  }
  return annotation
    .descendantsOfType("string_literal")
    .filter(isString)
    .flatMap((at) => [...unquote(at.text).matchAll(PLACEHOLDER)].map(([, key = ""]) => ({ key: [key], at })));
}

/** The names of a class's instance fields, or of a record's components. */
function boundFields(type: Node | null | undefined): Node[] {
  const components = type?.type === "record_declaration" ? partsOf(field(type, "parameters")) : [];
  const fields = partsOf(field(type, "body")).filter(
    (part) => part.type === "field_declaration" && !/\bstatic\b/.test(part.text),
  );
  return [...components, ...fields.map((part) => field(part, "declarator"))].flatMap(
    (part) => field(part, "name") ?? [],
  );
}

export const spring: Framework = {
  family: "java",
  trigger: /Mapping\b|\$\{|@ConditionalOn|@ConfigurationProperties/,
  query: "[(annotation) (marker_annotation)] @annotation",
  read({ annotation }, outline) {
    if (!annotation) return {};
    const via = `@${nameOf(annotation)}`;
    const reads = keys(annotation).map(
      ({ key, at }): KeyRead => ({ key, via, scope: outline.scopeOf(at), line: lineOf(at) }),
    );
    return { routes: routes(annotation, outline), reads };
  },
};
