import { isTestPath } from "../../../base/path-kinds.js";
import { isIdentifier } from "../../../base/text/words.js";
import type { GraphNode } from "../../../index/graph/model.js";
import { wordKey } from "../../../index/graph/names.js";
import { namePattern, occurrencesOf } from "../../tools/occurrences.js";
import type { Ontology } from "../../tools/ontology.js";
import { DATA_FILE, IMPORT, type UnlinkedUse, withoutSentences } from "./code.js";

const ASSIGNED = /^[^=]*?([\p{L}_]\w*)["']?\]?\s*(?::\s*[\w.[\]|<> ]+)?(?::=|=>|=(?!=)|:(?!:))/u;
/** How many times a value is followed from one name to the next. */
const MOST_HOPS = 2;

/** The code that has a setting's name, and then the name of what is given its value. */
export function unlinkedReaders(ontology: Ontology, key: string): UnlinkedUse[] {
  const found: UnlinkedUse[] = [];
  const hops = new Map([[key, 0]]);
  for (const [name, hop] of hops) {
    const pattern = namePattern(name);
    const why = hop ? `has ${name}, which is given the value of ${key}` : `has the name ${key}`;
    for (const at of occurrencesOf(ontology, name)) {
      const path = at.node.location?.path ?? "";
      const text = withoutSentences(at.text);
      if (DATA_FILE.test(path) || !pattern.test(text) || IMPORT.test(text)) continue;
      found.push({ node: at.node, at, likely: !isTestPath(path), why });
      if (isTestPath(path) || hop >= MOST_HOPS) continue;
      for (const alias of aliasesIn(text, at.node, [key, name])) if (!hops.has(alias)) hops.set(alias, hop + 1);
    }
  }
  return found;
}

/** The names on a line that hold the same value: any spelled like a known one, or assigned outside a function. */
function aliasesIn(text: string, { kind }: GraphNode, known: string[]): string[] {
  const assigned = kind === "function" || kind === "method" ? undefined : ASSIGNED.exec(text)?.[1];
  const keys = known.map(wordKey);
  const isAlike = (word: string): boolean => keys.some((key) => key.endsWith(word) || word.endsWith(key));
  const names = (text.match(/[\p{L}_]\w+/gu) ?? []).filter(isIdentifier);
  return names.filter((name) => name === assigned || isAlike(wordKey(name)));
}
