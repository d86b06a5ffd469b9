// The ranker finds what a question names. That is no answer to a question about its callers or the like.
import { wordsOf } from "../../../../base/text/words.js";
import { relationWords } from "../../../../query/plans/sets/vocabulary.js";
import { phraseKey } from "../../../../query/plans/words.js";
import type { PlannerContext } from "../../../loop/planner.js";

/** Before a name, these ask about something beside it. "Of", "in" and "about" ask about the thing itself. */
const RELATES = /^(?:before|after|between|besides|except|to|into|from|by|through|than)$/i;
const ARTICLE = /^(?:the|an?)$/i;

/** The question's word for a relation, such as "calls", if this node is one that it names. No exact plan read it. */
export function unreadRelation({ question, reading }: PlannerContext, nodeId: string): string | undefined {
  const named = reading.anchors.filter(({ deliberate }) => deliberate);
  if (!named.some(({ nodes }) => nodes.some(({ id }) => id === nodeId))) return undefined;
  const isRelation = (word: string): boolean =>
    relationWords()
      .get(phraseKey(word))
      ?.some(({ relation }) => relation.recorded) ?? false;
  const isNamed = (word: string = ""): boolean => named.some(({ words }) => words.includes(word));
  const words = wordsOf(question).filter((word) => !ARTICLE.test(word));
  return words.find((word, i) => !isNamed(word) && (isRelation(word) || (RELATES.test(word) && isNamed(words[i + 1]))));
}
