// The words by which a question asks for a flow, an overview, an impact, an owner or a definition. Weights add up.
import { remembering } from "../../base/collections.js";
import { stemOf } from "../../base/text/terms.js";
import type { Word } from "./words.js";

/**
 * Each row counts once, and each word for the first row that has it. Words match in any of their forms. In a phrase,
 * `|` joins alternatives, `…` is any words, `^` is the start of a clause, and `#` is a name that is written as code.
 * A row of no weight has words that such a question may hold and that are no part of its subject.
 */
type Row = [weight: number, phrases: string];

const ENOUGH = 10;
const ASKS_FOR_ONE = "^ where is|are, ^ where, ^ what is, ^ what does … do, ^ find|show|locate me, ^ find|show|locate";
const CUES = {
  flow: [
    [10, "call|control|execution chain|path|sequence|flow, the|what path|route|steps … take"],
    [10, "walk|talk|take|guide me|us, walk through, walkthrough, explain|describe … flow|chain|journey|lifecycle"],
    [10, "^|you|please trace|follow a|an|the|how|what, ^|you|please trace|follow … from|through|until"],
    [10, "what happens when|after|once|between|from, what|which|steps … pass|go|goes|travel through"],
    [7, "end|wind up, reach, become, arrive, turn into, lead to, get|go|goes|travel|move|flow from|to|into|through"],
    [7, "from … to|into|until, end to end, step by step, in what|which order, on the|its way"],
    [6, "between … and"],
    [4, "path, chain, route, flow, sequence, pipeline, steps, journey, life, lifecycle"],
    [3, "how"],
    [-5, "where"],
    [0, "explain, describe, understand, cycle, all the way"],
  ],
  overview: [
    [10, "overview, tour, architecture, design, structure, organise, organize, arrange, layout, laid out"],
    [10, "put|fit together, split up, big picture, high level, entry points, where … start|begin"],
    [10, "main|major|key|core|important parts|pieces|components|modules|packages|files|building"],
    [10, "what is|does this|the repo|repository|project|codebase|app|application"],
    [0, "code, source, app, application, system, library, folder, directory, package, module, part, component, block"],
    [0, "explain, describe, summarise, summarize, overall, general, whole, thing, brief, rough, roughly, new, read"],
  ],
  impact: [
    [10, "blast radius, impact analysis"],
    [8, "what|which|who … is|are|be|get affected|impacted, what|which … need … update|change|fix"],
    [8, "impact|effect|consequence of, safe to"],
    [6, "what|which|who|anything … affect|impact|break|depend|retest, what else, stop working"],
    [6, "what … should|must|do i|we run|rerun"],
    [6, "effect, consequence, fallout, risk, risky, downstream, would|could|will|does … touch|hit"],
    [4, "change, modify, edit, touch, update, upgrade, rename, move, add, remove, delete, drop, replace, swap, switch"],
    [4, "refactor, rewrite, rework, split, merge, migrate, disable, deprecate, if, suppose, without"],
    [2, "#"],
    [-5, "why, where"],
    [0, "function, method, class, file, endpoint, route, key, setting, flag, constant, code, service, signature"],
    [0, "test, spec"],
  ],
  /** Of all that a change affects, only the tests are wanted. */
  tests: [[10, "what|which tests|specs, should|must|do i|we run|rerun, retest"]],
  ownership: [
    [10, "who owns|maintains, who … responsible, owner|maintainer|codeowner of|for, which|what team"],
    [0, "own, maintain, function, method, class, file, endpoint, route, key, setting, code, service"],
  ],
  definition: [
    [10, "definition|declaration of|for, defined, declared, definition, declaration"],
    [10, "function, method, class, interface, struct, enum, constant"],
    [0, ASKS_FOR_ONE],
    [0, "the, called, named, implemented"],
  ],
  /** One word is asked for, and nothing says whether it is a name or a topic. */
  word: [
    [10, ASKS_FOR_ONE],
    [0, "the, implemented"],
  ],
} satisfies Record<string, Row[]>;

interface Token {
  stem: string;
  word: Word;
  opensClause: boolean;
}

const slotsOf = remembering((phrase: string) => phrase.split(" ").map((slot) => slot.split("|").map(stemOf)));

/** The words that are no cue, if the cues are enough to ask for a plan of that type. */
export function wordsBesideCues(type: keyof typeof CUES, words: readonly Word[]): Word[] | undefined {
  const tokens = words.flatMap((word, i) =>
    (word.isCode ? ["#"] : word.lower.split("-")).map(
      (part): Token => ({ stem: stemOf(part), word, opensClause: word.clause !== words[i - 1]?.clause }),
    ),
  );
  const taken = new Set<Token>();
  let total = 0;
  for (const [weight, phrases] of CUES[type]) {
    const found = phrases
      .split(", ")
      .flatMap((phrase) => tokens.flatMap((_, start) => matchAt(slotsOf(phrase), tokens, start, taken) ?? []));
    for (const token of found) taken.add(token);
    if (found.length) total += weight;
  }
  // A word of several parts, such as "read-path", is a cue only if all of them are.
  const isSubject = (word: Word): boolean => word.isCode || tokens.some((one) => one.word === word && !taken.has(one));
  return total >= ENOUGH ? words.filter(isSubject) : undefined;
}

function matchAt(slots: string[][], tokens: Token[], start: number, taken: Set<Token>): Token[] | undefined {
  const [slot, ...rest] = slots;
  const token = tokens[start];
  if (!slot) return [];
  if (!token) return undefined;
  if (slot.includes("^") && token.opensClause && !slot.includes(token.stem)) return matchAt(rest, tokens, start, taken);
  if (slot[0] === "…") return matchAt(rest, tokens, start, taken) ?? matchAt(slots, tokens, start + 1, taken);
  const others = slot.includes(token.stem) && !taken.has(token) ? matchAt(rest, tokens, start + 1, taken) : undefined;
  return others && [token, ...others];
}
