// Writes a feedback file: whole or not at all, never over another, and never a second copy.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { at, groupBy } from "../../base/collections.js";
import { codeOf } from "../../base/errors.js";
import { writeWhole } from "../../base/write-file.js";
import type { Substrate } from "../../sources/substrate/workspace.js";
import type { Retrieval } from "../loop/retrieval.js";
import { readDecisions, rejects, settles } from "./decisions.js";
import { FEEDBACK_FOLDER, writableFolder } from "./folder.js";
import { type Occurrence, occurrencesInFile, readOccurrences } from "./read.js";
import { feedbackText, questionKey, slugOf } from "./render.js";
import { subjectAmong } from "./subject.js";
import { MAX_SUGGESTIONS, type Suggestion, suggestionId } from "./suggestion.js";

/** Returns the new file's path, or null when there was nothing new to say. */
export function writeFeedback(substrate: Substrate, retrieval: Retrieval, found: readonly Suggestion[]): string | null {
  const decisions = readDecisions(substrate, []);
  const asked = questionKey(retrieval.question);
  const repeats = (earlier: Occurrence, { id, node_digest }: Suggestion): boolean =>
    earlier.id === id &&
    questionKey(earlier.question ?? "") === asked &&
    (earlier.node_digest === node_digest || !settles(decisions.get(id), earlier));
  const withoutRepeats = (suggestions: Suggestion[], earlier: Occurrence[]): Suggestion[] =>
    suggestions.filter((suggestion) => !earlier.some((occurrence) => repeats(occurrence, suggestion)));

  // Cut before repeats are dropped, or asking again would write the next three.
  const named = found.map((one) => underKnownSubject(substrate, one));
  const chosen = [...groupBy(named, ({ id }) => id).values()]
    .map((same) => at(same, 0))
    .filter(({ id, node_digest }) => !rejects(decisions.get(id), node_digest))
    .slice(0, MAX_SUGGESTIONS);
  const mayRepeat = (text: string): boolean => chosen.some(({ id }) => text.includes(id));
  let suggestions = chosen.length ? withoutRepeats(chosen, readOccurrences(substrate, [], mayRepeat)) : [];

  // Processes with one question try the same names in the same order, so the loser of a race reads the winner's file.
  const date = new Date().toISOString().slice(0, 10);
  for (let number = 1; suggestions.length; number++) {
    const name = `${date}-${slugOf(retrieval.question)}${number > 1 ? `-${number}` : ""}.md`;
    const folder = writableFolder(substrate);
    const path = join(folder, name);
    if (create(path, feedbackText(retrieval, suggestions, date))) return path;
    if (lstatSync(path).isFile())
      suggestions = withoutRepeats(suggestions, occurrencesInFile(path, `${FEEDBACK_FOLDER}/${name}`, []));
  }
  return null;
}

/** Rewordings of one subject share an id, so that they count together and one decision settles them. */
function underKnownSubject(substrate: Substrate, suggestion: Suggestion): Suggestion {
  const problem = suggestion.observed_problem;
  if (problem !== "missing-node") return suggestion;
  const known = readOccurrences(substrate, [], (text) => text.includes(problem)).map(({ node_id }) => node_id);
  const node_id = known.includes(suggestion.node_id) ? suggestion.node_id : subjectAmong(suggestion.node_id, known);
  return { ...suggestion, node_id, id: suggestionId(node_id, problem) };
}

/** False when the name is taken. */
function create(path: string, text: string): boolean {
  try {
    writeWhole(path, text, { exclusive: true });
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
}
