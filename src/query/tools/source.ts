// The one place where a tool reads the checkout. Only files that the graph has are read, and their secrets are masked.

import { isSecretFile } from "../../base/secrets/files.js";
import { maskSecrets } from "../../base/secrets/mask.js";
import type { GraphNode } from "../../index/graph/model.js";
import { decodeText } from "../../sources/substrate/decode.js";
import { sourceDigest } from "../../sources/substrate/manifest.js";
import { isOntologyFile, readSource } from "../../sources/substrate/source-paths.js";
import type { Ontology } from "./ontology.js";
import type { LineRange } from "./places.js";

export interface SourceFile {
  path: string;
  lines: string[];
  /** It is not what was indexed, so the lines of its nodes may have moved. */
  changed: boolean;
}

/** A file's text before masking, for a caller that would pass over most files. Only `open` gives what may be shown. */
interface UnmaskedFile {
  text: string;
  open(): SourceFile;
}

/** `path` is one of the graph's. Nothing when the file is gone, is no text, or holds only secrets. */
export function unmaskedFile({ sourceRoot, source, substrate }: Ontology, path: string): UnmaskedFile | undefined {
  if (!sourceRoot || isSecretFile(path) || isOntologyFile(substrate, sourceRoot, path)) return undefined;
  const bytes = readSource(sourceRoot, path);
  if (!bytes || bytes.subarray(0, 5).toString() === "%PDF-") return undefined;
  const text = decodeText(bytes);
  if (text.includes("\0")) return undefined;
  const open = (): SourceFile => {
    const changed = source.has(path) && source.digestOf(path) !== sourceDigest(bytes);
    return { path, lines: maskSecrets(text, path).replace(/\n$/, "").split("\n"), changed };
  };
  return { text, open };
}

export function sourceFile(ontology: Ontology, path: string): SourceFile | undefined {
  return ontology.graph.inFile(path).length ? unmaskedFile(ontology, path)?.open() : undefined;
}

export function changedWarning(path: string): string {
  return `${path} changed after it was indexed, so its nodes' lines may have moved.`;
}

/** The lines that a node stands for. Nothing when the file is too short to have them. */
export function linesOfNode(
  { location, kind }: Pick<GraphNode, "location" | "kind">,
  { lines }: SourceFile,
): LineRange | undefined {
  const { line, end_line } = location ?? {};
  if (!line || kind === "file") return [1, lines.length];
  return line <= lines.length ? [line, Math.min(end_line ?? blockEnd(lines, line), lines.length)] : undefined;
}

/** A hand-kept row has only its first line. The block runs on while lines are indented, to its closing bracket. */
function blockEnd(lines: string[], line: number): number {
  const indent = (text: string = ""): number => text.search(/\S/);
  let end = line;
  while (/^\s*@/.test(lines[end - 1] ?? "") && end < lines.length) end++;
  const own = indent(lines[end - 1]);
  for (let next = end; next < lines.length; next++) {
    const text = lines[next] ?? "";
    if (indent(text) < 0) continue;
    if (indent(text) < own || (indent(text) === own && !/^\s*[)}\]{]/.test(text))) break;
    end = next + 1;
  }
  return end;
}
