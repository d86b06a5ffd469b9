import { append } from "../../../base/collections.js";
import { isCallable, namesIn } from "../facts.js";
import { stemOf } from "../files/paths.js";
import type { Entity, Place, Source } from "./program.js";
import type { NodeRow, Rows } from "./rows.js";

/** A row for each type, function and test, and the edges from what contains them. */
export class CodeRows {
  private readonly byEntity = new Map<Entity, NodeRow>();
  private readonly claims = new Map<Entity | Source, NodeRow[]>();

  constructor(
    readonly rows: Rows,
    readonly sources: Source[],
  ) {
    for (const entity of this.entities()) {
      const { kind } = entity.definition;
      if (kind !== "field" && kind !== "extension" && kind !== "object") this.byEntity.set(entity, this.add(entity));
    }
    for (const [entity, row] of this.byEntity) {
      const { source, parent, holder, definition } = entity;
      const containers = [this.around({ source, scope: parent }), holder && this.of(holder)];
      for (const container of containers)
        if (container) rows.link(container, "CONTAINS", row, { line: definition.line });
    }
  }

  entities(): Entity[] {
    return this.sources.flatMap(({ entities }) => entities);
  }

  of(entity: Entity): NodeRow | undefined {
    return this.byEntity.get(entity);
  }

  /** Gives a row what stands on its lines at a place: for a function that has no name, such as a route's handler. */
  claim({ source, scope }: Place, row: NodeRow): void {
    append(this.claims, scope ?? source, row);
  }

  /** The innermost row around a place; at the least, its file's. */
  around({ source, scope }: Place, line: number = 0): NodeRow {
    const spans = ({ metadata }: NodeRow): boolean =>
      Number(metadata.line) <= line && line <= Number(metadata.end_line);
    const claimed = this.claims.get(scope ?? source)?.find(spans);
    if (claimed) return claimed;
    for (let entity = scope; entity; entity = entity.parent) {
      const row = this.byEntity.get(entity);
      if (row) return row;
    }
    return this.rows.fileRow(source.file);
  }

  private add(entity: Entity): NodeRow {
    const { definition, source } = entity;
    const { kind, name, line, endLine, signature, doc, annotations, bases, test } = definition;
    return this.rows.add(source.file, {
      kind,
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
        bases: bases?.map((base) => namesIn(base).join(".")).filter(Boolean),
        test: test && true,
      },
    });
  }
}

function ownerName({ definition: { kind, owner } }: Entity): string | undefined {
  return owner && kind !== "extension" ? namesIn(owner).at(-1) : undefined;
}

function qualifiedName(entity: Entity): string {
  const { definition, parent, source } = entity;
  const types = source.language.overloads && isCallable(definition) ? `(${definition.parameters ?? ""})` : "";
  return [parent && qualifiedName(parent), ownerName(entity), ...(definition.within ?? []), definition.name + types]
    .filter(Boolean)
    .join(".");
}

function titleOf(entity: Entity): string {
  const { parent, definition, source } = entity;
  // What a module exports with no name goes by the file's.
  if (!parent && !definition.owner && /^(default|exports)$/.test(definition.name)) return stemOf(source.file.path);
  const outer = ownerName(entity) ?? definition.within?.at(-1) ?? parent?.definition.name;
  if (!outer) return definition.name;
  return `${outer}${parent?.definition.kind === "suite" ? " " : "."}${definition.name}`;
}
