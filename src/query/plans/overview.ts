// Questions on how the whole repository, or one folder of it, is put together.
import { fold } from "../../base/text/words.js";
import type { Graph } from "../../index/graph/model.js";
import { type Accounting, accountFor } from "./evidence.js";

const ASKS =
  /\b(?:put together|fits? together|hangs? together|organi[sz](?:ed|ation)|structured?|laid out|lay ?out|architect\w+|overview|tour|big picture|bird'?s.eye|high.level|lay of the land|orient\w*|(?:main|major|key|core|important|central|moving) (?:parts|pieces|components|modules|packages|files|building blocks|subsystems)|entry ?points|where (?:do|should|would) (?:i|we|one) (?:start|begin)|what (?:is|does|'s) (?:this|the) (?:repo\w*|project|codebase|app\w*))\b/gi;
/** What the whole is called, and what a newcomer says around the question. */
const WHOLE =
  /\b(?:code|source|base|app|application|system|service|library|monorepo|thing|whole|overall|general|rough(?:ly)?|brief|short|explain|describe|summari[sz]e|summary|walk|new|joined|team|read(?:ing)?|look|view|map|folders?|director(?:y|ies)|packages?|modules?|parts?|pieces|components|depend|relate|connect|interact|works?|built|together)\b/gi;

export interface OverviewReading extends Accounting {
  /** Empty, or ending in a slash. */
  folder: string;
}

export function readOverview(graph: Graph, question: string): OverviewReading | undefined {
  const asked = question.match(ASKS);
  if (!asked) return undefined;
  const phrases = [...asked, ...(question.match(WHOLE) ?? []), graph.repo];
  const whole = accountFor(question, phrases);
  const [name, ...others] = whole.unaccounted;
  if (!name) return { ...whole, folder: "" };
  // With any other subject, it is a question about that.
  const folder = others.length ? undefined : folderCalled(graph, fold(name));
  return folder ? { ...accountFor(question, [...phrases, name]), folder } : undefined;
}

/** The highest folder of that name, if there is one such. */
function folderCalled(graph: Graph, name: string): string | undefined {
  const folders = new Set(
    graph.paths().flatMap((path) => {
      const start = `/${path.toLowerCase()}`.indexOf(`/${name}/`);
      return start < 0 ? [] : path.slice(0, start + name.length + 1);
    }),
  );
  const depthOf = (folder: string): number => folder.split("/").length;
  const [first, second] = [...folders].sort((a, b) => depthOf(a) - depthOf(b));
  return first && !(second && depthOf(second) === depthOf(first)) ? first : undefined;
}
