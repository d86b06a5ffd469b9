// The operations of the repository's OpenAPI contracts, and the functions that handle them.
import { groupBy } from "../../../base/collections.js";
import { namesInChain } from "../facts/chain.js";
import type { FileFacts } from "../facts/file.js";
import type { Operation } from "../facts/formats.js";
import { folderOf, isTestPath, joinPath, nearestTo } from "../files/paths.js";
import { type Entity, isCallableEntity, pathOfEntity } from "./program.js";

const HANDLER_TYPE = /(Controller|Resource|Handlers?|Endpoints?|Delegate(Impl)?|Server|ApiImpl|View)$/;
const HANDLER_PATH = /(^|[/_.-])(controllers?|handlers?|resources?|routes?|routers?|views|endpoints?|server)([/_.-])/i;

const OPERATION = /^\/paths\/([^/]*)\/(get|put|post|delete|options|head|patch|trace)$/;

export interface ContractedOperation extends Operation {
  bases: string[];
  /** Where it is written. */
  file: FileFacts;
  /** The document that it is part of. */
  document: FileFacts;
}

export function operationsIn(files: FileFacts[]): ContractedOperation[] {
  const byPath = new Map(files.flatMap((file) => (file.contract ? [[file.path, file]] : [])));
  /** References can lead in a circle. */
  const following = new Set<string>();

  /** The operations at and under a pointer in a file, each with the pointer that it has in the document. */
  const written = (file: FileFacts | undefined, from: string, to: string): Written[] => {
    if (!file?.contract) return [];
    const inside = <T>(all: Record<string, T>): [string, T][] =>
      Object.entries(all).flatMap(([pointer, value]) =>
        `${pointer}/`.startsWith(`${from}/`) ? [[to + pointer.slice(from.length), value]] : [],
      );
    const referred = inside(file.contract.references).flatMap(([pointer, reference]) => {
      const [path = "", fragment = ""] = decoded(reference).split("#");
      const target = path ? byPath.get(joinPath(folderOf(file.path), path)) : file;
      const step = `${target?.path}#${fragment}`;
      if (following.has(step)) return [];
      following.add(step);
      const found = written(target, fragment.replace(/\/$/, ""), pointer);
      following.delete(step);
      return found;
    });
    return [
      ...inside(file.contract.operations).map(([pointer, operation]) => ({ pointer, operation, file })),
      ...referred,
    ];
  };

  return files.flatMap((document) => {
    const { contract, path } = document;
    if (!contract?.isDocument || isTestPath(path)) return [];
    return written(document, "/paths", "/paths").flatMap(({ pointer, operation, file }) => {
      const [, key, method] = OPERATION.exec(pointer) ?? [];
      if (!key || !method) return [];
      const route = key.replaceAll("~1", "/").replaceAll("~0", "~");
      const bases = operation.bases ?? contract.bases;
      return { ...operation, method: method.toUpperCase(), route, bases, file, document };
    });
  });
}

interface Written {
  pointer: string;
  operation: Omit<Operation, "method" | "route">;
  file: FileFacts;
}

function decoded(reference: string): string {
  return reference.replace(/%([0-7][\da-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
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
    const [first, ...others] = nearestTo(document.path, best, pathOfEntity);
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
    bases.some((base) => /Api(Delegate)?$/.test(namesInChain(base).at(-1) ?? "")),
    HANDLER_PATH.test(source.file.path.replace("src/main/resources", "")),
  ];
  return signs.filter(Boolean).length;
}
