// Commits as nodes, laid over a graph. They are found by id, and lead to their files; nothing leads to them, so no
// walk, list or search of the graph is crowded by them.
import { at } from "../../base/collections.js";
import { digest } from "../../base/digest.js";
import { subjectOf } from "../../sources/history/message.js";
import type { Edge, Graph, GraphNode, NodeSection } from "../graph/model.js";
import type { Commit, History } from "./history.js";

export const COMMIT_LABEL = "Commit";
const PREFIX = "commit:";
const CITED_DIGITS = 12;
const FILES_NAMED = 50;

export const commitId = (sha: string): string => PREFIX + sha;

/** The sha in a commit's id; nothing for any other id. */
export const shaOf = (id: string): string | undefined => /^commit:([0-9a-f]{40,64})$/.exec(id)?.[1];

/** The "file" that cites a commit: `git:` and a sha for `git show`. Its lines are those of the message. */
const commitFile = (sha: string): string => `git:${sha.slice(0, CITED_DIGITS)}`;

export const isCommitFile = (file: string): boolean => /^git:[0-9a-f]{12}$/.test(file);

/** Makes a test of whether a cited commit is still in the history. Git is asked only if `files` cite one. */
export async function commitChecker(history: History, files: string[]): Promise<(file: string) => boolean> {
  if (files.some(isCommitFile)) await history.check();
  return (file) => history.commit(file.slice(-CITED_DIGITS)) !== undefined;
}

/** A commit's `index` is negative, to tell it from the graph's own nodes: `~index` is its position in `shown`. */
export function withCommits<Base extends Graph>(graph: Base, history: History): Base {
  const shown: { node: GraphNode; commit: Commit }[] = [];
  const bySha = new Map<string, GraphNode>();
  const commitNode = (id: string): GraphNode | undefined => {
    const commit = history.commit(id.replace(/^(?:commit|git):/, ""));
    if (commit && !bySha.has(commit.sha)) {
      const node = nodeOf(commit, ~shown.length);
      shown.push({ node, commit });
      bySha.set(commit.sha, node);
    }
    return commit && bySha.get(commit.sha);
  };
  const edges = ({ index, file }: GraphNode): Edge[] =>
    at(shown, ~index).commit.paths.flatMap((path) => {
      const nodes = graph.inFile(path);
      const whole = nodes.find(({ kind }) => kind === "file");
      const edge = { source: index, type: "CHANGED", inferred: false, file, line: 1 };
      return (whole ? [whole] : nodes).map((target) => ({ ...edge, target: target.index }));
    });
  const sections = ({ index, file }: GraphNode): NodeSection[] => {
    const text = at(shown, ~index).commit.message;
    return text ? [{ name: "message", text, file, line: 1, textLine: 1 }] : [];
  };
  const overlay: Partial<Graph> = {
    byId: (id) => graph.byId(id) ?? commitNode(id),
    node: (index) => (index < 0 ? at(shown, ~index).node : graph.node(index)),
    sections: (node) => (node.index < 0 ? sections(node) : graph.sections(node)),
    edges: (node) => (node.index < 0 ? edges(node) : graph.edges(node)),
    hasEdge: (node, passes) => (node.index < 0 ? edges(node).some(passes) : graph.hasEdge(node, passes)),
    degree: (node) => (node.index < 0 ? edges(node).length : graph.degree(node)),
  };
  return Object.assign(Object.create(graph), overlay);
}

function nodeOf({ sha, date, author, message, changes, paths, parents }: Commit, index: number): GraphNode {
  return {
    index,
    id: commitId(sha),
    labels: [COMMIT_LABEL],
    title: subjectOf(message) || sha.slice(0, CITED_DIGITS),
    file: commitFile(sha),
    line: 1,
    props: {
      date,
      ...(author && { author }),
      ...(parents > 1 ? { merge: true } : { files_changed: changes.length, files: paths.slice(0, FILES_NAMED) }),
    },
    digest: digest(sha),
  };
}
