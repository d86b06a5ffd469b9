import { at } from "../../base/collections.js";
import type { Link } from "../../sources/substrate/records.js";

/**
 * Makes a test of whether an edge is new: that no earlier one has the same ends, type and properties. The pairs of
 * ends are hashed into a typed array, since a Map of them would take a third of the time of assembly.
 */
export function repeatFilter(capacity: number): (source: number, target: number, link: Link) => boolean {
  const mask = 2 ** Math.ceil(Math.log2(capacity * 2 + 2)) - 1;
  /** Each slot is a source, a target, and one more than the position of their first link. */
  const slots = new Int32Array((mask + 1) * 3);
  const firsts: Link[] = [];
  /** The further links between two ends, by slot and facts. Most pairs have only one. */
  const later = new Set<string>();
  return (source, target, link) => {
    for (let hash = Math.imul(Math.imul(source, 0x9e3779b1) ^ target, 0x85ebca6b) >>> 7; ; hash++) {
      const slot = (hash & mask) * 3;
      const position = at(slots, slot + 2);
      if (position === 0) {
        slots[slot] = source;
        slots[slot + 1] = target;
        slots[slot + 2] = firsts.push(link);
        return true;
      }
      if (slots[slot] !== source || slots[slot + 1] !== target) continue;
      const facts = factsOf(link);
      const key = `${slot} ${facts}`;
      if (facts === factsOf(at(firsts, position - 1)) || later.has(key)) return false;
      later.add(key);
      return true;
    }
  };
}

function factsOf({ type, props, inferred }: Link): string {
  return props || inferred ? `${type} ${inferred} ${JSON.stringify(props)}` : type;
}
