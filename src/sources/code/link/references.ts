// What the chains in routes and mounts refer to: a definition, a module, or a file.
import { groupBy } from "../../../base/collections.js";
import { type Chain, DEFINED, FILE, LOADED } from "../facts/chain.js";
import { OWN_FILE } from "../facts/code.js";
import { baseNameOf, isTestPath, nearestTo } from "../files/paths.js";
import { evaluate, unalias } from "./evaluate.js";
import { followImport, inheritedMember } from "./names.js";
import { type CodeFile, type CodePlace, type Entity, isTypeEntity, type Meaning } from "./program.js";

export class References {
  private readonly byName: Map<string, CodeFile[]>;

  constructor(sources: CodeFile[]) {
    const product = sources.filter(({ file }) => !isTestPath(file.path));
    this.byName = groupBy(product, ({ file }) => baseNameOf(file.path));
  }

  /** The file whose path ends with `written`. Of several: the exact match, then the nearest, then the shortest. */
  fileAt(written: string, { source }: CodePlace): CodeFile | undefined {
    const end = `/${written}`.replace(/\/{2,}/g, "/");
    const fitting = this.byName.get(baseNameOf(end))?.filter(({ file }) => `/${file.path}`.endsWith(end)) ?? [];
    const exact = fitting.find(({ file }) => `/${file.path}` === end);
    const nearest = nearestTo(source.file.path, fitting, ({ file }) => file.path);
    return exact ?? nearest.toSorted((a, b) => a.file.path.length - b.file.path.length)[0];
  }

  /** What a chain means, past the names that only rename it. */
  meaningOf(chain: Chain, place: CodePlace): Meaning | undefined {
    const meaning = this.named(chain, place);
    return meaning && unalias(meaning, place);
  }

  entityOf(chain: Chain, place: CodePlace): Entity | undefined {
    const meaning = this.meaningOf(chain, place);
    const entity =
      meaning?.is === "instance" ? meaning.type : meaning?.is === "defined" ? meaning.entities[0] : undefined;
    return entity?.whole ?? entity;
  }

  /** The key of the module that a chain names, whatever it exports. */
  moduleAt(chain: Chain, place: CodePlace): string | undefined {
    const meaning = this.named(chain, place);
    return meaning?.is === "module" ? meaning.key : undefined;
  }

  private named(chain: Chain, place: CodePlace): Meaning | undefined {
    const [first, second, ...rest] = chain;
    const { source } = place;
    if (first === LOADED)
      return followImport(source, { specifier: String(second), members: rest.map(String), line: 0 }, "value");
    if (first === OWN_FILE)
      return followImport(source, { specifier: first, members: chain.slice(1).map(String), line: 0 }, "value");
    if (first !== DEFINED && first !== FILE) return evaluate(chain, place);
    const entity = first === DEFINED ? source.entities[Number(second)] : classIn(this.fileAt(String(second), place));
    if (!entity) return undefined;
    return rest.length > 0 ? inheritedMember(entity, String(rest[0]), "call") : { is: "defined", entities: [entity] };
  }
}

/** The class that a file is named for. */
function classIn(source: CodeFile | undefined): Entity | undefined {
  const wanted = baseNameOf(source?.file.path ?? "")
    .replace(/\..*|_/g, "")
    .toLowerCase();
  return source?.entities.find((entity) => isTypeEntity(entity) && entity.definition.name.toLowerCase() === wanted);
}
