// Questions on how one thing leads to another.
import { isIdentifier, wordsOf } from "../../base/text/words.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { nameKey } from "../../index/graph/names.js";
import { roleOf } from "../../index/graph/roles.js";
import { memberNameOf } from "../../index/graph/source-lines.js";
import { endpointsAt } from "../tools/lookup.js";

const MOST_WORDS = 80;
const MOVES =
  "gets?|go(?:es)?|travels?|flows?|moves?|makes? it|(?:finds?|makes?) (?:its|their) way|propagates?|pass(?:es|ed)?";
const ARRIVES =
  "(?:ends?|winds?) up|reach(?:es)?|turn(?:s|ed)? into|becomes?|leads? to|results? in|lands? (?:in|on)|arrives? (?:at|in)";
const WAY = "path|chain|route|journey|flow|sequence|pipeline|steps|hops|layers|life ?cycle";
const IN_HOW = String.raw`(?<=\bhow\b.*)`;

/** Each is a way to ask for a chain, and none of the words that it matches says what the chain is of. */
const ASKS = [
  "(?:walk|talk|take|step|run|guide|lead) (?:me|us) (?:through|from|down|along)|walk(?:ing)? ?through|map out",
  "(?<=^|[.?!:,] |please |you |someone |help me )(?:trace|follow)(?= (?:an?|the|how|what|one|it)\\b|.* (?:from|through) )",
  "step.by.step|end.to.end|start to finish|in (?:what|which) order|in order(?=[?.,]|$)",
  "(?:call|code|request|data|control|execution) (?:chain|path|sequence|flow|order)(?= (?:of|for|from|behind|when|between)\\b|[?.:,])",
  `(?:${WAY})(?=(?:,? \\S+){0,8}?,? (?:from .* (?:to|until|into|through)|between .* and) |(?: \\S+){2,8} (?:takes?|hits?|follows?)\\b)`,
  `(?:whole|full|complete|entire) (?:${WAY})`,
  "(?<=(?:explain|describe|show|what'?s|what is)(?: me)? the (?:\\S+ ){0,3})(?:flow|chain|journey|life ?cycle)",
  "(?:what|everything that)(?:'s)? (?:\\w+ )?(?:happens|runs|goes on|involved)(?: \\w+){0,3},? (?:between|from|after|once|when)",
  "(?<=\\b(?:what|which)\\b.* (?:does|do) .*)(?:(?:pass|go|travel|flow|run) through|(?:touch|hit) (?=on the way|before))",
  `${IN_HOW}(?:${MOVES}) (?:all the way )?(?:back |down |out )?(?=(?:from|to|into|onto|through) )`,
  `${IN_HOW}(?:${ARRIVES}|and then|and how|all the way)`,
  "how(?= .*\\bfrom .* (?:to|until|into) )|(?<=^from .* (?:to|until) .*)(?:how|what)",
].map((source) => new RegExp(`\\b(?:${source})\\b`, "gi"));
/** What a question says around a chain, whatever it is of. */
const FRAMING =
  /\b(?:new here|(?:i )?(?:don'?t|do not) (?:get|understand)|explain|describe|actually|exactly|someone|somebody|anyone|please|all the way|on (?:the|its) way|takes?|what happens|server.side|ends? up)\b/gi;

const NAME = /(?:https?:\/\/[^/\s]+)?(?<![\w.])\/[\w/{}:.<>-]+|[A-Za-z_][\w.:#]*/g;
const VERB = /\b(GET|POST|PUT|PATCH|DELETE)\w*(?: \w+){0,2} `?$/i;
const ENDS = /\b(?:to|into|until|reach(?:es)?|(?:up|lands?|arrives?|results?) (?:in|at|calling)|and) (?:\S+ ){0,2}`?$/i;

export interface FlowReading {
  /** The question without the words that ask for a chain. It names the start before the end. */
  subject: string;
}

export function readFlow(question: string): FlowReading | undefined {
  // Paragraphs and code make it a report, which may use any of these words in passing.
  if (wordsOf(question).length > MOST_WORDS || /```|\n\s*\n/.test(question.trim())) return undefined;
  const text = question.replace(/\s+/g, " ").replaceAll("’", "'").trim();
  const asking = ASKS.flatMap((pattern) => [...text.matchAll(pattern)]);
  if (!asking.length) return undefined;
  const characters = text.split("");
  for (const { index, 0: phrase } of [...asking, ...text.matchAll(FRAMING)])
    characters.fill(" ", index, index + phrase.length);
  return { subject: characters.join("").replace(/ +/g, " ").trim() };
}

/** The endpoints and symbols that a question names as the start and the end. A plain word names neither. */
export function endsNamedIn(graph: Graph, question: string): { from: GraphNode[]; to: GraphNode[] } {
  const ends: { from: GraphNode[]; to: GraphNode[] } = { from: [], to: [] };
  for (const { 0: typed, index } of question.matchAll(NAME)) {
    const before = question.slice(0, index);
    const name = typed.replace(/[.:]+$/, "");
    const isCode = isIdentifier(name) || before.endsWith("`") || question[index + typed.length] === "(";
    const found =
      name.includes("//") || name.startsWith("/")
        ? endpointsAt(graph, name.replace(/^https?:\/\/[^/]+/, ""), VERB.exec(before)?.[1]?.toUpperCase())
        : isCode
          ? spelled(graph, name)
          : [];
    const nodes = found.filter((node) => roleOf(node) === "code");
    const isEnd =
      !/\bfrom (?:\S+ ){0,3}`?$/i.test(before) && !name.startsWith("/") && (ends.from.length > 0 || ENDS.test(before));
    if (nodes.length && (isEnd || !ends.from.length)) ends[isEnd ? "to" : "from"] = nodes;
  }
  return ends;
}

/** In its own letter case, since a product's name, such as WebSocket or GitHub, may also be some field's. */
function spelled(graph: Graph, name: string): GraphNode[] {
  const member = name.split(/[.:#]+/).at(-1);
  return graph.named(nameKey(name.replace(/#|::/g, "."))).flatMap(({ node, role }) => {
    const isIt = node.kind === "file" ? node.title === name : role !== "in-file" && memberNameOf(node) === member;
    return isIt && /^(?:file|function|method|class|struct|interface|module)$/.test(node.kind ?? "") ? node : [];
  });
}
