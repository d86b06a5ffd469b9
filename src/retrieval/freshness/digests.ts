// Compares a checkout with the digests of what was extracted or indexed. This needs no git.
import { resolve } from "node:path";
import { stampOf } from "../../base/stamps.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { sourceDigest } from "../../sources/substrate/manifest.js";
import { readSource } from "../../sources/substrate/source-paths.js";
import type { CheckoutSurvey } from "./survey.js";

/** Each update compares every file, so only a file that has been written to since is read here. */
export async function surveyDigests(
  { source, files, settings, history }: Ontology,
  root: string,
): Promise<CheckoutSurvey> {
  const behind = new Set(source.behind);
  return {
    head: (await history.head()) ?? null,
    changed: source.behind,
    differs(path: string): boolean {
      const [, stamp, digest] = files.source().get(path) ?? [];
      if (stamp === undefined || stampOf(resolve(root, path)).text === stamp) return behind.has(path);
      const bytes = readSource(root, path);
      const extracted = Object.hasOwn(settings.manifest.files, path) ? settings.manifest.files[path] : undefined;
      return !bytes || sourceDigest(bytes) !== (extracted ?? (behind.has(path) ? "" : digest));
    },
  };
}
