import type { Contract } from "../facts/formats.js";
import { scalarsOf, type Tree, under } from "./tree.js";

const CONTRACT_SIGN = /(^|[{,])\s*["']?(openapi|swagger)["']?\s*:\s*["']?\d/m;
const PART_SIGN = /["']?operationId["']?\s*:|^[ \t]*["']?responses["']?\s*:\s*\{?\s*["']?(\d\d\d|default)\b/m;
const REFERENCE_SIGN = /^[ \t]*["']?(get|post|put|patch|delete|\/\S*?)["']?:\s*\{?\s*["']?\$ref/m;
/** `/components/pathItems/Order/get` is the deepest place for an operation. */
const DEEPEST_OPERATION = 4;

export function mayBeContract(text: string): boolean {
  return CONTRACT_SIGN.test(text) || PART_SIGN.test(text) || REFERENCE_SIGN.test(text);
}

/** The operations of an OpenAPI or Swagger document, or of a file that one refers to. */
export function readContract(root: Tree | undefined): Contract | undefined {
  if (!root) return undefined;
  const base = under(root, "basePath")?.text;
  const tags = under(root, "tags")?.children.map((tag) => [
    under(tag, "name")?.text,
    under(tag, "description")?.text ?? "",
  ]);
  const contract: Contract = {
    title: under(root, "info", "title")?.text,
    bases: base === undefined ? (basesOf(root) ?? []) : [base.replace(/\/$/, "")],
    operations: {},
    references: {},
    isDocument: (under(root, "openapi") ?? under(root, "swagger")) !== undefined,
    tags: Object.fromEntries(tags ?? []),
  };
  collect(root, [], contract);
  return contract.isDocument || Object.keys({ ...contract.operations, ...contract.references }).length > 0
    ? contract
    : undefined;
}

/** The path of each server's URL, with its variables at their defaults. */
function basesOf(holder: Tree | undefined): string[] | undefined {
  return under(holder, "servers")?.children.map((server) =>
    (under(server, "url")?.text ?? "")
      .replace(/\{([^}]+)\}/g, (all, name) => under(server, "variables", name, "default")?.text ?? all)
      .replace(/^([^/]*:)?\/\/[^/]*|^(\{[^}]*\}|\.|[^/]*[.:][^/]*)(?=\/|$)|\/$/g, "")
      .replace(/^(?=[^/])/, "/"),
  );
}

function collect(tree: Tree, keys: string[], contract: Contract, item?: Tree): void {
  const pointer = keys.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
  const target = under(tree, "$ref")?.text;
  if (target !== undefined) contract.references[pointer] = target;
  const isVerb = /^(get|put|post|delete|options|head|patch|trace)$/.test(tree.key ?? "") && tree.text === undefined;
  const isMarked =
    !(contract.isDocument && keys.length < 3) && (under(tree, "operationId") ?? under(tree, "responses"));
  if (target === undefined && (isVerb || (isMarked && tree.key !== "components"))) {
    contract.operations[pointer] = {
      id: under(tree, "operationId")?.text,
      bases: basesOf(tree) ?? basesOf(item),
      tags: scalarsOf(under(tree, "tags")),
      text: [under(tree, "summary"), under(tree, "description")].flatMap(scalarsOf).join("\n\n").trim(),
      line: tree.line,
      endLine: tree.endLine,
    };
  } else if (keys.length < DEEPEST_OPERATION) {
    for (const child of tree.children) {
      const isModel = /^(schemas|definitions|properties|parameters|responses|examples)$/.test(child.key ?? "");
      if (child.key !== undefined && !isModel) collect(child, [...keys, child.key], contract, tree);
    }
  }
}
