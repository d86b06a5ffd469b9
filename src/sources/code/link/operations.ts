// The operations of the repository's OpenAPI contracts, and the functions that handle them.
import { groupBy } from "../../../base/collections.js";
import { type FileFacts, namesIn, type Operation } from "../facts.js";
import { folderOf, isTestPath, joinPath, nearestTo } from "../files/paths.js";
import { type Entity, isCallableEntity } from "./program.js";

const HANDLER_TYPE = /(Controller|Resource|Handlers?|Endpoints?|Delegate(Impl)?|Server|ApiImpl|View)$/;
const HANDLER_PATH = /(^|[/_.-])(controllers?|handlers?|resources?|routes?|routers?|views|endpoints?|server)([/_.-])/i;

export interface ContractedOperation extends Operation {
  /** Where it is written. */
  file: FileFacts;
  /** The document that it is part of. */
  document: FileFacts;
}

export function operationsIn(files: FileFacts[]): ContractedOperation[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  return files.flatMap((document) => {
    if (!document.contract || isTestPath(document.path)) return [];
    const referred = document.contract.references.flatMap(({ route, target }) => {
      const [path = "", pointer = ""] = target.split("#");
      const file = byPath.get(joinPath(folderOf(document.path), path));
      const key = pointer.replace(/.*\//, "").replaceAll("~1", "/").replace(/%7B/gi, "{").replace(/%7D/gi, "}");
      const parts = file?.contract?.parts.filter((part) => part.route === key) ?? [];
      return parts.map((part) => ({ ...part, route, file: file ?? document, document }));
    });
    return [
      ...document.contract.operations.map((operation) => ({ ...operation, file: document, document })),
      ...referred,
    ];
  });
}

/**
 * Finds a handler by its operation's id. Services and clients have functions of the same name, so one is taken
 * only if something marks it as a handler, and more clearly than any other.
 */
export function handlerFinder(entities: Entity[]): (operation: ContractedOperation) => Entity | undefined {
  const plain = (name: string): string => name.replace(/[^a-z\d]/gi, "").toLowerCase();
  const callables = entities.filter((entity) => isCallableEntity(entity) && !entity.definition.test);
  const byName = groupBy(callables, ({ definition }) => plain(definition.name));
  return ({ id = "", document }) => {
    const [, module = "", name = ""] = /^(?:(.*)[.:])?(.*)$/.exec(id) ?? [];
    const candidates = byName.get(plain(id)) ?? byName.get(plain(name)) ?? [];
    const scores = candidates.map((candidate) => evidenceFor(candidate, module));
    const best = candidates.filter((_, index) => scores[index] === Math.max(1, ...scores));
    const [first, ...others] = nearestTo(document.path, best, ({ source }) => source.file.path);
    // Of overloads in one controller, the contract's is the one that overrides.
    if (others.some(({ holder }) => holder !== first?.holder || !holder)) return undefined;
    return others.find(({ definition }) => definition.annotations?.includes("Override")) ?? first;
  };
}

function evidenceFor({ holder, source }: Entity, module: string): number {
  const { name = "", annotations = [], bases = [], kind } = holder?.definition ?? {};
  if (kind === "interface" || /Client$/.test(name)) return 0;
  const signs = [
    module !== "" && source.file.path.includes(module.replaceAll(".", "/")),
    annotations.some((annotation) => /Controller$|^Path$/.test(annotation)),
    HANDLER_TYPE.test(name),
    bases.some((base) => /Api(Delegate)?$/.test(namesIn(base).at(-1) ?? "")),
    HANDLER_PATH.test(source.file.path.replace("src/main/resources", "")),
  ];
  return signs.filter(Boolean).length;
}
