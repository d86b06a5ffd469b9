// Spring's mappings, in Java and in Kotlin, and Kotlin's `router { }`.
import type { Node } from "web-tree-sitter";
import type { Spelling } from "../../facts/chain.js";
import { around } from "../../parse/syntax.js";
import { type Call, callOf } from "../syntax/calls.js";
import type { Framework, FrameworkFile } from "../syntax/file.js";
import { isText } from "../syntax/literals.js";
import { type ControllerTable, readControllers } from "./controllers.js";

const MAPPING = /^(Get|Post|Put|Delete|Patch|Request)Mapping$/;

function pathsOf({ args, options }: Call, file: FrameworkFile): Spelling[] {
  const given = [...args, options.get("value"), options.get("path")].flatMap((node) => file.items(node));
  return given.length > 0 ? given.map((node) => file.spell(node)) : [[]];
}

const table: ControllerTable = {
  annotations: "(Get|Post|Put|Delete|Patch|Request)Mapping|(Rest|RepositoryRest|BasePathAware)?Controller",
  clients: /^FeignClient$/,
  type(annotations, file) {
    const role = annotations.some(({ name }) => name.endsWith("Controller")) ? "controller" : undefined;
    const mapping = annotations.find(({ name }) => name === "RequestMapping");
    return mapping ? pathsOf(mapping, file).map((prefix) => ({ role, prefix })) : [{ role }];
  },
  method: (annotations, file) =>
    annotations.flatMap((mapping) => {
      const verb = MAPPING.exec(mapping.name)?.[1];
      if (!verb) return [];
      const listed = file.words(mapping.options.get("method"));
      const methods = verb === "Request" ? (listed.length > 0 ? listed : ["ANY"]) : [verb.toUpperCase()];
      return pathsOf(mapping, file).flatMap((route) => methods.map((method) => ({ method, route })));
    }),
};

/** The paths of the `nest` blocks around a node, or undefined if it is in no router. */
function nestedUnder(node: Node, file: FrameworkFile): Spelling | undefined {
  const block = around(node, /^annotated_lambda$/);
  const call = callOf(block?.parent ?? undefined);
  if (!block || !call || /^(coR|r)outer$/.test(call.name)) return call && [];
  const above = nestedUnder(call.node, file);
  // The predicate may be `"/a"`, `path("/a")`, or either with others.
  const strings = call.name === "nest" ? call.receiver?.descendantsOfType("string_literal") : undefined;
  const path = strings?.find(
    ({ parent }) => parent?.type !== "value_argument" || parent.parent?.parent?.text.startsWith("path("),
  );
  return above && (path ? [...above, "/", ...file.spell(path)] : above);
}

function readRouterBlocks(file: FrameworkFile): void {
  for (const call of file.calls("GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS")) {
    const prefix = call.receiver ? undefined : nestedUnder(call.node, file);
    const path = isText(call.args[0]) ? file.spell(call.args[0]) : [];
    const last = call.args.at(-1);
    const handlers = last?.text.includes("::") ? [file.chainOf(last)] : [];
    const route = prefix && (path.length > 0 ? [...prefix, "/", ...path] : prefix);
    // A block after the brackets is the handler.
    const place = file.placeOf({ ...call, node: callOf(call.node.parent ?? undefined)?.node ?? call.node });
    if (route)
      file.found.routes.push({ method: call.name, route, router: file.anonymousRouter("router"), handlers, ...place });
  }
}

export const spring: Framework = {
  languages: ["java", "kotlin"],
  trigger: /Mapping\b|@(Rest)?Controller\b|\b(coR|r)outer \{/,
  read(file) {
    readControllers(file, table);
    if (file.source.language.name === "kotlin") readRouterBlocks(file);
  },
};
