import type { Contract, Operation } from "../facts.js";
import { type Tree, textsOf, under } from "./tree.js";

const METHODS = /^(get|put|post|delete|options|head|patch|trace)$/;
const CONTRACT_SIGN = /(^|[{,])\s*["']?(openapi|swagger)["']?\s*:\s*["']?\d/m;
const PART_SIGN = /["']?operationId["']?\s*:/;

export function mayBeContract(text: string): boolean {
  return CONTRACT_SIGN.test(text) || PART_SIGN.test(text);
}

/** The operations of an OpenAPI or Swagger document, or of a file that one refers to for a path. */
export function readContract(root: Tree | undefined): Contract | undefined {
  if (!under(root, "openapi") && !under(root, "swagger")) {
    const parts =
      root &&
      [{ ...root, key: "" }, ...(under(root, "paths") ?? root).children].flatMap((item) => operationsOf(item, ""));
    return parts?.length ? { operations: [], parts, references: [], tags: {} } : undefined;
  }
  const base = under(root, "basePath")?.text?.replace(/\/$/, "") ?? "";
  const items = under(root, "paths")?.children ?? [];
  const tags = under(root, "tags")?.children.map((tag) => [
    under(tag, "name")?.text,
    under(tag, "description")?.text ?? "",
  ]);
  return {
    operations: items.flatMap((item) => operationsOf(item, base)),
    parts: [],
    references: items.flatMap((item) =>
      textsOf(under(item, "$ref")).map((target) => ({ route: base + item.key, target })),
    ),
    tags: Object.fromEntries(tags ?? []),
  };
}

function operationsOf(item: Tree, base: string): Operation[] {
  return item.children
    .filter(({ key = "", text }) => METHODS.test(key) && text === undefined)
    .map((operation) => ({
      method: operation.key?.toUpperCase() ?? "",
      route: base + item.key,
      id: under(operation, "operationId")?.text,
      tags: textsOf(under(operation, "tags")),
      text: [under(operation, "summary"), under(operation, "description")].flatMap(textsOf).join("\n\n").trim(),
      line: operation.line,
      endLine: operation.endLine,
    }));
}
