// What to try when the graph has no answer.

import { sum, unique } from "../../base/collections.js";
import { shellCommand } from "../../base/shell.js";
import { termsOfWord } from "../../base/text/terms.js";
import { wordsOf } from "../../base/text/words.js";
import { plural } from "../../base/wording.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { isBehindSource, wasInterrupted } from "../../retrieval/loop/outcome.js";
import type { Retrieval } from "../../retrieval/loop/retrieval.js";
import type { NextStep } from "./data.js";

const MOST_WORDS = 4;
const LONGEST_QUESTION = 200;

export function pageNextSteps({ searcher, source, substrate }: Ontology, retrieval: Retrieval): NextStep[] {
  const { answer, question, repo, freshness, search, set } = retrieval;
  if (answer.length > 0) return [];
  const run = (...words: string[]): string => shellCommand(["graph-retriever", ...words, "--repo", repo]);
  // A long question, or one that would be taken for a flag, makes no command.
  const typed = question.length <= LONGEST_QUESTION && !/^-|\n/.test(question) ? question : undefined;
  if (wasInterrupted(retrieval))
    return [{ text: "Ask again, and let it finish.", command: typed && run("retrieve", typed) }];

  const unknown = unique(wordsOf(question))
    .filter((word) => termsOfWord(word).length > 0 && !termsOfWord(word).some((term) => searcher.index.has(term)))
    .slice(0, MOST_WORDS);
  const skipped = sum(Object.values(source.skipped));
  const unsearched = source.extracted
    ? `The graph leaves out ${skipped ? plural(skipped, "file") : "ignored and vendored files"}.`
    : "The ontology may not cover all of the source.";
  const steps: (NextStep | false)[] = [
    isBehindSource(freshness) && {
      text: "The source has changed since it was indexed. Bring the graph up to date, and ask again.",
      command: source.extracted && !substrate.unwritten ? run("extract") : undefined,
    },
    {
      text: set
        ? "Check that the question was read as you meant it, or see what matches only some of it."
        : "Ask again with a name that the code would use, or see what matches only some of the words.",
      command: typed && run("search", typed),
    },
    unknown.length > 0 && {
      text: `${unsearched} Look for the missing words in every file of the checkout.`,
      command: shellCommand(["git", "grep", "-inF", ...unknown.flatMap((word) => ["-e", word])]),
    },
    !set &&
      search.mode === "lexical" && {
        text:
          "Only words were compared. Embeddings also find what is worded differently; " +
          "building them downloads a model.",
        command: run("build", "--embeddings"),
      },
  ];
  return steps.filter((step) => step !== false);
}
