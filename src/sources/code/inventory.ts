import { groupBy } from "../../base/collections.js";
import type { FileFacts } from "./facts/file.js";

/** Only its text is known. */
export function isInventory({ code, document, contract, settings, manifest }: FileFacts): boolean {
  return !(code ?? document ?? contract ?? settings ?? manifest);
}

export function countUnparsed(files: FileFacts[]): Record<string, number> {
  const byLanguage = groupBy(files.filter(isInventory), ({ lang }) => lang);
  return Object.fromEntries([...byLanguage].map(([lang, { length }]) => [lang, length]));
}
