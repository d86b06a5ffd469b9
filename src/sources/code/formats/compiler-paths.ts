// The parts of a tsconfig.json that say where imports lead.
import type { CompilerPaths } from "../facts/formats.js";
import { baseNameOf } from "../files/paths.js";
import { listsOf, readJsonTree, scalarsOf, under } from "./tree.js";

/** One that governs the files under its folder. Any other counts only where one of these extends it. */
export function isProjectConfiguration(path: string): boolean {
  return /^[jt]sconfig.*\.json$/.test(baseNameOf(path));
}

export function readCompilerPaths(path: string, text: string): CompilerPaths | undefined {
  const mayBeBase =
    path.endsWith(".json") && /"compilerOptions"\s*:|json\.schemastore\.org\/tsconfig|^\s*\{\s*"extends"/.test(text);
  if (!isProjectConfiguration(path) && !mayBeBase) return undefined;
  const root = readJsonTree(text);
  const option = (name: string): string | undefined => under(root, "compilerOptions", name)?.text;
  const paths = under(root, "compilerOptions", "paths");
  return {
    extends: scalarsOf(under(root, "extends")),
    baseUrl: option("baseUrl"),
    outDir: option("outDir"),
    rootDir: option("rootDir"),
    paths: paths && listsOf(paths.children),
  };
}
