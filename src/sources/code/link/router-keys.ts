// One key for each router, however it is named in each file.
import { groupBy, unique } from "../../../base/collections.js";
import { ARGUMENT, type Chain, DEFINED, FILE, LOADED, MADE, NAMED, namesInChain, withoutCall } from "../facts/chain.js";
import { OWN_FILE } from "../facts/code.js";
import { nearestTo } from "../files/paths.js";
import { type CodeFile, type CodePlace, constructorsOf, type Entity, isTypeEntity, pathOfEntity } from "./program.js";
import type { References } from "./references.js";

export class RouterKeys {
  readonly entities = new Map<string, Entity>();
  /** The files in which an application starts, by the name that its routers share. */
  private readonly applications: Map<string, { source: CodeFile }[]>;
  /** The functions that are seen to take a router, by name. */
  private readonly takers: Map<string, Entity[]>;

  constructor(
    sources: CodeFile[],
    private readonly references: References,
  ) {
    const routers = sources.flatMap((source) => source.code.routers?.map((router) => ({ ...router, source })) ?? []);
    const started = routers.filter(({ router, role }) => router[0] === NAMED && role === "application");
    this.applications = groupBy(started, ({ router }) => String(router[1]));
    const takers = routers.flatMap(({ router: [first, index, marker], source }) =>
      first === DEFINED && marker === ARGUMENT ? (source.entities[Number(index)] ?? []) : [],
    );
    this.takers = groupBy(unique(takers), ({ definition }) => definition.name);
  }

  ofEntity(entity: Entity): string {
    const { source, definition } = entity.whole ?? entity;
    const key = `${source.file.path} ${definition.line} ${definition.kind} ${definition.name}`;
    this.entities.set(key, entity);
    return key;
  }

  /** A function stands for what it returns, and a class for its instances. */
  of(chain: Chain, place: CodePlace): string {
    const { source } = place;
    const [first, second] = chain;
    if (first === MADE) return `${source.file.path} ${chain.join(" ")}`;
    if (first === FILE) return `${FILE} ${this.references.fileAt(String(second), place)?.file.path ?? second}`;
    if (first === NAMED) {
      const [nearest] = nearestTo(
        source.file.path,
        this.applications.get(String(second)) ?? [],
        (other) => other.source.file.path,
      );
      return `${NAMED} ${second} ${nearest?.source.file.path}`;
    }
    if (chain.at(-2) === ARGUMENT) return `${this.of(chain.slice(0, -2), place)} ${chain.at(-1)}`;
    const named = withoutCall(chain);
    const entity = this.references.entityOf(named, place);
    return entity ? this.ofEntity(entity) : this.unresolved(named, place);
  }

  /** Whether a chain is a member of something that cannot be told. */
  isOfUnknown(chain: Chain, place: CodePlace): boolean {
    const object = this.references.meaningOf(chain.slice(0, -1), place);
    const found = this.references.entityOf(chain, place);
    return object?.is !== "module" && (!found || found.parent?.definition.kind === "interface");
  }

  /** As `of`, but an argument goes to every function that the call may run. */
  allOf(chain: Chain, place: CodePlace): string[] {
    if (chain.at(-2) !== ARGUMENT) return [this.of(chain, place)];
    const callee = withoutCall(chain.slice(0, -2));
    const meaning = this.references.meaningOf(callee, place);
    const found = meaning?.is === "defined" ? meaning.entities : this.takerNamed(callee, place);
    const run = found.flatMap((entity) =>
      isTypeEntity(entity) ? constructorsOf(entity) : [entity, ...entity.overriders],
    );
    return run.length > 0 ? run.map((entity) => `${this.ofEntity(entity)} ${chain.at(-1)}`) : [this.of(chain, place)];
  }

  /** For a method of a value whose type is unknown: the only function of that name that takes a router. */
  private takerNamed(callee: Chain, { source }: CodePlace): Entity[] {
    const namesakes =
      this.takers.get(namesInChain(callee).at(-1) ?? "")?.filter((other) => other.source.family === source.family) ??
      [];
    const fitting = namesakes.filter(({ holder }) => holder);
    const nearest = callee.length === 1 ? nearestTo(source.file.path, fitting, pathOfEntity) : fitting;
    return nearest.length === 1 ? nearest : [];
  }

  /** What has no definition goes by its module and its name there, or else by its name in its own file. */
  private unresolved(chain: Chain, place: CodePlace): string {
    const { source } = place;
    const [specifier, ...members] = fromModule(chain, source);
    const start = specifier === OWN_FILE ? [OWN_FILE] : [LOADED, String(specifier)];
    for (let known = members.length; known >= 0; known--) {
      const module = this.references.moduleAt([...start, ...members.slice(0, known)], place);
      if (module) return [module, ...members.slice(known).filter((name) => name !== "default")].join(" ");
    }
    return `${source.file.path} ${chain.join(".")}`;
  }
}

/** A chain as the specifier of the module that it starts from, and then the names within that. */
function fromModule(chain: Chain, { aliases }: CodeFile): Chain {
  const [head, ...rest] = chain;
  if (head === LOADED) return rest;
  if (head === OWN_FILE) return chain;
  const [entry] = aliases.get(String(head)) ?? [];
  return entry ? [entry.specifier, ...entry.members, ...rest] : [OWN_FILE, ...chain];
}
