// Compares a checkout with the indexed commit, for a substrate that has no digests.
import { OperationError } from "../../base/errors.js";
import { commitOf, mergeBase, openCheckout } from "../../base/git.js";
import { changesIn } from "../../base/git-changes.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { isOntologyFile } from "../../sources/substrate/source-paths.js";
import type { CheckoutSurvey } from "./survey.js";

export async function surveyHistory({ settings, substrate }: Ontology, root: string): Promise<CheckoutSurvey> {
  const recorded = settings.manifest.commit;
  let head: string | null = null;
  const unknown = (reason: string): CheckoutSurvey => ({ head, decision: "unknown", reason });
  try {
    const checkout = await openCheckout(root);
    if (!checkout) return unknown("the manifest has no digests, and the source is not a git checkout");
    head = checkout.head ?? null;
    // A branch's name would move with the checkout, and always seem current.
    if (!recorded || !/^[0-9a-f]{4,64}$/i.test(recorded))
      return unknown("the manifest has neither digests nor a commit");

    const indexed = head?.startsWith(recorded.toLowerCase()) ? head : await commitOf(checkout, recorded);
    if (!indexed && checkout.shallow) return unknown("the clone is shallow, and does not reach the indexed commit");
    if (
      !head ||
      !indexed ||
      (indexed !== head && !checkout.shallow && (await mergeBase(checkout, indexed, head)) !== indexed)
    )
      return { head, decision: "rebuild", reason: "the indexed commit is not in this history; scan the source again" };

    const changed = (await changesIn(checkout, indexed))
      .flatMap(({ prefix, paths }) => paths.map((path) => prefix + path))
      .filter((path) => !isOntologyFile(substrate, root, path));
    const files = new Set(changed);
    // A node may stand for a folder.
    const differs = (path: string): boolean =>
      path.endsWith("/") ? changed.some((file) => file.startsWith(path)) : files.has(path);
    return { head, changed, differs };
  } catch (error) {
    if (error instanceof OperationError) return unknown(`the manifest has no digests, and ${error.message}`);
    throw error;
  }
}
