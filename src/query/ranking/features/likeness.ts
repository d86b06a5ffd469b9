// A report is compared whole with a record: two accounts of one thing share a title, a vocabulary and their names.
import { perObject } from "../../../base/collections.js";
import type { Candidate } from "../candidate.js";
import { type Comparison, compare } from "../likeness/compare.js";
import { nodeProfile } from "../likeness/node-profile.js";
import { draftProfile, type Profile } from "../likeness/profile.js";
import { rarityIn } from "../likeness/rarity.js";
import type { Query } from "../query.js";
import type { Feature } from "./feature.js";

/** A comparison reads the whole record, so only so many of the best matches get one. */
const COMPARED = { question: 12, report: 60 };

export const profileOfQuery = perObject(({ index, text }: Query): Profile => draftProfile(rarityIn(index), text));

const comparisons = perObject((query: Query) => {
  const { graph, index, ranking, byRelated } = query;
  const uses = new Map([...ranking.terms, ...byRelated.terms].map(({ term, uses }) => [term, uses]));
  return perObject(({ node }: Candidate): Comparison & { profile: Profile } => {
    const profile = nodeProfile(graph, rarityIn(index), node, ranking);
    const hasVariant = (term: string): number => Math.min(1, uses.get(term)?.inNode(node.index) ?? 0);
    return { ...compare(rarityIn(index), profileOfQuery(query), profile, hasVariant), profile };
  });
});

export const comparisonOf = (candidate: Candidate, query: Query): Comparison & { profile: Profile } =>
  comparisons(query)(candidate);

const bestMatching = perObject(
  ({ ranking, text, headline }: Query) =>
    new Set(ranking.top(text === headline ? COMPARED.question : COMPARED.report).nodes),
);

/** A feature that only records have: code is what a report is about, and a passage of plain prose is no report. */
function ofRecords(name: string, read: (comparison: Comparison) => number | boolean, reason?: string): Feature {
  const isCompared = ({ isCode, role, node }: Candidate, query: Query): boolean =>
    !isCode && role !== "document" && bestMatching(query).has(node.index);
  return {
    name,
    reason,
    value: (candidate, query) => isCompared(candidate, query) && read(comparisonOf(candidate, query)),
  };
}

export const LIKENESS_FEATURES: Feature[] = [
  ofRecords("textCosine", ({ textCosine }) => 2 * textCosine, "it reads much like the question"),
  ofRecords("titleCosine", ({ titleCosine }) => titleCosine, "its title is much like the question"),
  ofRecords("ourTitleFound", ({ ourTitleFound }) => ourTitleFound, "it has most of the question's words"),
  ofRecords("theirTitleFound", ({ theirTitleFound }) => theirTitleFound, "the question has most of its title"),
  ofRecords("namesCosine", ({ namesCosine }) => namesCosine, "it names the same things"),
  ofRecords("sharedReference", ({ sharedReference }) => sharedReference, "it cites the same version or ticket"),
  ofRecords("lacksSubject", ({ unknown }) => unknown.length > 0),
  ofRecords("otherSubject", ({ clashes }) => Math.min(2, clashes.length) / 2),
];
