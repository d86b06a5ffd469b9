// The tests that a change calls for, as the arguments of a test runner.

import { dirname, relative, resolve } from "node:path";
import { unique } from "../../../base/collections.js";
import { plural, someOf } from "../../../base/wording.js";
import { fileStemOf } from "../../../index/graph/names.js";
import type { Impact } from "../../../retrieval/freshness/tools.js";
import { isStale } from "../../../retrieval/loop/outcome.js";

export const TEST_FORMS = ["files", "packages", "classes"] as const;
export type TestForm = (typeof TEST_FORMS)[number];

const NAMES_SHOWN = 3;

/** The list goes down a pipe, so whatever may be missing from it is a warning. */
export function testList(impact: Impact, form: TestForm, root: string = "."): { tests: string[]; warnings: string[] } {
  const { tests_to_run, possible, unindexed, traversal_complete, freshness } = impact;
  const tests = tests_to_run.results.map(({ path }) => {
    if (form === "classes") return fileStemOf(path);
    const full = resolve(root, path);
    const near = relative(".", form === "files" ? full : dirname(full)).replaceAll("\\", "/");
    // Go takes a bare folder for an import path, and any runner takes a leading dash for an option.
    return (form === "packages" && !near.startsWith("../")) || near.startsWith("-") ? `./${near}` : near;
  });
  const warnings = [
    !tests_to_run.total && "The graph knows of no test that the change reaches.",
    possible.total > 0 && `Not followed: ${plural(possible.total, "possible use")}. Leave out --tests to see them.`,
    unindexed.length > 0 && `Changed, but not in the graph: ${someOf(unindexed, NAMES_SHOWN)}.`,
    !traversal_complete && "Tests beyond --depth are left out.",
    isStale(freshness) && `Freshness is ${freshness.decision}: ${freshness.reason}.`,
  ];
  return { tests: unique(tests), warnings: [...warnings.filter((one) => typeof one === "string"), ...impact.warnings] };
}
