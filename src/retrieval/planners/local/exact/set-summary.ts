// A set in a reader's words. The plan's `reading` has the exact filter.
import { unique } from "../../../../base/collections.js";
import type { Hit } from "../../../../query/tools/results.js";
import { describeSelection, type Selection } from "../../../../query/tools/selection.js";
import type { Scalar } from "../../../../sources/substrate/records.js";

const MOST_TYPES = 3;
/** The member itself, and not a node in a nested condition. */
const MEMBER = /(?<![\w./"-])it(?![\w./"-])(?![^(]*\))/g;

/** "Found 4 controller methods: OrderController exposes each." */
export function setSummary(
  { labels = [], kinds = [], ...conditions }: Selection,
  members: readonly Hit[],
  total: number,
  list: (values: Scalar[]) => string,
): string {
  const found = members.map(({ label, kind = label }) => (kinds.length || label === "CodeNode" ? kind : label));
  const types = unique(total ? found : kinds.length ? kinds : labels).map((type) => nounOf(type, total));
  const nouns = types.length && types.length <= MOST_TYPES ? types : [nounOf("node", total)];
  const others = nouns.slice(0, -1).join(", ");
  const head = `Found ${total || "no"} ${others && `${others} ${total ? "and" : "or"} `}${nouns.at(-1)}`;
  const rest = describeSelection(conditions, list);
  if (rest === describeSelection({})) return `${head}.`;
  if (total === 0) return `${head} for which this holds: ${rest}.`;
  return `${head}: ${total === 1 ? rest : rest.replace(MEMBER, "each")}.`;
}

function nounOf(type: string, count: number): string {
  const noun = type.replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, " ").toLowerCase();
  if (count === 1) return noun;
  return /[^aeiou]y$/.test(noun) ? `${noun.slice(0, -1)}ies` : `${noun}${/(s|x|ch|sh)$/.test(noun) ? "es" : "s"}`;
}
