// The routers and view sets of Django's REST framework.
import type { Node } from "web-tree-sitter";
import { type Action, token } from "../../facts/frameworks.js";
import { around, field } from "../../parse/syntax.js";
import { annotated, argument, type Call, nearestAround } from "../syntax/calls.js";
import type { Framework, FrameworkFile } from "../syntax/file.js";
import { chainOfName, plainPath } from "./django.js";

const SLASH = token("slash", "/");
const DETAIL = `/<${token("lookup", "pk")}>`;
const VIEW_SET: Action[] = [
  ["GET", "", "list", "ListModelMixin|(ReadOnly)?ModelViewSet|List\\w*APIView"],
  ["POST", "", "create", "CreateModelMixin|ModelViewSet|\\w*CreateAPIView"],
  ["GET", DETAIL, "retrieve", "RetrieveModelMixin|(ReadOnly)?ModelViewSet|Retrieve\\w*APIView"],
  ["PUT", DETAIL, "update", "UpdateModelMixin|ModelViewSet|\\w*Update\\w*APIView"],
  ["PATCH", DETAIL, "partial_update", "UpdateModelMixin|ModelViewSet|\\w*Update\\w*APIView"],
  ["DELETE", DETAIL, "destroy", "DestroyModelMixin|ModelViewSet|\\w*DestroyAPIView"],
].map(([method = "", path = "", member = "", bases]) => {
  return { method, path: path + SLASH, members: [member], bases, name: path ? "-detail" : "-list" };
});

function readRouters(file: FrameworkFile): void {
  for (const call of file.calls("\\w*Router")) {
    const left = field(call.node.parent, "left");
    if (!left) continue;
    const [router, scope] = [chainOfName(left, file), file.scopeOf(left)];
    const slash = /^(False|""|'')$/.test(call.options.get("trailing_slash")?.text ?? "") ? "" : "/";
    file.found.routers.push({ router, role: "part", tokens: { slash: [[slash]] }, scope });
    const [parent, above] = call.args;
    if (!call.name.startsWith("Nested") || !parent) continue;
    const prefix = [...file.spell(above), `/<${file.text(call.options.get("lookup")) ?? "nested_1"}_pk>/`];
    file.found.mounts.push({ router, parent: chainOfName(parent, file), prefix, scope });
  }
  for (const call of file.calls("register")) {
    const [path, views] = [argument(call, 0, "prefix"), argument(call, 1, "viewset")];
    if (!call.receiver || !path || !views || /^[A-Z][a-z]/.test(path.text)) continue;
    const [router, place] = [chainOfName(call.receiver, file), file.placeOf(call)];
    file.unroll(call.node, () => {
      const [route, type] = [plainPath(file.spell(path)), file.chainOf(views)];
      const name = file.text(argument(call, 2, "basename", "base_name"));
      file.found.mounts.push({
        router: type,
        parent: router,
        prefix: route,
        scope: place.scope,
        tokens: name ? { basename: [[name]] } : undefined,
      });
      file.found.routes.push({
        method: "ANY",
        route,
        router,
        handlers: [type],
        actions: VIEW_SET,
        name,
        unsure: true,
        ...place,
      });
    });
  }
}

function readAction(call: Call, view: Node, methods: string[], file: FrameworkFile): void {
  const type = around(view, /^class_definition$/);
  if (!type) return;
  const name = field(view, "name")?.text ?? "";
  const given = call.options.get("url_path");
  const path = given ? plainPath(file.spell(given)) : [name];
  const route = [call.options.get("detail")?.text === "True" ? DETAIL : "", "/", ...path, SLASH];
  const named = `${token("basename")}-${file.text(call.options.get("url_name")) ?? name.replaceAll("_", "-")}`;
  const mapped = file
    .calls("get|post|put|patch|delete")
    .filter(
      ({ receiver, node }) => receiver?.text === `${name}.mapping` && nearestAround(node, ({ id }) => id === type.id),
    );
  const served = [
    ...methods.map((method) => ({ method, at: call })),
    ...mapped.map((at) => ({ method: at.name.toUpperCase(), at })),
  ];
  for (const { method, at } of served) {
    const handlers = [file.chainOfDefinition(annotated(at) ?? view)];
    const router = file.chainOfDefinition(type);
    file.found.routes.push({
      method,
      route,
      router,
      handlers,
      name: named,
      inherited: true,
      unsure: true,
      ...file.placeOf(at),
    });
  }
}

/** The name of the parameter by which a view set finds one item. */
function readLookups(file: FrameworkFile): void {
  for (const { node } of file.nodesAt(/\blookup_(field|url_kwarg) = /g)) {
    const type = around(node, /^(class|function)_definition$/);
    const lookup = [file.spell(field(node.parent, "right"))];
    if (!type) continue;
    const own = { router: file.chainOfDefinition(type), tokens: { lookup }, scope: file.scopeOf(node) };
    // The first declaration counts, and `lookup_url_kwarg` overrides `lookup_field`.
    if (node.text === "lookup_field") file.found.routers.push(own);
    else file.found.routers.unshift(own);
  }
}

export const djangoRest: Framework = {
  languages: ["python"],
  trigger: /rest_framework|ViewSet|router\.register|(Default|Simple)Router/,
  read(file) {
    readRouters(file);
    readLookups(file);
    for (const call of file.calls("action")) {
      const view = annotated(call);
      const listed = file.words(argument(call, 0, "methods")).map((word) => word.toUpperCase());
      if (view && call.options.has("detail")) readAction(call, view, listed.length > 0 ? listed : ["GET"], file);
    }
  },
};
