// What each test exercises.
import { groupBy } from "../../../base/collections.js";
import { isTestPath, nearestTo, stemOf } from "../files/paths.js";
import type { Call } from "./calls.js";
import type { CodeRows } from "./code-rows.js";
import type { Entity } from "./program.js";

const TEST_AFFIX = /^test_|_test$|(Tests?|IT|TestCase|Spec)$/;

export function linkTests(code: CodeRows, calls: Call[]): void {
  coverCalls(code, calls);
  coverNamesakes(code);
}

/** A test covers the product code that it calls, itself or through helpers that are test code too. */
function coverCalls(code: CodeRows, calls: Call[]): void {
  const byCaller = groupBy(calls, ({ place }) => testAround(place.scope) ?? place.scope);
  for (const test of code.entities().filter(({ definition }) => definition.test === "case")) {
    const row = code.of(test);
    const pending = new Map<Entity, Call | undefined>([[test, undefined]]);
    for (const [caller, entry] of pending) {
      for (const call of byCaller.get(caller) ?? []) {
        const through = {
          ...call,
          line: entry?.line ?? call.line,
          ambiguous: call.ambiguous || Boolean(entry?.ambiguous),
        };
        const target = code.of(call.target);
        if (call.target.definition.test) {
          if (!pending.has(call.target)) pending.set(call.target, through);
        } else if (row && target) {
          code.rows.link(row, "COVERS", target, { line: through.line, ambiguous: through.ambiguous || undefined });
        }
      }
    }
  }
}

function testAround(scope: Entity | undefined): Entity | undefined {
  return !scope || scope.definition.test === "case" ? scope : testAround(scope.parent);
}

/** A test file covers the file that it is named after. Unless it also imports that file, this is a guess. */
function coverNamesakes({ sources, rows }: CodeRows): void {
  const byStem = groupBy(
    sources.filter(({ file }) => !isTestPath(file.path)),
    ({ file }) => stemOf(file.path),
  );
  for (const { file, family } of sources.filter((source) => isTestPath(source.file.path))) {
    const row = rows.fileRow(file);
    const namesakes =
      byStem.get(stemOf(file.path).replace(TEST_AFFIX, ""))?.filter((other) => other.family === family) ?? [];
    const imported = namesakes.filter((other) => rows.has(row, "IMPORTS", rows.fileRow(other.file)));
    const [subject, ...others] = nearestTo(
      file.path,
      imported.length > 0 ? imported : namesakes,
      (other) => other.file.path,
    );
    if (!subject || others.length > 0) continue;
    rows.link(row, "COVERS", rows.fileRow(subject.file), { line: 1, ambiguous: imported.length === 0 || undefined });
  }
}
