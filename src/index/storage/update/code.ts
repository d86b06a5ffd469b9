// Linked source, as the outlines that its rows in nodes.jsonl and edges.jsonl would give, but cited in the source.
import { append, compareText } from "../../../base/collections.js";
import { digest } from "../../../base/digest.js";
import { type Hash, hashOf } from "../../../base/store/table.js";
import { type NodeRow, pathOfRow, type Rows } from "../../../sources/code/link/rows.js";
import { isGuess, partOfRow, propsOfEdge } from "../../../sources/substrate/readers/code-rows.js";
import type { NodePart } from "../../../sources/substrate/records.js";
import { addRoute } from "../../graph/assemble.js";
import type { StoredEdge } from "../edge-segment.js";
import type { OutlinedFile } from "./units.js";

/** `cite` gives a source file's path from `lineage/{repo}/`. Only the files that pass are outlined. */
export function outlineCode(
  rows: Rows,
  cite: (path: string) => string,
  passes: (path: string) => boolean,
): OutlinedFile[] {
  const byPath = new Map<string, NodeRow[]>();
  const ids = new Map<NodeRow, Hash>();
  const idOf = (row: NodeRow): Hash => ids.get(row) ?? (ids.set(row, hashOf(row.id)).get(row) as Hash);
  for (const row of rows.nodes.values()) if (passes(pathOfRow(row))) append(byPath, pathOfRow(row), row);
  const parts = new Map<NodeRow, NodePart>();
  const files = [...byPath].map(([path, own]): OutlinedFile => {
    const file = cite(path);
    const edges: StoredEdge[] = [];
    const heads = own
      .sort((a, b) => compareText(a.id, b.id))
      .map((row) => {
        const part = partOfRow(row.id, { ...row }, Number(row.metadata.line) || 1);
        parts.set(row, part);
        for (const { target, type, metadata } of rows.edgesFrom(row)) {
          const props = propsOfEdge(metadata);
          const line = Number(metadata.line) || part.line;
          const [source, inferred] = [idOf(row), isGuess(props)];
          edges.push({ source, target: idOf(target), type, inferred, file, line, props: JSON.stringify(props) });
        }
        return part;
      });
    const texts = heads.map(({ sections }) => sections);
    const code = { path, edges };
    return { file, parts: heads, links: [], digest: digest(JSON.stringify(texts)), sections: () => texts, code };
  });
  for (const { target, metadata } of rows.edgesOf("EXPOSES")) {
    const props = parts.get(target)?.props;
    if (props) addRoute(props, propsOfEdge(metadata));
  }
  return files;
}
