// The test files that a change calls for.
import { compareText, groupBy, unique } from "../../../base/collections.js";
import type { Graph, GraphNode } from "../../../index/graph/model.js";
import { fileStemOf } from "../../../index/graph/names.js";
import { isTest } from "./code.js";
import type { ImpactStep } from "./step.js";
import type { Subject } from "./subject.js";

/** Where the cases in a file are not known, its name tells a test from a helper. */
const TEST_NAME = /^test_|[._-](?:test|spec)$|(?:Tests?|Spec|IT)$/;

export interface TestFile {
  /** From the source root. */
  path: string;
  /** Of its nearest test. 0 when the change is in the file itself. */
  hop: number;
  /** The cases that the change reaches. None when it reaches the file, and no case in particular. */
  tests: string[];
}

/** Nearest first, then those with the most cases. Helpers and fixtures, which cannot be run, are left out. */
export function testsToRun(graph: Graph, subjects: readonly Subject[], dependents: readonly ImpactStep[]): TestFile[] {
  const deleted = new Set(
    subjects.flatMap(({ kind, change, name }) => (kind === "file" && change === "removed" ? name : [])),
  );
  const reached: { node: GraphNode; hop: number }[] = [
    ...subjects.flatMap(({ nodes, change }) => (change === "removed" ? [] : nodes.map((node) => ({ node, hop: 0 })))),
    ...dependents.filter(({ ontology }) => ontology.graph === graph),
  ];
  const byPath = groupBy(
    reached.filter(({ node }) => isTest(node)),
    ({ node }) => node.location?.path,
  );
  const isCase = ({ labels }: GraphNode): boolean => labels[0] === "Test";
  return [...byPath]
    .flatMap(([path, steps]): TestFile[] => {
      if (!path || deleted.has(path) || !(TEST_NAME.test(fileStemOf(path)) || graph.inFile(path).some(isCase)))
        return [];
      steps.sort((a, b) => a.hop - b.hop);
      const tests = unique(steps.flatMap(({ node }) => (isCase(node) ? node.title : [])));
      return [{ path, hop: steps[0]?.hop ?? 0, tests }];
    })
    .sort((a, b) => a.hop - b.hop || b.tests.length - a.tests.length || compareText(a.path, b.path));
}
