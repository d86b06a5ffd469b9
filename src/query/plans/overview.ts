// Questions on how the whole repository, or one folder of it, is put together.
import { partsOf } from "../../base/text/terms.js";
import type { Graph } from "../../index/graph/model.js";
import { wordsBesideCues } from "./cues.js";
import { isFunctionWord } from "./plain-english.js";
import type { Word } from "./words.js";

/** The folder that is asked about, ending in a slash, or empty for the whole. With any other subject, nothing. */
export function readOverview(graph: Graph, words: Word[]): string | undefined {
  const rest = wordsBesideCues("overview", words);
  if (!rest) return undefined;
  const own = [graph.repo.toLowerCase(), ...partsOf(graph.repo)];
  // Plain English says nothing in a clause of its own, but "how is a request structured" has a subject.
  const isAside = ({ isEveryday, clause }: Word): boolean =>
    isEveryday && words.every((word) => word.clause !== clause || rest.includes(word));
  const [name, ...others] = rest.filter(
    (word) => !isAside(word) && !isFunctionWord(word.lower) && !own.includes(word.lower),
  );
  return !name ? "" : others.length ? undefined : folderCalled(graph, name.lower.replace(/^\.?\/|\/$/g, ""));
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
