// A parsed set question: the members, what is said of them, and what they are tied to.
import type { Count } from "./counts.js";
import type { Phrase } from "./meanings.js";
import type { NodeType } from "./node-types.js";
import type { Referent } from "./referents.js";
import type { Relation } from "./vocabulary.js";

export interface NounGroup {
  type: NodeType;
  noun: string;
  isPlural: boolean;
  modifiers: Modifier[];
  ties: Tie[];
  /** Those of its modifiers and ties that "or" joins. */
  alternatives: Condition[];
}

/** A value, a pattern, or a run of unknown words that may be a topic. */
export interface Modifier {
  start: number;
  phrases: Phrase[];
  negated: boolean;
  /** It stands in front of the noun, or after a word such as "about". */
  offered: boolean;
}

/** A relation that the members have to something else. */
export interface Tie {
  start: number;
  /** Without one, the graph says how the two are tied. */
  relation?: Relation;
  /** True when the members call, and false when they are called. */
  outgoing: boolean;
  /** Any of these named things, or of this group. With neither, anything. */
  names: Referent[];
  group?: NounGroup;
  count?: Count | "most" | "fewest";
  /** How many have the most, or the fewest. */
  top?: number;
  /** With it, "most" is more than this has. */
  than?: Referent;
  negated: boolean;
  indirectly: boolean;
  /** They have the relation to nothing else. */
  only?: boolean;
  /** The other end is anything that lies outside the named place, or outside the tests. */
  isOutside?: boolean;
  /** The named things are members themselves, and are left out: "except `save`". */
  isException?: boolean;
  preposition: string;
}

export type Condition = Modifier | Tie;

export const isExtreme = ({ count }: Tie): boolean => typeof count === "string";
