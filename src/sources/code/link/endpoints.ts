// One row for each endpoint: its handler's if it has one to itself, or else a row of its own.
import type { FileFacts } from "../facts/file.js";
import { folderOf } from "../files/paths.js";
import type { CodeRows } from "./code-rows.js";
import { type Endpoint, pairEndpoints } from "./contracts.js";
import { operationsIn } from "./operations.js";
import { isTypeEntity } from "./program.js";
import type { References } from "./references.js";
import type { Served } from "./requests.js";
import { declaredRoutes } from "./routes.js";
import type { Metadata, NodeRow } from "./rows.js";

const UNTAGGED = "default";

export function linkEndpoints(code: CodeRows, files: FileFacts[], references: References): Served[] {
  const routes = declaredRoutes(code.sources, files, references);
  const served: Served[] = [];
  const { rows } = code;
  const tags = new Map<string, NodeRow>();
  for (const endpoint of pairEndpoints(operationsIn(files), routes, code)) {
    const { method, route, handler, operation, declared } = endpoint;
    const row = rowFor(endpoint, code);
    const contract = operation && `${operation.file.path}:${operation.line}`;
    Object.assign(row.metadata, { http_method: method, route, operation_id: operation?.id, contract });
    const facts: Metadata = { http_method: method, path: route, operation_id: operation?.id, contract };
    // A class is the handler when a library has its methods. A request then runs only one, and not all of the class.
    const handlerRow = handler && !isTypeEntity(handler) ? code.of(handler) : undefined;
    const path = (declared?.place.source ?? handler?.source ?? operation)?.file.path ?? "";
    const reached = handlerRow && handlerRow !== row ? [row, handlerRow] : [row];
    served.push({ method, route, name: declared?.name, path, rows: reached });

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
      // Two services may each have a tag of one name.
      const key = `${name} ${folderOf(document.path)} ${document.contract?.title}`;
      const tag = tags.get(key) ?? rows.add(document, draft, "openapi tags");
      tags.set(key, tag);
      tag.metadata.operation_count = Number(tag.metadata.operation_count ?? 0) + 1;
      rows.link(rows.fileRow(document), "CONTAINS", tag, { line: operation.file === document ? line : 1 });
      rows.link(tag, "EXPOSES", row, { line, ...facts });
    }
  }
  return served;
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
    const facts = { line, http_method: method, path: route, operation_id: operation?.id };
    rows.link(rows.fileRow(file), "EXPOSES", row, facts);
    code.claim(declared.place, row);
  }
  return row;
}
