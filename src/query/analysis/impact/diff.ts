import { compareText, unique } from "../../../base/collections.js";
import { InputError } from "../../../base/errors.js";
import {
  type Checkout,
  commitOf,
  committedChanges,
  mergeBase,
  openCheckout,
  uncommittedChanges,
} from "../../../base/git.js";
import { isOntologyFile } from "../../../sources/substrate/source-paths.js";
import type { Ontology } from "../../tools/ontology.js";

/** The source files changed since a ref parted from HEAD, uncommitted edits included; or those of a range, `a..b`. */
export async function changedSince({ sourceRoot, substrate }: Ontology, ref: string): Promise<string[]> {
  if (!sourceRoot) throw new InputError("A diff needs the source checkout, and none is known. Pass --source DIR.");
  const checkout = await openCheckout(sourceRoot);
  if (!checkout)
    throw new InputError(`${sourceRoot} is not a git checkout, so it has no diff. Name the files instead.`);
  // Before the first commit, all that there is counts as uncommitted.
  const isNew = !checkout.head && ref === "HEAD";
  const paths = isNew ? await uncommittedChanges(checkout) : await changesOf(checkout, ref);
  return unique(paths)
    .filter((path) => !isOntologyFile(substrate, sourceRoot, path))
    .sort(compareText);
}

async function changesOf(checkout: Checkout, ref: string): Promise<string[]> {
  const [, from = "", dots, to] = /^(.*?)(?:(\.{2,3})(.*))?$/s.exec(ref) ?? [];
  const [start, end] = [await requireCommit(checkout, from), await requireCommit(checkout, to)];
  const base = dots === ".." || start === end ? start : ((await mergeBase(checkout, start, end)) ?? start);
  return [...(await committedChanges(checkout, base, end)), ...(dots ? [] : await uncommittedChanges(checkout))];
}

async function requireCommit(checkout: Checkout, ref: string | undefined): Promise<string> {
  const commit = !ref || ref === "HEAD" ? checkout.head : await commitOf(checkout, ref);
  if (commit) return commit;
  const remedy = checkout.shallow ? "The clone is shallow: fetch more of it." : "Give a branch, tag or commit.";
  throw new InputError(`git knows no commit ${JSON.stringify(ref || "HEAD")} in ${checkout.folder}. ${remedy}`);
}
