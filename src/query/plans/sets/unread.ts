// Small words say nothing in "could you list all the callers", and set a condition in "which functions could call it".
import type { Head } from "./heads.js";
import type { Phrase } from "./meanings.js";
import { after, before, said, saysOneOf } from "./sentence.js";
import type { NounGroup } from "./tree.js";

/** Of place, degree, likeness and obligation, none of which a filter can say. */
const isCondition = saysOneOf("between than like once again more most other should must could might would");
const isPath = saysOneOf("through via");
const isRequestVerb = saysOneOf("show give tell list find fetch need want return print dump count");
const isSpeaker = saysOneOf("i we you u me us please pls");
const isOnly = saysOneOf("only just");
const isEvery = saysOneOf("all every each");
const isVerb = (phrase?: Phrase): boolean => phrase?.is === "relation" && phrase.form === "verb";

/** The fillers after the head that say something of the members, which the parse has no place for. */
export function unreadFillers({ phrase: head, phrases, isQuestioned }: Head, { ties }: NounGroup): Phrase[] {
  return after(phrases, head).filter((phrase) => {
    if (phrase.is !== "filler") return false;
    const earlier = before(phrases, phrase).filter(({ start }) => start > head.start);
    // "which methods return a list", but not "which methods can you list"
    if (isRequestVerb(phrase))
      return (isQuestioned || earlier.some(saysOneOf("that which"))) && !earlier.some(isSpeaker);
    if (isOnly(phrase)) return earlier.some(isVerb) && !ties.some(({ only, count }) => only || count);
    // "Call itself", but not "in the class itself".
    if (said(phrase) === "itself") return isVerb(earlier[0]);
    // A tie holds when any of the others has it.
    if (isEvery(phrase)) {
      const verb = earlier.find((other) => said(other) !== "by");
      return verb?.is === "relation" && isVerb(verb) && !verb.relation.vague;
    }
    if (isPath(phrase)) return after(phrases, phrase).some(({ is }) => is === "name");
    return isCondition(phrase) && !(said(phrase) === "than" && ties.some(({ than }) => than));
  });
}
