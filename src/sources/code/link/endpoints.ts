// One row for each endpoint: its handler's if it has one to itself, or else a row of its own.
import { groupBy } from "../../../base/collections.js";
import type { FileFacts } from "../facts.js";
import type { CodeRows } from "./code-rows.js";
import { type ContractedOperation, handlerFinder, operationsIn } from "./operations.js";
import type { Entity } from "./program.js";
import { type DeclaredRoute, declaredRoutes } from "./routes.js";
import type { Metadata, NodeRow } from "./rows.js";

const UNTAGGED = "default";

interface Endpoint {
  method: string;
  route: string;
  handler?: Entity;
  operation?: ContractedOperation;
  declared?: DeclaredRoute;
}

export function linkEndpoints(code: CodeRows, files: FileFacts[]): void {
  const { rows } = code;
  const tags = new Map<string, NodeRow>();
  for (const endpoint of endpointsOf(code, files)) {
    const { method, route, handler, operation, declared } = endpoint;
    const row = rowFor(endpoint, code);
    const contract = operation && `${operation.file.path}:${operation.line}`;
    Object.assign(row.metadata, { http_method: method, route, operation_id: operation?.id, contract });
    const facts: Metadata = { http_method: method, path: route, operation_id: operation?.id, contract };

    if (handler) {
      const holder = (handler.holder && code.of(handler.holder)) ?? rows.fileRow(handler.source.file);
      rows.link(holder, "EXPOSES", row, { line: handler.definition.line, ...facts });
    }
    if (declared && declared.place.source !== handler?.source) {
      rows.link(rows.fileRow(declared.place.source.file), "EXPOSES", row, { line: declared.line, ...facts });
    }
    if (!operation) continue;
    const { document, line, text } = operation;
    row.text = [row.text, text].filter(Boolean).join("\n\n") || undefined;
    for (const name of operation.tags.length > 0 ? operation.tags : [UNTAGGED]) {
      const draft = { kind: "openapi-tag", name, text: document.contract?.tags[name] };
      const tag = tags.get(name) ?? rows.add(document, draft, "openapi tags");
      tags.set(name, tag);
      tag.metadata.operation_count = Number(tag.metadata.operation_count ?? 0) + 1;
      rows.link(rows.fileRow(document), "CONTAINS", tag, { line: operation.file === document ? line : 1 });
      rows.link(tag, "EXPOSES", row, { line, ...facts });
    }
  }
}

/** What the contracts promise and what the code declares, as one where they agree. */
function endpointsOf(code: CodeRows, files: FileFacts[]): Endpoint[] {
  const declared = declaredRoutes(code.sources).map((route) => ({
    ...route,
    handler: implementationOf(route.handler),
  }));
  const unclaimed = new Set(declared);
  const byShape = groupBy(declared, shapeOf);
  const findHandler = handlerFinder(code.entities());
  const distinct = groupBy(operationsIn(files), (operation) => `${shapeOf(operation)} ${operation.id}`);

  const promised = [...distinct.values()].flatMap(([operation]): Endpoint[] => {
    if (!operation) return [];
    const byId = findHandler(operation);
    const sameRoute = byShape.get(shapeOf(operation)) ?? [];
    const sameHandler = declared.filter(
      ({ handler, method }) => byId && handler === byId && method === operation.method,
    );
    const match = sameRoute.find((route) => sameHandler.includes(route)) ?? sameRoute[0] ?? sameHandler[0];
    if (match && unclaimed.delete(match)) return [{ ...operation, handler: match.handler, operation, declared: match }];
    return [{ ...operation, handler: byId, operation }];
  });
  return [...promised, ...[...unclaimed].map((route) => ({ ...route, declared: route }))];
}

/** A route on an interface is handled by the one method that implements it. */
function implementationOf(handler: Entity | undefined): Entity | undefined {
  const [only, ...others] = handler?.overriders.filter(({ definition }) => !definition.test) ?? [];
  return handler?.holder?.definition.kind === "interface" && only && others.length === 0 ? only : handler;
}

/** Frameworks write a parameter as `{id}`, `:id` or `<int:id>`. */
function shapeOf({ method, route }: { method: string; route: string }): string {
  return `${method} ${route.replace(/\{[^}]*\}|<[^>]*>|(?<=\/):\w+/g, "{}").replace(/\/$/, "")}`;
}

function rowFor({ method, route, handler, operation, declared }: Endpoint, code: CodeRows): NodeRow {
  const { rows } = code;
  const handlerRow = handler && code.of(handler);
  if (handlerRow && !handlerRow.metadata.route) return handlerRow;
  const draft = { kind: "endpoint", name: `${method} ${route}` };
  const { line, endLine } = declared ?? operation ?? {};
  const file = declared?.place.source.file ?? operation?.file;
  if (!file) throw new Error(`Nothing declares ${draft.name}.`);
  const row = rows.add(file, { ...draft, line, endLine });
  rows.link(declared ? code.around(declared.place) : rows.fileRow(file), "CONTAINS", row, { line });
  if (handlerRow) rows.link(row, "CALLS", handlerRow, { line });
  else if (declared) {
    rows.link(rows.fileRow(file), "EXPOSES", row, {
      line,
      http_method: method,
      path: route,
      operation_id: operation?.id,
    });
    code.claim(declared.place, row);
  }
  return row;
}
