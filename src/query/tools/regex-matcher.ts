// Runs a user's regular expression within a limit of time.
import { createContext, Script } from "node:vm";
import { InputError, messageOf } from "../../base/errors.js";

const MAX_PATTERN_LENGTH = 2000;
/** A sound pattern takes a few milliseconds for a batch. */
const BATCH_TIMEOUT_MS = 1500;
const TOTAL_TIMEOUT_MS = 20_000;

export interface LineHit {
  /** Of the line, from 0. */
  index: number;
  column: number;
}

function compile(text: string): RegExp {
  if (text.length > MAX_PATTERN_LENGTH)
    throw new InputError(`The pattern has ${text.length} characters, and the limit is ${MAX_PATTERN_LENGTH}.`);
  const source = text.replace(/^\(\?i\)/, "");
  // The Unicode flag refuses escapes that grep takes, such as `\-`, so it is on only where it is needed.
  const flags = (source === text ? "" : "i") + (/\\[pu]\{/i.test(source) ? "u" : "");
  try {
    return new RegExp(source, flags);
  } catch (error) {
    throw new InputError(`${messageOf(error)}. Put a backslash before a bracket or other mark that is meant as it is.`);
  }
}

/** Finds the matching lines in each of a batch of texts. Throws when that takes too long. */
export function boundedMatcher(text: string): (texts: string[][]) => LineHit[][] {
  const pattern = compile(text);
  // A script's timeout is the only way to stop a match that backtracks without end.
  const [script, context] = [new Script("work()"), createContext({})];
  let spent = 0;
  const tooSlow = (): InputError =>
    new InputError("The pattern takes too long to match. Simplify it: avoid a repeat inside a repeat, as in (a+)+.");
  const findAll = (lines: string[]): LineHit[] => {
    const found: LineHit[] = [];
    for (let index = 0; index < lines.length; index++) {
      const column = (lines[index] as string).search(pattern);
      if (column >= 0) found.push({ index, column });
    }
    return found;
  };
  return (texts) => {
    if (spent > TOTAL_TIMEOUT_MS) throw tooSlow();
    const started = performance.now();
    context.work = () => texts.map(findAll);
    try {
      return script.runInContext(context, { timeout: BATCH_TIMEOUT_MS });
    } catch (error) {
      throw Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? tooSlow() : error;
    } finally {
      spent += performance.now() - started;
    }
  };
}
