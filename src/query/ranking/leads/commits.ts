// A commit says in plain words what its files are for.
import { perObject, unique } from "../../../base/collections.js";
import type { ScoredCommit } from "../../../index/history/history.js";
import { subjectOf } from "../../../sources/history/message.js";
import type { Ranker } from "../ranker.js";
import { similarityOfText } from "../similarity.js";
import { type Lead, linkShare, quote } from "./lead.js";

const COMMITS = 40;
const MAX_FILES = 30;

export const similarCommits = perObject(({ query, setting }: Ranker): ScoredCommit[] => {
  if (!setting.code) return [];
  const { history, keyTerms, keyValue } = query;
  // The history weighs all words alike, so it is given only those with a third of the mean value or more.
  const telling = keyTerms.filter(({ value }) => value * keyTerms.length > keyValue / 3);
  return history.similar(unique(telling.map(({ word }) => word)).join(" "), COMMITS);
});

export function commitLead(ranker: Ranker): Lead | undefined {
  const { graph } = ranker.query;
  const commits = similarCommits(ranker).filter(({ paths }) => paths.length <= MAX_FILES);
  const [best] = commits;
  if (!best) return undefined;
  return {
    query: subjectOf(best.message),
    why: "commits speak of this: the files that they changed may be the answer",
    follow: () => {
      const found = commits.flatMap((commit) => {
        const subject = subjectOf(commit.message);
        // Shared words find a commit, and the vectors tell whether it is about the same thing.
        const match = (commit.score / best.score) ** 3 / 5 + 2 * similarityOfText(ranker.query, subject) ** 3;
        const strength = Math.min(1, match) * linkShare(commit.paths.length);
        const how = `was changed by the commit ${quote(subject)}`;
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
