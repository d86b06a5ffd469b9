// Frameworks in which a class is a router, and its annotated methods are the routes.
import type { Node } from "web-tree-sitter";
import type { RouteFact, Router } from "../../facts/frameworks.js";
import { field } from "../../parse/syntax.js";
import { annotated, annotationsOf, type Call, nearestAround } from "../syntax/calls.js";
import type { FrameworkFile } from "../syntax/file.js";

export interface ControllerTable {
  /** The annotations of a class or a method that bear on routes, as the alternatives of a regular expression. */
  annotations: string;
  /** What a class is as a router: one entry for each prefix. */
  type(annotations: Call[], file: FrameworkFile, declaration: Node): Partial<Router>[];
  method(
    annotations: Call[],
    file: FrameworkFile,
    declaration: Node,
  ): (Pick<RouteFact, "method" | "route"> & Partial<RouteFact>)[];
  /** A client declares the routes that it calls in the same way. */
  clients?: RegExp;
}

function isTypeDeclaration({ type }: Node): boolean {
  return /^((abstract_)?class|interface|record|object)_declaration$/.test(type);
}

/** Reads the annotated declarations, and any `others` that are routed by convention. */
export function readControllers(file: FrameworkFile, table: ControllerTable, others: Node[] = []): void {
  const marked = file.calls(table.annotations).map((call) => ({ node: annotated(call), call }));
  const declarations = new Map<number, { node: Node; call?: Call }>(others.map((node) => [node.id, { node }]));
  for (const { node, call } of marked.toReversed()) if (node) declarations.set(node.id, { node, call });

  for (const { node, call } of [...declarations.values()].sort((a, b) => a.node.startIndex - b.node.startIndex)) {
    const type = isTypeDeclaration(node) ? node : nearestAround(node, isTypeDeclaration);
    const name = field(node, "name");
    if (!type || !name || annotationsOf(type).some((other) => table.clients?.test(other.name))) continue;
    const [router, scope] = [file.chainOfDefinition(type), file.scopeOf(name)];
    if (type === node) {
      for (const own of table.type(annotationsOf(node), file, node)) file.found.routers.push({ router, scope, ...own });
    } else if (/^(method|function)_/.test(node.type)) {
      const line = (call?.word ?? name).startPosition.row + 1;
      for (const route of table.method(annotationsOf(node), file, node))
        file.found.routes.push({
          router,
          handlers: [file.chainOfDefinition(node)],
          inherited: true,
          scope,
          line,
          ...route,
        });
    }
  }
}
