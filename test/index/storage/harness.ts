/** Everything that can be asked of a generation. */
export function contentOf(graph, terms = ["lantern", "wick", "oil"]) {
  return {
    generation: graph.generation,
    problems: graph.problems(),
    passages: [...graph.passages()],
    postings: terms.map((term) => [...graph.postings(term)]),
    nodes: graph.nodes.map((node) => ({
      node,
      sections: graph.sections(node),
      edges: graph.edges(node),
      namesakes: graph.named(node.title.toLowerCase()).map((named) => named.node.id),
    })),
  };
}

export const gap = (number, text) => `# DOC-GAP-${number} — Gap ${number}\n\n${text}\n`;
export const gapPath = (number) => `doc-gaps/detail/DOC-GAP-${number}.md`;
