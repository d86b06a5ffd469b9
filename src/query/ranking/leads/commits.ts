// A commit says in plain words what its files are for.
import { unique } from "../../../base/collections.js";
import type { ScoredCommit } from "../../../index/history/history.js";
import type { Query } from "../query.js";
import type { Ranker } from "../ranker.js";
import { similarityOfText } from "../similarity.js";
import { type Lead, oneOf, quote } from "./lead.js";

const COMMITS = 40;
const MAX_FILES = 30;

export function similarCommits({ history, keyTerms, keyValue }: Query): ScoredCommit[] {
  // The history weighs all words alike, so it is given only those that say something.
  const telling = keyTerms.filter(({ value }) => value * keyTerms.length > keyValue / 3);
  return history.similar(unique(telling.map(({ word }) => word)).join(" "), COMMITS);
}

export function commitLead(ranker: Ranker): Lead | undefined {
  const { graph } = ranker.query;
  const commits = ranker.setting.code
    ? similarCommits(ranker.query).filter(({ paths }) => paths.length <= MAX_FILES)
    : [];
  const [best] = commits;
  if (!best) return undefined;
  const subjectOf = ({ message }: ScoredCommit): string => message.split("\n", 1).join();
  return {
    query: subjectOf(best),
    why: "commits speak of this: the files that they changed may be the answer",
    follow: () => {
      const found = commits.flatMap((commit) => {
        // Shared words find a commit, and the vectors tell whether it is about the same thing.
        const match = (commit.score / best.score) ** 3 / 5 + 2 * similarityOfText(ranker.query, subjectOf(commit)) ** 3;
        const strength = Math.min(1, match) * oneOf(commit.paths.length);
        const how = `was changed by the commit ${quote(subjectOf(commit))}`;
        return commit.paths.flatMap((path) => {
          const file = graph.fileAt(path);
          if (!file || ranker.candidates.of(file).kind !== "product") return [];
          ranker.support(file, { channel: "commit", strength, how });
          return file;
        });
      });
      return { read: [], walked: [], found };
    },
  };
}
