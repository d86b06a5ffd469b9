import { append, lazy } from "../../../base/collections.js";
import { eachOf, type Steps } from "../../../base/pace.js";
import { namesInChain } from "../facts/chain.js";
import { isCallableDefinition } from "../facts/code.js";
import { baseStemOf } from "../files/paths.js";
import { type CodeFile, type CodePlace, type Entity, isTypeEntity } from "./program.js";
import type { NodeRow, Rows } from "./rows.js";
import { type Scope, WHOLE } from "./scope.js";

/** A row for each type, function and test, and the edges from what contains them. */
export class CodeRows {
  private readonly byEntity = new Map<Entity, NodeRow>();
  private readonly claims = new Map<Entity | CodeFile, NodeRow[]>();
  private readonly added = new Set<CodeFile>();
  readonly entities: () => Entity[] = lazy(() => this.sources.flatMap(({ entities }) => entities));
  scope: Scope = WHOLE;
  /** The sources whose edges are wanted. */
  inScope: CodeFile[] = [];

  constructor(
    readonly rows: Rows,
    readonly sources: CodeFile[],
  ) {
    for (const entity of this.entities())
      if (entity.holder && entity.holder.source !== entity.source) this.contain(this.of(entity.holder), entity);
  }

  /** Adds the rows of the files that are to be linked. */
  *enter(scope: Scope): Steps<void> {
    this.scope = scope;
    this.inScope = this.sources.filter(({ file }) => scope.has(file));
    yield* eachOf(this.inScope, (source) => {
      for (const entity of inlineLast(source.entities)) {
        this.contain(this.around({ source, scope: entity.parent }), entity);
        if (entity.holder?.source === source) this.contain(this.of(entity.holder), entity);
      }
    });
  }

  of(entity: Entity): NodeRow | undefined {
    this.addRowsOf(entity.source);
    return this.byEntity.get(entity);
  }

  /** Makes `around` give this row for its lines. It is for a function that has no name, such as a route's handler. */
  claim({ source, scope }: CodePlace, row: NodeRow): void {
    append(this.claims, scope ?? source, row);
  }

  /** The innermost row around a place; at the least, its file's. */
  around({ source, scope }: CodePlace, line: number = 0): NodeRow {
    const spans = ({ metadata }: NodeRow): boolean =>
      Number(metadata.line) <= line && line <= Number(metadata.end_line);
    const claimed = this.claims.get(scope ?? source)?.find(spans);
    if (claimed) return claimed;
    for (let entity = scope; entity; entity = entity.parent) {
      const row = this.of(entity);
      if (row) return row;
    }
    return this.rows.fileRow(source.file);
  }

  private contain(container: NodeRow | undefined, entity: Entity): void {
    const row = this.of(entity);
    if (row && container) this.rows.link(container, "CONTAINS", row, { line: entity.definition.line });
  }

  /** A file gets its rows when one of them is first needed. */
  private addRowsOf(source: CodeFile): void {
    if (this.added.has(source)) return;
    this.added.add(source);
    for (const entity of inlineLast(source.entities))
      if (hasRow(entity)) this.byEntity.set(entity, this.rowOfSameField(entity) ?? this.add(entity));
  }

  /** A field that is assigned in several places has one row. */
  private rowOfSameField({ definition, parent, source }: Entity): NodeRow | undefined {
    const named = definition.kind === "field" ? (parent?.members ?? source.top).get(definition.name) : undefined;
    const first = named?.find((other) => other.definition.kind === "field" && other.source === source);
    return first && this.byEntity.get(first);
  }

  private add(entity: Entity): NodeRow {
    const { definition, source } = entity;
    const { kind, name, line, endLine, signature, doc, annotations, bases, test } = definition;
    return this.rows.add(source.file, {
      kind: kind === "field" ? kindOfField(entity) : kind,
      name: qualifiedName(entity),
      label: test === "case" ? "Test" : undefined,
      descriptor: name,
      title: titleOf(entity),
      text: [kind === "test" || kind === "suite" ? "" : signature, doc].filter(Boolean).join("\n\n"),
      line,
      endLine,
      metadata: {
        doc_line: definition.docLine,
        annotations,
        bases: bases?.map((base) => namesInChain(base).join(".")).filter(Boolean),
        prototype: definition.prototype,
        test: test && true,
      },
    });
  }
}

/** Namesakes are numbered in this order, so that adding an inline definition changes no other's id. */
function inlineLast(entities: Entity[]): Entity[] {
  const isInline = ({ definition }: Entity): boolean => definition.inline === true;
  return entities.some(isInline)
    ? [...entities.filter((one) => !isInline(one)), ...entities.filter(isInline)]
    : entities;
}

function hasRow({ definition: { kind, name, inline, test }, parent, bodies, source }: Entity): boolean {
  // A prototype in the file of its body says nothing more.
  if (bodies?.every((body) => body.source === source)) return false;
  if (kind !== "field") return kind !== "extension" && kind !== "object";
  const isInValue = parent?.definition.kind === "variable";
  return !inline && !isInValue && !(test && parent) && !/^_$|^__.*__$/.test(name);
}

function kindOfField({ definition: { name, signature = "" }, parent, source }: Entity): string {
  const capitals = source.language.mixins ? /^[A-Z]/ : /^_?[A-Z][A-Z\d_]+$/;
  const isDeclared = /^(\w+ )*(const|constexpr|static final|case)\b|^#\s*define/.test(signature);
  const isEnumMember = parent?.definition.kind === "enum" && !/\s/.test(signature.replace(/\(.*/, ""));
  if (isDeclared || isEnumMember || capitals.test(name)) return "constant";
  return parent && isTypeEntity(parent) ? "field" : "variable";
}

function ownerName({ definition: { kind, owner } }: Entity): string | undefined {
  return owner && kind !== "extension" ? namesInChain(owner).at(-1) : undefined;
}

/** The definition whose name comes before an entity's. */
function qualifierOf({ definition: { inline }, parent }: Entity): Entity | undefined {
  const isSkipped = ({ definition }: Entity): boolean =>
    inline ? definition.kind === "constructor" || definition.name.startsWith("<") : definition.inline === true;
  let outer = parent;
  while (outer && isSkipped(outer)) outer = outer.parent;
  return outer;
}

function qualifiedName(entity: Entity): string {
  const { definition, source } = entity;
  const outer = qualifierOf(entity);
  const types = source.language.overloads && isCallableDefinition(definition) ? `(${definition.parameters ?? ""})` : "";
  return [outer && qualifiedName(outer), ownerName(entity), ...(definition.within ?? []), definition.name + types]
    .filter(Boolean)
    .join(".");
}

function titleOf(entity: Entity): string {
  const { definition, source } = entity;
  const parent = qualifierOf(entity);
  // What a module exports with no name goes by the file's.
  if (!parent && !definition.owner && /^(default|exports)$/.test(definition.name)) return baseStemOf(source.file.path);
  const outer = ownerName(entity) ?? definition.within?.at(-1) ?? parent?.definition.name;
  if (!outer) return definition.name;
  if (outer === "default" && definition.inline) return `${baseStemOf(source.file.path)}.${definition.name}`;
  return `${outer}${parent?.definition.kind === "suite" ? " " : "."}${definition.name}`;
}
