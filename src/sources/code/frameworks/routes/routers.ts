// Frameworks whose routers are values: where each is made, and how it is grouped, stored, returned and passed on.
import type { Node } from "web-tree-sitter";
import { ARGUMENT, type Chain, LOADED, namesInChain, type Spelling, UNKNOWN } from "../../facts/chain.js";
import type { Mount, RouteFact, Router } from "../../facts/frameworks.js";
import { field, lineOf } from "../../parse/syntax.js";
import { type Call, callOf, isFunctionSyntax, memberOf, nearestAround, parametersOf } from "../syntax/calls.js";
import type { Framework, FrameworkFile } from "../syntax/file.js";
import { literalItems } from "../syntax/literals.js";
import { loopAround } from "../syntax/loops.js";
import { destinationOf, nameOfFunction } from "./router-flow.js";

/** Each list of names is the alternatives of a regular expression. */
interface RouterTable extends Omit<Framework, "read"> {
  /** What is called to make a router. */
  constructors: string;
  /** What a router that is made has of its own. */
  own?(creation: Call, file: FrameworkFile): Partial<Router> | undefined;
  /** The declared types, and the usual names, of what holds a router. */
  types: RegExp;
  names: RegExp;
  /** The constructors, types and names of a router that needs no other above it. */
  applications: RegExp;
  /** Methods that give a router below their own, under their first argument. A function is given that router. */
  groups?: string;
  /** Methods that give back their own router. */
  chained?: string;
  /** A method that is called on a router may be a function that takes it first. */
  extensions?: true;
  /** What each method declares. */
  methods: Record<string, (call: Call, routers: Routers) => void>;
}

/** Of calls and names that lead to a router. Names can be defined from each other in a circle. */
const LONGEST_CHAIN = 40;

export function routerFramework(table: RouterTable): Framework {
  return { ...table, read: (file) => new Routers(file, table).read() };
}

export class Routers {
  private readonly known = new Map<string, Chain>();
  /** The names that are seen to hold a router. */
  private readonly seen = new Set<string>();

  constructor(
    readonly file: FrameworkFile,
    private readonly table: RouterTable,
  ) {}

  read(): void {
    const { file, table } = this;
    for (const [names, declare] of Object.entries(table.methods)) {
      for (const call of file.calls(names)) file.unroll(call.node, () => declare(call, this));
    }
    for (const call of file.calls([table.constructors, table.groups ?? table.constructors].join("|"))) {
      if (!this.isRouter(call.node)) continue;
      file.unroll(call.node, () => this.follow(call.node));
    }
    for (const word of new Set(file.source.text.match(/[A-Za-z_]\w*/g))) {
      if (!this.seen.has(word) && !table.names.test(word)) continue;
      for (const { node } of file.nodesAt(new RegExp(`\\b${word}\\b`, "g"))) {
        if (!node.type.endsWith("identifier")) continue;
        const whole = node.parent && memberOf(node.parent)?.word.id === node.id ? node.parent : node;
        file.unroll(whole, () => this.follow(whole));
      }
    }
  }

  route(
    call: Call,
    methods: string[],
    route: Spelling,
    handler: Node | undefined,
    more: Partial<RouteFact> = {},
  ): void {
    const router = more.router ?? this.of(call.receiver);
    const handlers = more.handlers ?? this.file.handlersOf(handler);
    const takesHandler =
      [handler, ...(callOf(handler)?.args ?? [])].some((node) => node && this.isParameter(node)) || undefined;
    for (const method of methods)
      this.file.found.routes.push({
        method,
        route,
        handlers,
        takesHandler,
        ...this.file.placeOf(call),
        ...more,
        router,
      });
  }

  /** Puts a router under the one that a method is called on. Middleware around it changes nothing. */
  mount(call: Call, child: Node | undefined, prefix: Spelling, more: Partial<Mount> = {}): void {
    if (!child) return;
    const parent = more.parent ?? this.of(call.receiver);
    const isOpen =
      (/^(Mount|route|include_router)$/.test(call.name) && prefix.length > 0 && this.isParameter(child)) || undefined;
    const part = memberOf(child);
    const member = part && loopAround(child)?.pattern.text === part.object.text ? part.word.text : undefined;
    const wrapper = callOf(this.file.literalOf(child));
    const wrapped =
      wrapper?.args.filter((inner) => this.isRouter(inner) && String(this.of(inner)) !== String(parent)) ?? [];
    for (const node of [child, ...wrapped])
      this.file.found.mounts.push({
        router: this.of(node),
        parent,
        prefix,
        scope: this.file.scopeOf(node),
        isOpen,
        member,
        ...more,
      });
  }

  /** Gives a function a router as one of its arguments. */
  pass(callee: Node | undefined, position: number, parent: Chain, prefix: Spelling = []): void {
    if (!callee) return;
    const { file } = this;
    const scope = file.scopeOf(callee);
    const isLocal = file.localOf(callee) !== undefined;
    const written = isLocal ? file.literalOf(callee) : file.substituted(callee);
    const name = isFunctionSyntax(written) ? parametersOf(written)[position] : undefined;
    if (name) this.seen.add(name.text);
    const [named] = isFunctionSyntax(written) ? [] : file.handlersOf(written);
    const router = name ? this.routerAt(name, "") : named && [...named, ARGUMENT, position];
    if (router) file.found.mounts.push({ router, parent, prefix, scope });
  }

  isRouter(start: Node | undefined, depth: number = 0): boolean {
    if (!start || depth > LONGEST_CHAIN) return false;
    const { file, table } = this;
    const node = file.substituted(start);
    const call = callOf(node);
    if (call) {
      if (this.isConstructor(call)) return true;
      if (isNamed(call, table.groups) || isNamed(call, table.chained)) return this.isRouter(call.receiver, depth + 1);
      return /(?<!use)router$|routes$/i.test(call.name);
    }
    const name = (memberOf(node)?.word ?? node).text;
    const local = file.localOf(node);
    if (table.names.test(name) || table.types.test(local?.type?.text ?? "")) return true;
    if (local) return local.value ? this.isRouter(local.value, depth + 1) : this.isGroupParameter(local.name);
    const value = file.literalOf(node);
    if (value.id !== node.id && this.isRouter(value, depth + 1)) return true;
    const held = file.source.outline.definitions.find((other) => other.name === name)?.value ?? [];
    return table.types.test(namesInChain(held).join("."));
  }

  /** The router that an expression stands for. */
  of(start: Node | undefined): Chain {
    if (!start) return [UNKNOWN];
    const node = this.file.substituted(start);
    const key = `${node.id}${this.file.loopItem}`;
    const known = this.known.get(key);
    if (known) return known;
    this.known.set(key, [UNKNOWN]);
    const router = this.identify(node);
    this.known.set(key, router);
    return router;
  }

  routerAt(node: Node, loopItem: string = this.file.loopItem): Chain {
    return this.file.anonymousRouter(`${node.id}${loopItem}`);
  }

  private identify(node: Node): Chain {
    const { file, table } = this;
    const scope = file.scopeOf(node);
    const local = file.localOf(node);
    if (local?.value) return this.outsideLoops(local.value, node);
    if (local) return this.parameter(local.name, local.type);
    if (node.type === "assignment_expression") return this.of(field(node, "right"));
    const chain = file.chainOf(node);
    const call = chain[0] === LOADED && chain.length === 2 ? undefined : callOf(node);
    const items = literalItems(node);
    if (!call && !items) return chain[0] === UNKNOWN ? [UNKNOWN, ...node.text.slice(0, 80).split(".")] : chain;

    const router = this.routerAt(node);
    for (const item of items ?? []) file.found.holdings.push({ holder: router, value: this.of(item), scope });
    if (!call) return router;
    if (this.isConstructor(call)) {
      const role = table.applications.test(call.callee?.text ?? call.name) ? "application" : "part";
      file.found.routers.push({ router, role, scope, ...table.own?.(call, file) });
    } else if (call.receiver && isNamed(call, table.groups)) {
      const [first] = call.args;
      const prefix = isFunctionSyntax(first) ? [] : file.spell(first);
      const parent = this.of(call.receiver);
      const creation = callOf(call.receiver);
      // With no other name, the new router has the prefix wherever it is mounted.
      if (creation && this.isConstructor(creation)) {
        file.found.routers.push({ router: parent, prefix, scope });
        return parent;
      }
      file.found.mounts.push({ router, parent, prefix, scope });
    } else if (
      call.receiver &&
      isNamed(call, table.chained) &&
      (call.args.length === 0 || this.isRouter(call.receiver))
    ) {
      return this.of(call.receiver);
    } else file.found.holdings.push({ holder: router, value: file.calleeOf(call), scope });
    return router;
  }

  /** A router that was made before the loop is the same one for every item. */
  private outsideLoops(value: Node, use: Node): Chain {
    const { file } = this;
    const { loopItem } = file;
    const loop = loopItem && nearestAround(use, (outer) => /^for/.test(outer.type) || isFunctionSyntax(outer));
    if (loop && value.startIndex < loop.startIndex) file.loopItem = "";
    const router = this.of(value);
    file.loopItem = loopItem;
    return router;
  }

  private isParameter(node: Node): boolean {
    const local = this.file.localOf(node);
    return local !== undefined && !local.value;
  }

  private isConstructor(call: Call): boolean {
    return isNamed(call, this.table.constructors) && this.table.types.test(call.callee?.text ?? call.name);
  }

  /** Whether a name is the parameter of a function that a group is given. */
  private isGroupParameter(name: Node): boolean {
    const call = callOf(nearestAround(name, isFunctionSyntax)?.parent?.parent ?? undefined);
    return call !== undefined && isNamed(call, this.table.groups);
  }

  /** A parameter is under whatever its function is called with. */
  private parameter(name: Node, type: Node | undefined): Chain {
    const { file } = this;
    const router = this.routerAt(name, "");
    if (this.known.has(String(router))) return router;
    this.known.set(String(router), router);
    const callable = nearestAround(name, isFunctionSyntax);
    const names = parametersOf(callable);
    const position = names.findIndex(({ startIndex }) => startIndex === name.startIndex);
    const scope = file.scopeOf(name);
    const role = this.table.applications.test(type?.text.replace(/^\W+/, "") || name.text) ? undefined : "part";
    const enclosingCall = callOf(callable?.parent?.parent ?? undefined);
    const owner =
      position >= 0 && !(enclosingCall?.receiver && this.isDeclaring(enclosingCall)) && nameOfFunction(callable, file);
    const taken = owner ? [...owner, ARGUMENT, position] : router;
    if (owner) file.found.mounts.push({ router, parent: taken, prefix: [], scope });
    if (position >= 0)
      file.found.routers.push({ router: taken, role, scope, parameters: names.map(({ text }) => text) });
    return router;
  }

  private isDeclaring(call: Call): boolean {
    const { methods, groups, chained } = this.table;
    return [groups, chained, ...Object.keys(methods)].some((names) => isNamed(call, names));
  }

  /** Notes where a router goes. `carrier` is the router, or middleware around it. */
  private follow(start: Node, carrier: Node = start): void {
    const { file, table } = this;
    const made = carrier === start ? callOf(start) : undefined;
    if (made) this.of(start);
    const last = made && isNamed(made, table.groups) ? made.args.at(-1) : undefined;
    if (isFunctionSyntax(last) || (made?.name === "Route" && made.args.length > 1)) this.pass(last, 0, this.of(start));
    const to = destinationOf(carrier, file);
    const scope = file.scopeOf(start);
    if (to?.is === "receiver" && carrier === start) {
      if (isNamed(to.call, table.chained) || isNamed(to.call, table.groups)) this.follow(to.call.node);
      else if (table.extensions && !this.isDeclaring(to.call))
        this.passByName(start, [to.call.name], 0, [start, ...to.call.args]);
    } else if (to?.is === "argument") {
      const { call, position } = to;
      if (call.receiver && this.isDeclaring(call) && this.isRouter(call.receiver)) return;
      if (call.callee && isFunctionSyntax(file.literalOf(call.callee)))
        this.pass(call.callee, position, this.of(start));
      else if (carrier === start) this.passByName(start, file.calleeOf(call), position, call.args);
      // Middleware is put around a whole router, where a function that is given a group may make another.
      const creation = callOf(file.literalOf(start));
      if (call.args.length === 1 && creation && this.isConstructor(creation) && !this.isConstructor(call))
        this.follow(start, call.node);
    } else if (to?.is === "assigned" || to?.is === "held") {
      const name = to.is === "held" ? to.name : (memberOf(to.target)?.word ?? to.target).text;
      if (name && carrier === start) this.seen.add(name);
      const holder = to.is === "held" ? to.holder : this.of(to.target);
      if (holder) file.found.holdings.push({ holder, value: this.of(start), scope });
    }
  }

  /** Passes a router to a function that linking will find, and that may spell its routes from the other arguments. */
  private passByName(router: Node, callee: Chain, position: number, all: Node[]): void {
    const { file } = this;
    const texts = all.map((node) => file.spell(node));
    const call = all.length > 1 ? { texts, last: file.handlersOf(all.at(-1)), line: lineOf(router) } : undefined;
    const mount = { router: [...callee, ARGUMENT, position], parent: this.of(router), prefix: [], call };
    file.found.mounts.push({ ...mount, scope: file.scopeOf(router) });
  }
}

const patterns = new Map<string, RegExp>();

function isNamed({ name }: Call, names: string | undefined): boolean {
  if (!names) return false;
  const pattern = patterns.get(names) ?? new RegExp(`^(?:${names})$`);
  patterns.set(names, pattern);
  return pattern.test(name);
}
