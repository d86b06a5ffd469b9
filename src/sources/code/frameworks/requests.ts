// The requests that a test makes, by URL or by a route's name, with any of the usual test clients.
import type { Node } from "web-tree-sitter";
import { FILE } from "../facts/chain.js";
import type { Request } from "../facts/frameworks.js";
import { argument, type Call, callOf, callsAfter, callsBefore } from "./syntax/calls.js";
import type { Framework, FrameworkFile } from "./syntax/file.js";

const VERB = /^(get|post|put|patch|delete|head|options)(Json|(\w+Json|String|Stream|ByteArray)?Async|For\w+)?$/i;
const VERB_CALLS = "([gG]et|[pP]ost|[pP]ut|[pP]atch|[dD]elete|[hH]ead|[oO]ptions)(Json|\\w*Async|For\\w+)?";
/** These take the method as an argument, or in their options. */
const GENERAL_CALLS =
  "\\w*[rR]equest(WithContext|Message)?|json|call|fetch|inject|open|exchange|uri|visit|goto|multipart";
const NAMING = /^(reverse(_lazy)?|url_for|url_path_for|route|resolve_url)$/;
const CONTROLLER_TEST = /(?:^|\/)(?:functional|controllers)\/(.*_controller)_(?:test|spec)\.rb$/;

function verbIn(node: Node | undefined): string | undefined {
  return /^(?:["']|\w+\.(?:Method)?)(get|post|put|patch|delete|head|options)["']?$/i.exec(node?.text ?? "")?.[1];
}

/** A route's name, a controller's action, or a URL. */
function targetOf(node: Node, file: FrameworkFile): Partial<Request> | undefined {
  const value = file.literalOf(node);
  const call = callOf(value);
  const name = call && NAMING.test(call.name) ? file.text(argument(call, 0, "viewname")) : undefined;
  const helper = file.source.language.name === "ruby" && /^(\w+)_(path|url)$/.exec(call?.name ?? value.text)?.[1];
  if (name || helper) return { name: name || String(helper) };
  const controller = CONTROLLER_TEST.exec(file.source.path)?.[1];
  if (controller && value.type === "simple_symbol")
    return { handler: [FILE, `controllers/${controller}.rb`, value.text.slice(1)] };
  const url = file.spell(node);
  const isPath = url.some((part) =>
    typeof part === "string" ? part.includes("/") : !String(part[0]).startsWith("<u"),
  );
  return isPath ? { url } : undefined;
}

function read(call: Call, file: FrameworkFile): void {
  const options = file.entries(call.args.findLast(({ type }) => type === "object"));
  const given = call.args.find(verbIn);
  const chained = [...callsBefore(call), ...callsAfter(call)].find(({ name }) => VERB.test(name));
  const verb =
    VERB.exec(call.name)?.[1] ??
    verbIn(given ?? options.get("method") ?? call.options.get("method")) ??
    (call.name === "uri" ? chained?.name : call.name === "multipart" ? "post" : undefined) ??
    (/^(visit|goto|fetch|request|open|inject)$/.test(call.name) && !chained ? "get" : undefined);
  const rest = call.args.filter((node) => node !== given && !/^(t|ctx|\w+\.(Background|Context)\(\))$/.test(node.text));
  const target = options.get("url") ?? argument({ ...call, args: rest }, 0, "url", "path");
  const found = verb && target && targetOf(target, file);
  // A test that calls a handler itself gives it a request with any path.
  if (!verb || !found || (call.name.startsWith("NewRequest") && found.url?.join("") === "/")) return;
  const { scope, line } = file.placeOf(call);
  file.found.requests.push({ method: verb.toUpperCase(), ...found, scope, line });
}

export const requests: Framework = {
  languages: ["ecmascript", "python", "go", "java", "kotlin", "ruby", "php", "csharp"],
  reads: "tests",
  paths: CONTROLLER_TEST,
  trigger: /["'`]\/?(api|v\d)\/|[(,+: ]\s*[f$]?["'`]\/|[cC]lient\b|_(path|url)\b|\b(route|reverse)\(/,
  read(file) {
    for (const call of file.calls(`${VERB_CALLS}|${GENERAL_CALLS}`)) file.unroll(call.node, () => read(call, file));
  },
};
