// A maintainer says what the answer should have been.
import { unique } from "../../base/collections.js";
import { codeOf, InputError, messageOf, OperationError } from "../../base/errors.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import type { Ranking } from "../../index/search/ranking.js";
import { requireNode } from "../../query/tools/lookup.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { wordsLacked } from "../feedback/detect/rewording.js";
import { textFileOf } from "../feedback/files.js";
import { keepQuestion } from "../feedback/questions.js";
import { type FeedbackSuggestion, listFeedback } from "../feedback/review.js";
import { type Suggestion, suggestionId } from "../feedback/suggestion.js";
import { writeFeedback } from "../feedback/write.js";
import type { Retrieval } from "../loop/retrieval.js";
import { retrieve } from "./retrieve.js";

export interface AddedFeedback {
  question: string;
  nodes: string[];
  /** One for each node that the answer does not lead with. */
  suggestions: FeedbackSuggestion[];
  /** Null when there was nothing new to say. */
  feedback_file: string | null;
  /** The gold set that now has the question. */
  questions_file: string;
}

export async function addFeedback(
  ontology: Ontology,
  question: string,
  ids: readonly string[],
): Promise<AddedFeedback> {
  const { graph, substrate, searcher } = ontology;
  if (!ids.length) throw new InputError("Name the node that should have been the answer, with --node ID.");
  const expected = unique(ids.map((id) => requireNode(graph, id)));
  const stub = expected.find((node) => node.stub);
  if (stub) throw new InputError(`"${stub.id}" is an unresolved reference, which is no answer. Add its node first.`);
  const nodes = expected.map(({ id }) => id);

  const retrieval = await retrieve(ontology, question, { planner: "local" });
  const ranking = await searcher.rank(question, {});
  const leading = retrieval.set ? retrieval.answer : retrieval.answer.slice(0, nodes.length);
  const missed = expected.filter(({ id }) => !leading.some(({ node_id }) => node_id === id));
  const made = missed.map((node) => suggestionFor(graph, node, retrieval, ranking));
  try {
    const questions_file = keepQuestion(substrate, question, nodes);
    const feedback_file = writeFeedback(substrate, retrieval, made);
    const suggestions = listFeedback(ontology, { status: "all" })
      .groups.flatMap((group) => group.suggestions)
      .filter(({ id }) => made.some((one) => one.id === id));
    return { question, nodes, suggestions, feedback_file, questions_file };
  } catch (error) {
    if (error instanceof InputError || !codeOf(error)) throw error;
    throw new OperationError(`The feedback was not recorded: ${messageOf(error)}. Make the folder writable.`);
  }
}

function suggestionFor(graph: Graph, node: GraphNode, retrieval: Retrieval, ranking: Ranking): Suggestion {
  const { question, answer } = retrieval;
  const lacked = wordsLacked(ranking, node);
  const file = textFileOf(graph, node);
  const given = answer[0] ? `The retrieval put ${answer[0].node_id} first` : "The retrieval gave no answer";
  return {
    node_id: node.id,
    returned_for_query: question,
    observed_problem: "weak-embed-text",
    evidence: `A maintainer says that it is the answer. ${given}.`,
    suggested_refinement: lacked
      ? `Work those of these words that fit into ${file}: ${lacked}.`
      : `It has the question's words, but others match better. Put them in its title or opening sentence, in ${file}.`,
    file_to_change: file,
    retriever_confidence: "HIGH",
    id: suggestionId(node.id, "weak-embed-text"),
    node_digest: node.digest,
  };
}
