// Builds one reply, and keeps account of what it shows.

import { clip } from "../../../base/wording.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { hitOf } from "../../../query/tools/hits.js";
import type { Ontology } from "../../../query/tools/ontology.js";
import { type LineRange, nodesIn, spanOf } from "../../../query/tools/places.js";
import type { Hit } from "../../../query/tools/results.js";
import { changedWarning, type SourceFile, sourceFile } from "../../../query/tools/source.js";
import { isStale } from "../../loop/outcome.js";
import type { Freshness } from "../../loop/retrieval.js";
import type { Repos } from "../presenter.js";

const CODE_LINE_LENGTH = 400;
const WARNING_LENGTH = 600;

/** One line of at most `length` characters. */
export const flatten = (text: string, length: number): string => clip(text.replace(/\s+/g, " ").trim(), length);

export class Writer {
  readonly home: Ontology;
  /** The nodes that the reply shows, and the ids of those whose text it has. */
  readonly hits: Hit[] = [];
  readonly read: string[] = [];
  bytes = 0;
  private readonly repos: Repos;
  private readonly lines: string[] = [];
  private readonly sent: Set<string>;
  /** What this reply has. It joins `sent` only if the reply is sent, since a page may be tried and dropped. */
  private readonly pending: Set<string> = new Set();
  private readonly files: Map<string, SourceFile | undefined> = new Map();

  /** `sent` is what earlier replies of the same retrieval had. */
  constructor(repos: Repos, sent: Set<string>) {
    this.repos = repos;
    this.home = repos[0];
    this.sent = sent;
  }

  /** Whether a hit must say which repo it is in. */
  namesRepo({ repo }: Pick<Hit, "repo">): boolean {
    return this.repos.length > 1 || repo !== this.home.graph.repo;
  }

  ontologyOf({ repo }: Pick<Hit, "repo">): Ontology | undefined {
    return this.repos.find(({ graph }) => graph.repo === repo);
  }

  nodeOf(hit: Hit): GraphNode | undefined {
    return this.ontologyOf(hit)?.graph.byId(hit.node_id);
  }

  fileOf(hit: Hit): SourceFile | undefined {
    const [ontology, path] = [this.ontologyOf(hit), hit.location?.path];
    if (!ontology || !path) return undefined;
    const key = `${hit.repo}\n${path}`;
    if (!this.files.has(key)) this.files.set(key, sourceFile(ontology, path));
    return this.files.get(key);
  }

  add(...lines: (string | false | undefined)[]): void {
    for (const line of lines) {
      if (typeof line !== "string") continue;
      this.lines.push(line);
      this.bytes += Buffer.byteLength(line) + 1;
    }
  }

  hasSent(...key: (string | number)[]): boolean {
    const text = key.join("\n");
    return this.sent.has(text) || this.pending.has(text);
  }

  markSent(...key: (string | number)[]): void {
    this.pending.add(key.join("\n"));
  }

  /** Marks the key as sent, and says whether it was not before. */
  isFirstTime(...key: (string | number)[]): boolean {
    const isFirst = !this.hasSent(...key);
    this.markSent(...key);
    return isFirst;
  }

  /** Numbered lines. Those that were sent before are only referred to, unless the file has changed since. */
  addCode(hit: Hit, { path, lines, changed }: SourceFile, [first, last]: LineRange): void {
    for (let line = first; line <= last; line++) {
      const start = line;
      while (!changed && line <= last && this.hasSent(hit.repo, path, line)) line++;
      if (line > start) this.add(`${start}${line - 1 > start ? `-${line - 1}` : ""} (sent above)`);
      if (line <= last && (changed || this.isFirstTime(hit.repo, path, line)))
        this.add(numberedLine(line, lines[line - 1]));
    }
    const graph = this.ontologyOf(hit)?.graph;
    if (!graph || changed) return;
    for (const node of nodesIn(graph, path)) {
      const span = node.kind === "file" ? undefined : spanOf(node);
      if (span && span[0] <= last && span[1] >= first) this.hits.push(hitOf(graph, node, 0));
    }
  }

  /** Each warning is given once in a retrieval. */
  addWarnings({ warnings = [], freshness }: { warnings?: readonly string[]; freshness?: Freshness }): void {
    const changed = [...this.files.values()].flatMap((file) =>
      file?.changed && !freshness?.stale_files.includes(file.path) ? changedWarning(file.path) : [],
    );
    for (const warning of [...warnings, ...changed, ...staleWarnings(freshness)])
      if (this.isFirstTime(warning)) this.add(`Warning: ${clip(warning, WARNING_LENGTH)}`);
  }

  /** The reply. From now on, what it has counts as sent. */
  send(): string {
    for (const key of this.pending) this.sent.add(key);
    return this.lines.join("\n").trim();
  }
}

export function staleWarnings(freshness: Freshness | undefined): string[] {
  return freshness && isStale(freshness) ? [`Stale: ${freshness.reason}.`] : [];
}

/** The line of `path:line`. */
export const lineOfPlace = (place: string): number => Number(place.slice(place.lastIndexOf(":") + 1));

export function numberedLine(line: number, text: string = ""): string {
  return `${line}\t${clip(text, CODE_LINE_LENGTH)}`.trimEnd();
}

/** The longest run from the start of the range that fits the bytes; at least one line. */
export function rangeThatFits(bytes: number, { lines }: SourceFile, [first, last]: LineRange): LineRange {
  let end = first;
  for (let used = 0; end <= last; end++) {
    used += Buffer.byteLength(numberedLine(end, lines[end - 1])) + 1;
    if (used > bytes) break;
  }
  return [first, Math.max(first, end - 1)];
}
