import { InputError, OperationError } from "../../base/errors.js";
import type { Ontology } from "../../query/tools/ontology.js";

/** Runs `work` on the graph that was extracted at this commit, or on the present one if no commit is asked for. */
export async function atRevision<Result>(
  ontology: Ontology,
  revision: string | undefined,
  work: (ontology: Ontology) => Promise<Result>,
): Promise<Result> {
  if (revision === undefined) return work(ontology);
  requireRevision(ontology, revision);
  const { withFrozen, withSiblings } = ontology;
  return withFrozen ? withFrozen((frozen) => work({ ...frozen, withSiblings })) : work(ontology);
}

/** Either hash may be abbreviated. */
function requireRevision({ graph, settings }: Ontology, revision: string): void {
  if (typeof revision !== "string" || !/^[0-9a-f]{4,64}$/i.test(revision))
    throw new InputError(`The revision is a commit's hash, of 4 digits or more, and not ${JSON.stringify(revision)}.`);
  const [asked, indexed] = [revision.toLowerCase(), settings.manifest.commit?.toLowerCase()];
  if (!indexed)
    throw new OperationError(
      `${graph.repo} does not record which commit it was indexed at, so it cannot answer for ${revision}.`,
    );
  if (!indexed.startsWith(asked) && !asked.startsWith(indexed))
    throw new OperationError(
      `${graph.repo} was indexed at ${indexed}, not at ${revision}. Index that commit, or ask without a revision.`,
    );
}

/** For a question to all repos. */
export function refuseRevision(revision: string | undefined): void {
  if (revision !== undefined) throw new InputError("A revision belongs to one repo. Name it with --repo.");
}
