// Spring's mappings, in Java and in Kotlin.
import type { Spelling } from "../../facts.js";
import type { Call } from "../syntax/calls.js";
import type { Framework, Reading } from "../syntax/reading.js";
import { type ControllerTable, readControllers } from "./controllers.js";

const MAPPING = /^(Get|Post|Put|Delete|Patch|Request)Mapping$/;

function pathsOf({ args, options }: Call, file: Reading): Spelling[] {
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

export const spring: Framework = {
  languages: ["java", "kotlin"],
  trigger: /Mapping\b|@(Rest)?Controller\b/,
  read: (file) => readControllers(file, table),
};
