import { createRequire } from "node:module";
import type * as JsYaml from "js-yaml";
import { lazy } from "../../base/collections.js";
import { lineCounter } from "../../base/text/lines.js";
import { MAX_ALIAS_EXPANSION, MAX_DEPTH } from "./limits.js";
import { entriesOf, entryFor, itemsOf, textOf, type YamlEntry, type YamlNode, type YamlScalar } from "./yaml-tree.js";

// Loaded at first use: a start from the cache parses no YAML.
const library = lazy((): typeof JsYaml => createRequire(import.meta.url)("js-yaml"));

export interface YamlFault {
  line: number;
  reason: string;
  /** Past a limit, rather than mistyped. */
  overLimit?: true;
}

/** Strict YAML: the documents in `text`, or its first fault. */
export function parseYaml(text: string, firstLine: number): YamlNode[] | YamlFault {
  try {
    return new TreeBuilder(text, firstLine).documents();
  } catch (error) {
    if (error instanceof AliasError) return error.fault;
    if (!(error instanceof library().YAMLException)) throw error;
    const line = lineCounter(text, firstLine)(Math.min(error.mark?.position ?? 0, text.trimEnd().length));
    if (!error.reason.includes("maxDepth")) return { line, reason: error.reason };
    return { line, reason: `nested more than ${MAX_DEPTH} levels deep`, overLimit: true };
  }
}

class AliasError extends Error {
  constructor(readonly fault: YamlFault) {
    super(fault.reason);
  }
}

/** js-yaml's own constructor drops positions, so the tree is built from its events. */
class TreeBuilder {
  private readonly yaml = library();
  private readonly events: JsYaml.Event[];
  private readonly lineAt: (offset: number) => number;
  private readonly anchors = new Map<string, { node: YamlNode; size: number }>();
  private next = 0;
  /** Characters so far, with aliases expanded, and the aliases' share of them. */
  private size = 0;
  private expanded = 0;

  constructor(
    private readonly text: string,
    private line: number,
  ) {
    this.events = this.yaml.parseEvents(text, { maxDepth: MAX_DEPTH });
    this.lineAt = lineCounter(text, line);
  }

  documents(): YamlNode[] {
    const documents: YamlNode[] = [];
    while (this.next++ < this.events.length) documents.push(...this.children());
    return documents;
  }

  private children(): YamlNode[] {
    const nodes: YamlNode[] = [];
    const { POP, DOCUMENT, ALIAS } = this.yaml.EVENT_ID;
    for (let event = this.events[this.next++]; event && event.type !== POP; event = this.events[this.next++]) {
      if (event.type === DOCUMENT) continue;
      const anchor = event.anchorStart < 0 ? "" : this.text.slice(event.anchorStart, event.anchorEnd);
      const before = this.size;
      const node = event.type === ALIAS ? this.alias(anchor, event.anchorStart) : this.node(event);
      if (anchor && event.type !== ALIAS) this.anchors.set(anchor, { node, size: this.size - before });
      nodes.push(node);
    }
    return nodes;
  }

  private node(event: JsYaml.ScalarEvent | JsYaml.SequenceEvent | JsYaml.MappingEvent): YamlNode {
    this.size++;
    if (event.type === this.yaml.EVENT_ID.SCALAR) return this.scalar(event);
    const line = this.moveTo(event.start);
    const items = this.children();
    if (event.type === this.yaml.EVENT_ID.SEQUENCE) return { kind: "list", items, line };
    return { kind: "map", entries: paired(items), line };
  }

  private scalar(event: JsYaml.ScalarEvent): YamlScalar {
    const { PLAIN, LITERAL_BLOCK } = this.yaml.SCALAR_STYLE;
    const line = this.moveTo(event.valueStart);
    const decoded = this.yaml.getScalarValue(this.text, event);
    const text = event.fast ? decoded : decoded.normalize("NFC");
    this.size += text.length;
    const scalar: YamlScalar = { kind: "scalar", text, line, plain: event.style === PLAIN };
    if (event.style === LITERAL_BLOCK || this.moveTo(event.valueEnd - 1) === line) scalar.textLine = line;
    return scalar;
  }

  private alias(name: string, offset: number): YamlNode {
    const line = this.moveTo(offset);
    const anchor = this.anchors.get(name);
    if (!anchor) throw new AliasError({ line, reason: "a value starts with * but is no alias" });
    this.size += anchor.size;
    this.expanded += anchor.size;
    if (this.expanded <= MAX_ALIAS_EXPANSION) return anchor.node;
    throw new AliasError({ line, reason: `aliases expand past ${MAX_ALIAS_EXPANSION} characters`, overLimit: true });
  }

  /** An empty value has no offset, and takes the line of what came before. */
  private moveTo(offset: number): number {
    if (offset >= 0) this.line = this.lineAt(offset);
    return this.line;
  }
}

function paired(nodes: YamlNode[]): YamlEntry[] {
  const own: YamlEntry[] = [];
  let merged: YamlEntry[] = [];
  for (let index = 0; index < nodes.length; index += 2) {
    const key = nodes[index];
    const value = nodes[index + 1];
    if (!key || !value) break;
    if (textOf(key) === "<<") merged = itemsOf(value).flatMap(entriesOf);
    else own.push(entryFor(key.kind === "scalar" ? key.text : "", key.line, value));
  }
  if (merged.length === 0) return own;
  const names = new Set(own.map(({ name }) => name));
  return [...merged.filter(({ name }) => !names.has(name) && names.add(name)), ...own];
}
