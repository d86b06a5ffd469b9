// The flags that choose nodes and page through them, which search, list, neighbours and traverse share.
import type { Command } from "commander";
import type { Conditions, Filter } from "../../query/tools/filter.js";
import type { Paging } from "../../query/tools/tool.js";
import { pairOf, repeated, wholeNumber } from "./flags.js";

export interface FilterFlags extends Pick<Filter, "where" | "not"> {
  label?: string[];
  kind?: string[];
}

export function withPagingFlags(command: Command): Command {
  return command
    .option("--limit <n>", "how many to show", wholeNumber(1))
    .option("--offset <n>", "how many to skip", wholeNumber(0));
}

export function withFilterFlags(command: Command): Command {
  return command
    .option("--label <label>", "only this label; repeat for any of several", repeated)
    .option("--kind <kind>", "only this kind; repeat for any of several", repeated)
    .option("--where <key=value>", "only with this property; * at either end is any text; repeatable", condition)
    .option("--not <key=value>", "only without this property; repeatable", condition);
}

function condition(text: string, earlier: Conditions = {}): Conditions {
  const [key, value] = pairOf(text, "key=value, such as severity=HIGH");
  return { ...earlier, [key]: [earlier[key] ?? [], value].flat() };
}

export function pagingFrom({ limit, offset }: Paging): Paging {
  return { limit, offset };
}

export function filterFrom({ label, kind, where, not }: FilterFlags): Filter {
  return { labels: label, kinds: kind, where, not };
}
