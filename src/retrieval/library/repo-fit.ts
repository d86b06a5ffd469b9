// How well each repo fits a text. Scores are relative to a repo's own best hit, so they cannot be compared as they are.
import { at, sum } from "../../base/collections.js";
import type { Ontology } from "../../query/tools/ontology.js";

/** The best hit alone favours a large repo, where some node has any few words by chance. */
const HITS_JUDGED = 5;
/** A repo that shares no word with the text may still have hits by meaning. They go last. */
const LEAST_FIT = 0.05;

/**
 * By how much of the text a repo's best hits have. A word counts more for being rare in the workspace, and less in a
 * repo that uses it less than another does. The best fit is 1.
 */
export async function fitsOf(repos: Ontology[], text: string): Promise<number[]> {
  const rankings = await Promise.all(repos.map(({ searcher }) => searcher.rank(text, { mode: "lexical" })));
  const sizes = repos.map(({ graph }) => graph.nodeCount || 1);
  const uses = rankings.map(({ terms }) => new Map(terms.map((term) => [term.term, term.uses.nodeCount])));
  const fits = rankings.map((ranking, repo) => {
    const values = ranking.terms.map(({ term, weight }) => {
      const counts = uses.map((own) => own.get(term) ?? 0);
      const densities = counts.map((count, i) => count / at(sizes, i));
      const rarity = Math.log(1 + sum(sizes) / (sum(counts) || 1));
      return weight * rarity * Math.sqrt(at(densities, repo) / (Math.max(...densities) || 1));
    });
    const shares = ranking
      .top(HITS_JUDGED)
      .nodes.map((node) => sum(ranking.terms.map(({ uses }, i) => at(values, i) * Math.min(1, uses.inNode(node)))));
    return Math.max(0, ...shares) + sum(shares) / HITS_JUDGED;
  });
  const best = Math.max(...fits);
  return fits.map((fit) => (best ? Math.max(LEAST_FIT, fit / best) : 1));
}
