// Where a pasted stack trace or log line comes from.
import { at, uniqueBy } from "../../base/collections.js";
import { isLocalePath } from "../../base/path-kinds.js";
import type { Graph, GraphNode } from "../../index/graph/model.js";
import { fileStemOf } from "../../index/graph/names.js";
import { roleOf } from "../../index/graph/roles.js";
import type { Frame } from "../pasted/frames.js";
import type { Message } from "../pasted/messages.js";
import { readPastedQuestion } from "../pasted/paste.js";
import { hitOf } from "../tools/hits.js";
import { mentionsOf } from "../tools/mentions.js";
import type { Ontology } from "../tools/ontology.js";
import type { Hit } from "../tools/results.js";
import type { Tool } from "../tools/tool.js";

const MOST_MESSAGES = 5;
/** A key that more code has than this is an ordinary word. */
const MOST_USERS = 4;
/** A string of fewer words may be in a message by chance. */
const SURE_WORDS = 4;
const PART_WORDS = 3;

export interface Origin extends Hit {
  role: "frame" | "message" | "use";
  /** `path:line`, where the line is known. */
  place?: string;
}

interface TraceResult {
  /** Frames, innermost first. Then the message's string, and the code that uses it by its key. */
  results: Origin[];
  /** Why the first may not be where the output comes from. */
  doubt?: string;
}

export const traceTool: Tool<{ text: string }, TraceResult> = {
  name: "trace",
  description: "This repository's frames in a stack trace, innermost first, and the format string of a log line.",
  input: (z) => z.strictObject({ text: z.string() }),
  run: (ontology, { text }) => traceOf(ontology, text),
  evidence: ({ results }) => ({ outcome: `${results.length} places`, hits: results, exhaustive: true }),
};

function traceOf(ontology: Ontology, text: string): TraceResult {
  const { graph } = ontology;
  const { frames = [], messages = [] } = readPastedQuestion(graph, text) ?? {};
  const [innermost] = frames;
  const raised = messages.find(({ node }) => frames.some((frame) => frame.node === node));
  const groups = sourcesOfEachPart(messages, text).filter((tied) => !raised || !tied.includes(raised));
  const rowsOf = (strings: Message[]): Origin[] =>
    strings.slice(0, MOST_MESSAGES).flatMap((message) => messageRows(ontology, message));
  if (!innermost) {
    const [tied = []] = groups;
    return { results: distinct(rowsOf(groups.flat())), doubt: tied[0] && doubtOfMessage(tied[0], tied) };
  }
  const ofFrames = frames.map((frame, i) => frameRow(graph, frame, i, raised));
  const isSure = innermost.isSure || innermost.node === raised?.node;
  return {
    results: distinct([...ofFrames, ...rowsOf(groups.flat().filter(({ words }) => words >= SURE_WORDS))]),
    doubt: isSure ? undefined : "only a part of the innermost frame's path or name is borne out",
  };
}

/** A log line may quote an error, which has a string of its own. For each such part, the strings that fit it best. */
function sourcesOfEachPart(messages: Message[], text: string): Message[][] {
  const groups: Message[][] = [];
  for (const message of messages) {
    const group = groups.find(([best]) => best && best.start < message.end && message.start < best.end);
    const [best] = group ?? [];
    if (best?.words === message.words && best.isWhole === message.isWhole) group?.push(message);
    else if (!group && (!groups.length || (message.isWhole && message.words >= PART_WORDS))) groups.push([message]);
  }
  const said = new Set(text.match(/\w+/g));
  const pathOf = ({ node }: Message): string => node.location?.path ?? "";
  return groups
    .sort((a, b) => at(a, 0).start - at(b, 0).start)
    .map((tied) => {
      // A logger prints its own class or file. Of one string's copies in locale files, one is enough.
      const named = tied.filter((message) => said.has(fileStemOf(pathOf(message))));
      const code = tied.filter((message) => !isLocalePath(pathOf(message)));
      return named.length ? named : code.length ? code : tied.slice(0, 1);
    });
}

function doubtOfMessage({ words, isWhole }: Message, tied: Message[]): string | undefined {
  if (tied.some(({ node }) => node.location?.path !== tied[0]?.node.location?.path))
    return "several files have the same string";
  if (!isWhole) return "the line has only a part of the string";
  return words < SURE_WORDS ? "the string is short enough to match by chance" : undefined;
}

function frameRow(graph: Graph, { node, line, printedLine }: Frame, i: number, raised: Message | undefined): Origin {
  const isRaiser = raised?.node === node;
  const notes = [
    i === 0 ? "the innermost frame in this repository" : `frame ${i + 1}, going outward`,
    isRaiser && "it has the message",
    printedLine && `the trace says line ${printedLine}, but the code is elsewhere today`,
  ];
  return row(graph, node, "frame", line ?? (isRaiser ? raised.line : undefined), notes.filter(Boolean).join("; "));
}

/** A string that is a constant, or is in a locale file, is written out by the code that has its key. */
function messageRows(ontology: Ontology, { node, line, key }: Message): Origin[] {
  const { graph } = ontology;
  const own = row(graph, node, "message", line, "has the string that the message is made from");
  if (!key || /^(function|method|constructor|endpoint)$/.test(node.kind ?? "")) return [own];
  const users = mentionsOf(ontology, key, (user) => user !== node && roleOf(user) === "code");
  const rows = users.map(({ node, cite }) => ({ ...row(graph, node, "use", undefined, `uses ${key}`), place: cite }));
  return users.length > MOST_USERS ? [own] : [own, ...rows];
}

function row(graph: Graph, node: GraphNode, role: Origin["role"], line: number | undefined, why: string): Origin {
  return { ...hitOf(graph, node, 1), role, why, ...(line && { place: `${node.location?.path}:${line}` }) };
}

function distinct(rows: Origin[]): Origin[] {
  return uniqueBy(rows, ({ node_id }) => node_id);
}
