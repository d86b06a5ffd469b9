// Joins what the files say into nodes and edges, and deals these into units. A unit's text is read only if it is new.
import { append, at, compareText, remembering } from "../../../base/collections.js";
import { digest } from "../../../base/digest.js";
import type { Collection } from "../../../base/store/collection.js";
import { hashOf } from "../../../base/store/table.js";
import type { Wanted } from "../../../base/store/update.js";
import { NODE_ROWS } from "../../../sources/substrate/artefacts.js";
import type { Bodies } from "../../../sources/substrate/checkout.js";
import type { RowLines } from "../../../sources/substrate/readers/bodies.js";
import type { Problem, Section } from "../../../sources/substrate/records.js";
import { type AssembledNode, type Assembly, assemble, type FileOutline } from "../../graph/assemble.js";
import { clashProblem } from "../../graph/merge.js";
import type { NodeSection } from "../../graph/model.js";
import { digestOfEdges, type StoredEdge } from "../edge-segment.js";
import type { StoredNode } from "../node-segment.js";

/** A file with more nodes than this, other than a source file, has several units. */
const NODES_PER_UNIT = 64;

export interface OutlinedFile extends FileOutline {
  /** Of everything that its sections say. */
  digest: string;
  /** Each part's sections. Nothing if the file is no longer what was outlined. */
  sections(): Promise<Section[][] | undefined> | Section[][];
  /** For a source file that stands in for its rows: its path, and the edges that start in it, already resolved. */
  code?: { path: string; edges: StoredEdge[] };
}

export interface Units {
  nodes: Wanted<StoredNode[]>[];
  edges: Wanted<StoredEdge[]>[];
  clashes: Problem[];
  /** How many files are only inventory, by language. */
  unparsed: Record<string, number>;
}

const sourceUnit = (path: string): string => `/${path}`;

/** It uses the files' links up, since a large graph has no room for them beside its edges. */
export function unitsOf(files: readonly OutlinedFile[], repo: string, bodies: Bodies | undefined): Units {
  const assembly = assemble(files, repo);
  for (const { links } of files) links.length = 0;
  const groups = groupNodes(assembly, files, bodies !== undefined);
  const ids = assembly.nodes.map(({ id }) => hashOf(id));
  const edgesOf = new Array<StoredEdge[]>(ids.length).fill([]);
  const edgeUnits = [...groups].map(([key, members]) => {
    const edges = leadFile(at(members, 0), assembly, files)?.code?.edges ?? [];
    for (const { index } of members) edgesOf[index] = edges;
    return { key, edges };
  });
  const shared = remembering((json) => json);
  for (const { source, target, type, inferred, file, line, props: held } of assembly.edges.splice(0)) {
    const props = held && shared(JSON.stringify(held));
    at(edgesOf, source).push({ source: at(ids, source), target: at(ids, target), type, inferred, file, line, props });
  }
  const unparsed: Record<string, number> = Object.create(null);
  for (const { kind, props } of assembly.nodes)
    if (kind === "file" && props.inventory) unparsed[String(props.lang)] = (unparsed[String(props.lang)] ?? 0) + 1;
  const { nodes, partsOf } = assembly;
  return {
    nodes: [...groups].map(([key, members]) => nodeUnit(key, members, partsOf, files, bodies)),
    edges: edgeUnits.map(({ key, edges }) => ({ key, digest: digestOfEdges(edges), load: () => edges.splice(0) })),
    clashes: assembly.clashes.map((clash) => clashProblem(clash, at(nodes, clash.node))),
    unparsed,
  };
}

/** The stored units in their order, with those of some source files replaced, added or removed. */
export function withSourceUnits<Unit, Reader>(
  before: Collection<Unit, Reader>,
  changed: readonly Wanted<Unit>[],
  removed: readonly string[],
): Wanted<Unit>[] {
  const units = new Map<string, Wanted<Unit>>(before.units());
  for (const unit of changed) units.set(unit.key, unit);
  for (const path of removed) units.delete(sourceUnit(path));
  const isCode = ({ key }: Wanted<Unit>): boolean => key.startsWith("/");
  const all = [...units.values()];
  return [...all.filter(isCode).sort((a, b) => compareText(a.key, b.key)), ...all.filter((unit) => !isCode(unit))];
}

function leadFile(
  node: AssembledNode,
  { partsOf }: Assembly,
  files: readonly OutlinedFile[],
): OutlinedFile | undefined {
  const [lead] = at(partsOf, node.index);
  return lead && files[lead[0]];
}

/** Rows of code go by their source file, and come first. Any other node goes by the file that it is written in. */
function groupNodes(assembly: Assembly, files: readonly OutlinedFile[], byPath: boolean): Map<string, AssembledNode[]> {
  const code = new Map<string, AssembledNode[]>();
  const others = new Map<string, AssembledNode[]>();
  const counts = new Map<string, number>();
  for (const node of assembly.nodes) {
    const lead = leadFile(node, assembly, files);
    const path = node.location?.path;
    if (lead?.code) append(code, sourceUnit(lead.code.path), node);
    else if (lead && path && NODE_ROWS.test(lead.file)) append(code, sourceUnit(path), node);
    else {
      const home = `${lead ? "file" : "stubs"} ${node.file}`;
      const position = counts.get(home) ?? 0;
      counts.set(home, position + 1);
      append(others, `${home} ${Math.floor(position / NODES_PER_UNIT)}`, node);
    }
  }
  return new Map([...(byPath ? [...code].sort(([a], [b]) => compareText(a, b)) : code), ...others]);
}

function nodeUnit(
  key: string,
  members: AssembledNode[],
  partsOf: Assembly["partsOf"],
  files: readonly OutlinedFile[],
  bodies: Bodies | undefined,
): Wanted<StoredNode[]> {
  const path = key.startsWith("/") ? key.slice(1) : undefined;
  const parts = members.map(({ index }) => at(partsOf, index));
  const sources = [...new Set(parts.flat().map(([file]) => at(files, file).digest))];
  const heads = JSON.stringify(members.map(({ index, ...head }) => head));
  const unit: Wanted<StoredNode[]> = {
    key,
    digest: digest(`${sources} ${path && bodies?.digestOf(path)} ${heads}`),
    async load(): Promise<StoredNode[]> {
      const spans = members.flatMap((node, i) => {
        const [file = -1, part = -1] = at(parts, i)[0] ?? [];
        return files[file]?.parts[part]?.bodiless ? [] : spanOf(node);
      });
      const body = path ? bodies?.read(path, spans) : undefined;
      // A file that changed during the update makes a unit that matches no digest, so the next update replaces it.
      if (body?.hasChanged) unit.digest = "";
      const texts = new Map<number, Section[][] | undefined>();
      for (const file of new Set(parts.flat().map(([file]) => file))) texts.set(file, await at(files, file).sections());
      if ([...texts.values()].includes(undefined)) unit.digest = "";
      const nodes = members.map((head, i) => {
        const written = at(parts, i).map(([f, part]) => {
          const { file, fromSource, parts } = at(files, f);
          const sections = (texts.get(f)?.[part] ?? []).map((section) => ({ ...section, file, fromSource }));
          return { title: at(parts, part).title, fromSource, sections };
        });
        const code = (body?.sections.get(head.id) ?? []).map(
          (section): NodeSection => ({ ...section, file: path as string, fromSource: true }),
        );
        const sections = [...written.flatMap((part) => part.sections), ...code];
        return { head: { ...head, digest: digestOf(written.filter((part) => !part.fromSource)) }, sections };
      });
      return nodes;
    },
  };
  return unit;
}

/** Feedback files record it, so it cannot change. */
function digestOf(parts: { title: string; sections: Section[] }[]): string {
  const digests = parts.map(({ title, sections }) => digest([title, ...sections.map(({ text }) => text)].join("\n")));
  return digests.length === 1 ? at(digests, 0) : digest(digests.join());
}

function spanOf({ id, kind, location, props }: AssembledNode): RowLines[] {
  if (kind === "file") return [{ id }];
  const { line = 1, end_line } = location ?? {};
  return end_line ? [{ id, lines: [Math.min(line, Number(props.doc_line) || line), end_line] }] : [];
}
