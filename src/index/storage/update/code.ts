// Linked source, as the outlines that its rows in nodes.jsonl and edges.jsonl would give, but cited in the source.
import { append, compareText, remembering } from "../../../base/collections.js";
import { digest } from "../../../base/digest.js";
import { eachOf, type Steps } from "../../../base/pace.js";
import { type Hash, hashOf } from "../../../base/store/table.js";
import { type NodeRow, pathOfRow, type Rows } from "../../../sources/code/link/rows.js";
import { isGuess, partOfRow, propsOfEdge } from "../../../sources/substrate/readers/code-rows.js";
import type { NodePart } from "../../../sources/substrate/records.js";
import { addRoute } from "../../graph/assemble.js";
import type { StoredEdge } from "../edge-segment.js";
import type { OutlinedFile } from "./units.js";

/**
 * `cite` gives a source file's path from `lineage/{repo}/`. Only the files that pass are outlined. It uses the rows up.
 */
export function* outlineCode(
  rows: Rows,
  cite: (path: string) => string,
  passes: (path: string) => boolean,
): Steps<OutlinedFile[]> {
  const byPath = new Map<string, NodeRow[]>();
  const ids = new Map<NodeRow, Hash>();
  const idOf = (row: NodeRow): Hash => ids.get(row) ?? (ids.set(row, hashOf(row.id)).get(row) as Hash);
  for (const row of rows.nodes.values()) if (passes(pathOfRow(row))) append(byPath, pathOfRow(row), row);
  const parts = new Map<NodeRow, NodePart>();
  const routes = rows.edgesOf("EXPOSES");
  // Most edges have only a line, and can share its text.
  const shared = remembering((json) => json);
  const files: OutlinedFile[] = [];
  yield* eachOf([...byPath], ([path, own]) => {
    const file = cite(path);
    const edges: StoredEdge[] = [];
    const heads = own
      .sort((a, b) => compareText(a.id, b.id))
      .map((row) => {
        const part = partOfRow(row.id, { ...row }, Number(row.metadata.line) || 1);
        parts.set(row, part);
        for (const { target, type, metadata } of rows.takeEdgesFrom(row)) {
          const props = propsOfEdge(metadata);
          const line = Number(metadata.line) || part.line;
          const json = props && shared(JSON.stringify(props));
          edges.push({
            source: idOf(row),
            target: idOf(target),
            type,
            inferred: isGuess(props),
            file,
            line,
            props: json,
          });
        }
        return part;
      });
    files.push(outlineOf(file, heads, { path, edges }));
  });
  for (const { target, metadata } of routes) {
    const props = parts.get(target)?.props;
    if (props) addRoute(props, propsOfEdge(metadata));
  }
  return files;
}

/** Apart from `outlineCode`, where its closure would keep every row alive. */
function outlineOf(file: string, parts: NodePart[], code: OutlinedFile["code"]): OutlinedFile {
  const texts = parts.map(({ sections }) => sections);
  return { file, parts, links: [], digest: digest(JSON.stringify(texts)), sections: () => texts, code };
}
