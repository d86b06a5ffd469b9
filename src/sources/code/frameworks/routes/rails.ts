// Rails' routes file, read block by block as the framework runs it.
import type { Node } from "web-tree-sitter";
import { type Chain, FILE, NAMED, namesInChain } from "../../facts/chain.js";
import { token } from "../../facts/frameworks.js";
import { pluralise, singularise } from "../../languages/inflect.js";
import { namedChildrenOf } from "../../parse/syntax.js";
import { type Call, callOf } from "../syntax/calls.js";
import type { Framework, FrameworkFile } from "../syntax/file.js";
import { loopAt } from "../syntax/loops.js";
import { helperName, isLevel, joined, type RailsScope, type Resource, ROOT_SCOPE, scopeWithin } from "./rails-scope.js";

type Options = Map<string, Node>;

const APPLICATION: Chain = [NAMED, "rails"];
const VERB = /^(get|post|put|patch|delete|options|match|root)$/;
const CANONICAL = /^(index|create|new|show|update|destroy)$/;
/** An application that is only an API has no pages with forms. */
const FORM = token("form", "GET");
const ACTIONS = [
  ["index", "collection", "GET"],
  ["create", "collection", "POST"],
  ["new", "new", FORM],
  ["edit", "member", FORM],
  ["show", "member", "GET"],
  ["update", "member", "PATCH"],
  ["update", "member", "PUT"],
  ["destroy", "member", "DELETE"],
] as const;
/** The options that a scope hands down, and that are not part of `RailsScope`. */
const HANDED_DOWN = /^(only|except|to|action|via|param|path_names)$/;

/** A concern can name itself. */
const DEEPEST_BLOCK = 60;

function optionsMatching(options: Options, keys: RegExp): Options {
  return new Map([...options].filter(([key]) => keys.test(key)));
}

class RoutesFile {
  private readonly concerns = new Map<string, Node>();
  private depth = 0;

  constructor(
    private readonly file: FrameworkFile,
    private readonly router: Chain,
  ) {}

  block(node: Node | undefined, scope: RailsScope, inherited: Options = new Map()): void {
    if (this.depth > DEEPEST_BLOCK) return;
    this.depth++;
    for (const part of namedChildrenOf(node)) {
      const call = callOf(part);
      const loop = call?.block && loopAt(call.block);
      if (call && loop) this.file.unroll(part, () => this.block(call.block, scope, inherited), loop);
      else if (call) this.statement(call, scope, inherited);
      else if (!/^(method|class|module|lambda|assignment)$/.test(part.type)) this.block(part, scope, inherited);
    }
    this.depth--;
  }

  private statement(call: Call, scope: RailsScope, inherited: Options): void {
    const { name, args, block } = call;
    const splats = args.filter(({ type }) => type === "hash_splat_argument" || type === "hash");
    const given = splats.flatMap((node) => [
      ...this.file.entries(node.type === "hash" ? node : namedChildrenOf(node)[0]),
    ]);
    const own: Options = new Map([...this.file.entries(call.options.get("defaults")), ...given, ...call.options]);
    const options: Options = new Map([...inherited, ...own]);
    const names = args.filter((node) => !splats.includes(node)).flatMap((node) => this.file.items(node));
    const handed = optionsMatching(options, HANDED_DOWN);
    const nested = scope.level === "resource" ? scopeWithin(scope, "nested") : scope;
    const words = (): string[] => names.map((node) => this.text(node) ?? "");

    if (VERB.test(name)) this.verb(call, names, scope, options);
    else if (isLevel(name)) this.block(block, scopeWithin(scope, name), inherited);
    else if (/^resources?$/.test(name))
      for (const word of words()) this.resource(call, word, nested, options, inherited);
    else if (name === "namespace") this.block(block, this.scoped(nested, options, words()[0], words()[0]), handed);
    else if (name === "scope") this.block(block, this.scoped(scope, options, joined("/", ...words())), handed);
    else if (name === "controller") this.block(block, { ...scope, controller: words()[0] }, inherited);
    else if (name === "shallow") this.block(block, { ...scope, isShallow: true }, inherited);
    else if (name === "with_options") this.block(block, scope, options);
    else if (name === "concern" && block) this.concerns.set(words()[0] ?? "", block);
    else if (name === "concerns") for (const word of words()) this.block(this.concerns.get(word), scope, inherited);
    else if (name === "mount") this.mount(call, scope, options);
    else if (name === "draw" && !block) this.put([FILE, `routes/${words()[0]}.rb`], scope, call);
    else if (!/^(direct|resolve)$/.test(name)) this.block(block, scope, inherited);
  }

  /** A part that is known only at run time is shown by its name. */
  private text(node: Node | undefined): string | undefined {
    if (!node) return undefined;
    if (/^(nil|false)$/.test(node.type)) return "";
    const shown = (chain: Chain): string => `\${${namesInChain(chain).join(".") || "…"}}`;
    return this.file
      .spell(node)
      .map((part) => (typeof part === "string" ? part : shown(part)))
      .join("");
  }

  private scoped(scope: RailsScope, options: Options, given: string | undefined, namespace?: string): RailsScope {
    const option = (key: string): string | undefined => this.text(options.get(key));
    const [path, name, module] = [option("path") ?? given, option("as") ?? namespace, option("module") ?? namespace];
    const isNested = scope.level === "nested";
    return {
      ...scope,
      path: joined("/", scope.path, path),
      module: module?.startsWith("/") ? module : joined("/", scope.module, module),
      name: joined("_", scope.name, name),
      shallowPath: joined("/", scope.shallowPath, option("shallow_path") ?? (isNested && !namespace ? "" : path)),
      shallowName: joined("_", scope.shallowName, option("shallow_prefix") ?? (isNested && !namespace ? "" : name)),
      isShallow: options.has("shallow") ? options.get("shallow")?.text === "true" : scope.isShallow,
      controller: option("controller") ?? scope.controller,
    };
  }

  private resource(call: Call, word: string, outer: RailsScope, options: Options, inherited: Options): void {
    const option = (key: string): string | undefined => this.text(options.get(key));
    const around = this.scoped(outer, optionsMatching(options, /^(module|shallow)/), "");
    const isSingular = call.name === "resource";
    const named = option("as") ?? word;
    const member = isSingular ? named : singularise(named);
    const resource: Resource = {
      controller: option("controller") ?? (isSingular ? pluralise(word) : word),
      path: option("path") ?? word,
      param: option("param") ?? "id",
      member,
      collection: isSingular || member !== named ? named : `${named}_index`,
      isSingular,
      isShallow: around.isShallow && !isSingular,
    };
    const scope: RailsScope = { ...around, resource, controller: resource.controller, level: "resource" };
    this.block(call.block, scope, inherited);
    for (const concern of this.file.words(options.get("concerns")))
      this.block(this.concerns.get(concern), scope, inherited);

    const isOwn = (key: string): boolean => options.get(key) !== inherited.get(key);
    const listed = (key: string): string[] | undefined =>
      options.has(key) && (isOwn(key) || !(isOwn("only") || isOwn("except")))
        ? this.file.words(options.get(key))
        : undefined;
    const renamed = this.file.entries(options.get("path_names"));
    for (const [action, level, method] of ACTIONS) {
      if (
        (isSingular && action === "index") ||
        listed("only")?.includes(action) === false ||
        listed("except")?.includes(action)
      )
        continue;
      const inner = scopeWithin(scope, level);
      const end = this.text(renamed.get(action)) ?? action;
      const path =
        action === "edit" ? `${inner.path}/${end}` : action === "new" ? inner.path.replace(/new$/, end) : inner.path;
      const name = helperName(inner, action === "edit" ? action : undefined);
      this.add(call, [listed("only") && method === FORM ? "GET" : method], path, inner, action, name);
    }
  }

  private verb(call: Call, names: Node[], outer: RailsScope, options: Options): void {
    const option = (key: string): string | undefined => this.text(options.get(key));
    const on = option("on") ?? (outer.level === "resource" && (outer.resource?.isSingular ? "member" : "nested"));
    const scope = isLevel(on) ? scopeWithin(outer, on) : outer;
    // In `get "a" => "b#c"`, the path is the first key.
    const [key, value] =
      names.length === 0 ? namedChildrenOf(namedChildrenOf(call.node.childForFieldName("arguments"))[0]) : [];
    const isRoot = call.name === "root";
    const paths = isRoot ? [undefined] : key && key.type !== "hash_key_symbol" ? [key] : names;
    const target = isRoot
      ? (names[0] ?? options.get("to"))
      : (options.get("to") ?? (paths[0] === key ? value : undefined));
    const verbs = call.name === "match" ? this.file.words(options.get("via")) : [isRoot ? "get" : call.name];
    const methods = verbs.map((verb) => (verb === "all" ? "ANY" : verb.toUpperCase()));

    for (const node of paths) {
      const word = this.text(node) ?? "";
      const plain = word
        .replace(/\(\.:format\)$/, "")
        .replace(/^\//, "")
        .replaceAll("-", "_");
      // `get "photos/search"` stands for `photos#search`.
      const isShorthand = !target && !options.has("action") && /^\w+\/[\w/]+$/.test(plain);
      const to = isShorthand ? plain.replace(/\/(?=[^/]*$)/, "#") : target && this.file.text(target);
      const [controller, action] = to?.includes("#") ? to.split("#") : [undefined, to];
      // `get :show, on: :member` adds nothing to the path of its resource.
      const isBare =
        node?.type.endsWith("symbol") && CANONICAL.test(word) && /^(collection|member|new)$/.test(scope.level ?? "");
      const above = isRoot && outer.level === "resource" ? scopeWithin(outer, "collection") : scope;
      const path = joined(
        "/",
        above.path,
        (node?.type === "string" ? undefined : option("path")) ?? (isBare ? "" : word),
      );
      const own =
        option("as") ?? (isRoot ? "root" : /^[\w/]+$/.test(plain) && !isBare ? plain.replaceAll("/", "_") : undefined);
      const inner = this.scoped(scope, optionsMatching(options, /^(module|controller)$/), "");
      const handled = target && to === undefined ? undefined : (action ?? option("action") ?? plain);
      const name = own || isBare ? helperName(scope, own) : undefined;
      this.add(call, methods, path, { ...inner, controller: controller || inner.controller }, handled, name);
    }
  }

  private mount(call: Call, scope: RailsScope, options: Options): void {
    const [first] = namedChildrenOf(call.node.childForFieldName("arguments"));
    const [engine, at] = first?.type === "pair" ? namedChildrenOf(first) : [first, options.get("at")];
    const path = joined("/", scope.path, this.text(at));
    const router: Chain = [NAMED, engine?.text.replace(/^::/, "") ?? ""];
    this.put(router, { ...ROOT_SCOPE, path }, call);
    this.file.found.routes.push({
      method: "ANY",
      route: [path],
      router: this.router,
      unless: router,
      trimmed: true,
      ...this.file.placeOf(call),
    });
  }

  private put(router: Chain, { path, module }: RailsScope, { node }: Call): void {
    const tokens = module ? { module: [[module]] } : undefined;
    this.file.found.mounts.push({
      router,
      parent: this.router,
      prefix: [path],
      tokens,
      scope: this.file.scopeOf(node),
    });
  }

  private add(
    call: Call,
    methods: string[],
    path: string,
    scope: RailsScope,
    action: string | undefined,
    name?: string,
  ): void {
    const { controller, module } = scope;
    const named = controller?.startsWith("/") ? controller : joined("/", token("module"), module, controller);
    const types =
      controller && action ? [`controllers/${named}`, named].map((stem) => [FILE, `${stem}_controller.rb`]) : [];
    const handlers = types.flatMap((type) => [[...type, action ?? ""], type]);
    const route = [`/${path}`.replace(/\(\.:format\)$/, "").replace(/\/+\(\/?(?=[:*\w])/g, "(/")];
    for (const method of methods)
      this.file.found.routes.push({
        method,
        route,
        router: this.router,
        under: [APPLICATION],
        handlers,
        name,
        trimmed: true,
        ...this.file.placeOf(call),
      });
  }
}

export const rails: Framework = {
  languages: ["ruby"],
  trigger: /routes\.(draw|append|prepend)\b|< Rails::Application/,
  paths: /(^|\/)config\/routes(\.rb$|\/)/,
  read(file) {
    const { path, root, text } = file.source;
    if (text.includes("< Rails::Application")) {
      const tokens = /^\s*config\.api_only = true/m.test(text) ? { form: [] } : undefined;
      file.found.routers.push({ router: APPLICATION, role: "application", tokens, scope: file.scopeOf(root) });
      return;
    }
    const drawn = file
      .calls("draw|append|prepend")
      .filter(({ receiver, block }) => block && receiver?.text.endsWith("routes"));
    for (const { receiver, block } of drawn) {
      const engine = /^(?:::)?(.*Engine)\.routes$/.exec(receiver?.text ?? "")?.[1];
      const router = engine ? [NAMED, engine] : [FILE, path];
      // An engine's controllers are in its own module.
      const module = engine
        ?.replace(/:*Engine$/, "")
        .replace(/(?<=[a-z])(?=[A-Z])/g, "_")
        .replaceAll("::", "/")
        .toLowerCase();
      if (module)
        file.found.routers.push({ router, role: "part", tokens: { module: [[module]] }, scope: file.scopeOf(root) });
      new RoutesFile(file, router).block(block, ROOT_SCOPE);
    }
    if (drawn.length === 0) new RoutesFile(file, [FILE, path]).block(root, ROOT_SCOPE);
  },
};
