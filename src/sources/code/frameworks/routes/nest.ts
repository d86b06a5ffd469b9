// NestJS: a route is the global prefix, the version, the module's path, the controller's and the method's.
import type { Node } from "web-tree-sitter";
import { type Chain, NAMED, type Spelling } from "../../facts/chain.js";
import { token } from "../../facts/frameworks.js";
import { annotated, type Call } from "../syntax/calls.js";
import type { Framework, FrameworkFile } from "../syntax/file.js";
import { type ControllerTable, readControllers } from "./controllers.js";

const VERBS = "Get|Post|Put|Patch|Delete|Options|Head|All|Search|Sse";
const METHODS: Record<string, string> = { All: "ANY", Sse: "GET" };
/** A tree of modules can name itself. */
const MOST_PATH_PARTS = 40;
const APPLICATION: Chain = [NAMED, "nest"];
const VERSIONS: Chain = [NAMED, "nest versions"];

function pathsOf(node: Node | undefined, file: FrameworkFile): Spelling[] {
  return node ? file.items(node).map((item) => file.spell(item)) : [[]];
}

function versionsOf(node: Node | undefined, file: FrameworkFile): Record<string, Spelling[]> | undefined {
  return node && { version: file.items(node).map((item) => (item.text === "VERSION_NEUTRAL" ? [] : file.spell(item))) };
}

const table: ControllerTable = {
  annotations: `Controller|${VERBS}`,
  type(annotations, file) {
    const controller = annotations.find(({ name }) => name === "Controller");
    const [first] = controller?.args ?? [];
    const options = file.entries(first);
    const tokens = versionsOf(options.get("version"), file);
    const paths = pathsOf(options.size > 0 ? options.get("path") : first, file);
    return controller ? paths.map((prefix) => ({ role: "controller", prefix, tokens })) : [];
  },
  method(annotations, file) {
    const tokens = versionsOf(annotations.find(({ name }) => name === "Version")?.args[0], file);
    return annotations
      .filter(({ name }) => VERBS.split("|").includes(name))
      .flatMap(({ name, args }) =>
        pathsOf(args[0], file).map((route) => {
          return {
            method: METHODS[name] ?? name.toUpperCase(),
            route,
            tokens,
            under: [APPLICATION, VERSIONS],
            trimmed: true,
          };
        }),
      );
  },
};

/** The tree that `RouterModule.register` takes. A child's path follows its parent's. */
function readModulePaths(node: Node | undefined, above: Spelling, file: FrameworkFile): void {
  for (const item of file.items(node)) {
    const entry = file.entries(item);
    const prefix = [...above, "/", ...file.spell(entry.get("path"))];
    const module = entry.size > 0 ? entry.get("module") : item;
    if (module) file.found.routers.push({ router: file.chainOf(module), prefix, scope: file.scopeOf(item) });
    if (entry.has("children") && above.length < MOST_PATH_PARTS) readModulePaths(entry.get("children"), prefix, file);
  }
}

const SETUP: Record<string, (call: Call, file: FrameworkFile, scope: number) => void> = {
  create({ receiver }, file, scope) {
    if (receiver?.text !== "NestFactory") return;
    for (const router of [APPLICATION, VERSIONS]) file.found.routers.push({ router, role: "application", scope });
  },
  setGlobalPrefix({ args: [prefix, options] }, file, scope) {
    const except = file
      .items(file.entries(options).get("exclude"))
      .flatMap((item) => file.text(file.entries(item).get("path") ?? item) ?? []);
    file.found.routers.push({ router: APPLICATION, prefix: file.spell(prefix), except, scope });
  },
  enableVersioning({ args }, file, scope) {
    const options = file.entries(args[0]);
    if (!(options.get("type")?.text ?? "URI").endsWith("URI")) return;
    const lead = options.has("prefix") ? (file.text(options.get("prefix")) ?? "") : "v";
    const tokens = versionsOf(options.get("defaultVersion"), file);
    file.found.routers.push({ router: VERSIONS, prefix: [token("version", "", lead)], tokens, scope });
  },
  Module(call, file, scope) {
    const module = annotated(call);
    if (!module) return;
    const parent = file.chainOfDefinition(module);
    for (const controller of file.items(file.entries(call.args[0]).get("controllers")))
      file.found.mounts.push({ router: file.chainOf(controller), parent, prefix: [], scope });
  },
};

export const nest: Framework = {
  languages: ["ecmascript"],
  trigger: /@nestjs\/|@Controller\(/,
  read(file) {
    readControllers(file, table);
    for (const call of file.calls(Object.keys(SETUP).join("|")))
      SETUP[call.name]?.(call, file, file.scopeOf(call.node));
    for (const { receiver, args } of file.calls("register|forRoutes"))
      if (receiver?.text === "RouterModule") readModulePaths(args[0], [], file);
    // The tree is often kept in a file of its own.
    if (!/\bRoutes\b.*@nestjs\/core/.test(file.source.text)) return;
    for (const { node } of file.nodesAt(/(?<=: Routes = )\[/g)) readModulePaths(node, [], file);
  },
};
