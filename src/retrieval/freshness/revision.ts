import { InputError, OperationError } from "../../base/errors.js";
import type { Ontology } from "../../query/tools/ontology.js";

/** Fails unless the graph was indexed at this commit. Either hash may be abbreviated. */
export function requireRevision({ graph, settings }: Ontology, revision: string | undefined): void {
  if (revision === undefined) return;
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
