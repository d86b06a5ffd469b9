// What a name probably means, where types do not tell. Every edge made from this is marked as a guess.
import { groupBy, lazy } from "../../../base/collections.js";
import type { Site } from "../facts/code.js";
import { baseStemOf, nearestTo } from "../files/paths.js";
import { inheritedMember } from "./names.js";
import {
  type CodeFile,
  type CodePlace,
  type Entity,
  isCallableEntity,
  isTypeEntity,
  MOST_NAMESAKES,
} from "./program.js";

/** A name worth guessing from has several words, and is more than `getX` or the like. */
const SEVERAL_WORDS = /[a-z][A-Z]|[a-z]_[a-z]/;
const COMMONPLACE = /^(get|set|is|has|to|as|into|from|add|remove|on|for|with|and|or|try)(_[a-z]+|[A-Z][a-z]+)$|^__/i;

export function isDistinctive(name: string): boolean {
  return SEVERAL_WORDS.test(name) && !COMMONPLACE.test(name);
}

/** The spellings of a name that linking takes for one are equal in this form. */
export function normalisedName(name: string): string {
  return name.replace(/[-_]/g, "").toLowerCase();
}

export class Guesser {
  private readonly byName: () => Map<string, Entity[]>;
  private readonly types: () => Map<string, Entity[]>;
  private readonly components: () => Map<string, CodeFile[]>;

  /** `foreign` has the names of methods that were called on types from outside. */
  constructor(
    sources: CodeFile[],
    private readonly foreign: Set<string> = new Set(),
  ) {
    const entities = lazy(() => sources.flatMap((source) => source.entities));
    this.byName = lazy(() => {
      const overriding = new Set(entities().flatMap(({ overriders }) => overriders));
      const isOwn = (entity: Entity): boolean =>
        !overriding.has(entity) && !entity.whole && !entity.bodies && entity.definition.kind !== "extension";
      return groupBy(entities().filter(isOwn), ({ definition }) => definition.name);
    });
    this.types = lazy(() => {
      const types = entities().filter((entity) => isTypeEntity(entity) && !entity.whole && !entity.definition.test);
      return groupBy(types, ({ definition }) => normalisedName(definition.name));
    });
    this.components = lazy(() =>
      groupBy(
        sources.filter(({ language }) => language.component),
        ({ file }) => normalisedName(baseStemOf(file.path)),
      ),
    );
  }

  callees(site: Site, place: CodePlace): Entity[] {
    const { chain } = site;
    const { language, aliases } = place.source;
    if (language.guessed) return this.named(String(chain[0]), place);
    const name = String(chain.at(-2));
    if (chain.length > 2) return this.byReceiver(name, site) ?? this.method(name, place);
    // A module calls the methods of the classes that include it, and a view those of every helper.
    if (language.mixins) return this.method(name, place);
    // Nuxt imports composables by itself.
    const mayBeImplied = !aliases.has(name) && (language.component || /^use[A-Z]/.test(name)) && isDistinctive(name);
    return mayBeImplied ? this.only(name, place, ({ parent }) => !parent) : [];
  }

  /** The file that a tag names, where components are registered for a whole application. */
  component({ chain }: Site, { source }: CodePlace): CodeFile | undefined {
    const name = String(chain[0]);
    if (!source.language.component || chain.length > 2 || !/^[A-Z]/.test(name) || source.aliases.has(name))
      return undefined;
    const named = nearestTo(
      source.file.path,
      this.components().get(normalisedName(name)) ?? [],
      ({ file }) => file.path,
    );
    return named.length === 1 ? named[0] : undefined;
  }

  /** In a language of the second tier: the one definition of a distinctive name, or of a type's. */
  named(name: string, place: CodePlace): Entity[] {
    const isType = /^[A-Z].{3}/.test(name);
    if (!isType && !isDistinctive(name)) return [];
    const fits = (entity: Entity): boolean => !isType || !entity.parent || entity.source === place.source;
    const here = this.only(name, place, (entity) => entity.source === place.source);
    // The clauses or overloads of one function count once.
    return (here.length > 0 ? here : this.only(name, place, fits)).slice(0, 1);
  }

  /** The one method of the repository that has a distinctive name, if that is nowhere seen on a type from outside. */
  private method(name: string, place: CodePlace): Entity[] {
    if (this.foreign.has(name) || !isDistinctive(name)) return [];
    return this.only(name, place, ({ holder }) => holder !== undefined).filter(isCallableEntity);
  }

  /** `current_user.admin?` is `User`'s, if `User` has such a method. */
  private byReceiver(name: string, { chain, receiver }: Site): Entity[] | undefined {
    const written = receiver ?? chain.slice(0, -2).findLast((step) => typeof step === "string") ?? "";
    const words = /^[@_]?[a-z]/.test(written) ? written.replace("@", "").split(/_|(?=[A-Z])/) : [];
    for (const start of words.keys()) {
      const types = this.types().get(normalisedName(words.slice(start).join("")));
      if (!types) continue;
      const found = types.flatMap((type) => inheritedMember(type, name, "call") ?? []);
      return found.length === 1 ? found[0]?.entities : undefined;
    }
    return undefined;
  }

  /** The definitions of a name, if all are in one place. Test code is seen only from its own file. */
  private only(name: string, { source }: CodePlace, fits: (entity: Entity) => boolean): Entity[] {
    const home = (entity: Entity): unknown => (entity.holder ?? entity.parent)?.members ?? entity.source;
    const found: Entity[] = [];
    const named = this.byName().get(name) ?? [];
    for (const entity of named.length > MOST_NAMESAKES ? [] : named) {
      if ((entity.definition.test && entity.source !== source) || !fits(entity)) continue;
      if (found[0] && home(found[0]) !== home(entity)) return [];
      found.push(entity);
    }
    return found;
  }
}
