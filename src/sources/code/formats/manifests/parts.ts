// What the manifests of several ecosystems have in common.
import type { Dependency, PackageManifest } from "../../facts/formats.js";
import { type Tree, under } from "../tree.js";

export function identity(tree: Tree | undefined): Pick<PackageManifest, "name" | "description"> {
  return { name: under(tree, "name")?.text || undefined, description: under(tree, "description")?.text };
}

/** `name = "1.0"` or `name = { version = "1.0" }`. */
export function table(tree: Tree | undefined, scope: string): Dependency[] {
  return (tree?.children ?? []).map((item) => {
    return { name: item.key ?? "", version: item.text ?? under(item, "version")?.text, scope, line: item.line };
  });
}

/** Blanks out what matches, and keeps every position and line. */
export function blankedOut(text: string, pattern: RegExp): string {
  return text.replace(pattern, (part) => part.replace(/[^\n]/g, " "));
}

export function tagIn(xml: string, name: string): string | undefined {
  return new RegExp(`<${name}>([^<]*)`).exec(xml)?.[1]?.trim();
}
