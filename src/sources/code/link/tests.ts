// What each test exercises.
import { groupBy } from "../../../base/collections.js";
import { baseStemOf, isTestPath, nearestTo } from "../files/paths.js";
import type { ResolvedCall } from "./calls.js";
import type { CodeRows } from "./code-rows.js";
import type { Entity } from "./program.js";
import type { RequestedEndpoint } from "./requests.js";
import type { NodeRow } from "./rows.js";

const TEST_AFFIX = /^test_|_test$|(Tests?|IT|TestCase|Spec)$/;

/** The stem of the file that a test file is named after. */
export function testedNameOf(path: string): string {
  return baseStemOf(path).replace(TEST_AFFIX, "");
}

export function linkTests(code: CodeRows, calls: ResolvedCall[], requests: RequestedEndpoint[]): void {
  coverCalls(code, calls, requests);
  coverNamesakes(code);
}

/** A test covers the product code that it calls or requests, itself or through helpers that are test code too. */
function coverCalls(code: CodeRows, calls: ResolvedCall[], requests: RequestedEndpoint[]): void {
  const byRequester = groupBy(requests, ({ place }) => testAround(place.scope) ?? place.scope);
  const unclaimed = new Set(requests);
  const cover = (test: NodeRow, request: RequestedEndpoint, through?: ResolvedCall): void => {
    const ambiguous = request.ambiguous || through?.ambiguous || undefined;
    for (const target of request.rows)
      code.rows.link(test, "COVERS", target, { line: through?.line ?? request.line, request: true, ambiguous });
  };
  const byCaller = groupBy(
    calls.filter(({ place }) => place.scope?.definition.test),
    ({ place }) => testAround(place.scope) ?? place.scope,
  );
  for (const test of code.inScope.flatMap(({ entities }) => entities.filter(isCase))) {
    const row = code.of(test);
    // The test and its helpers, each with the test's own call that leads to it.
    const pending = new Map<Entity, ResolvedCall | undefined>([[test, undefined]]);
    for (const [caller, entry] of pending) {
      for (const request of byRequester.get(caller) ?? []) {
        if (request.place.source === test.source) unclaimed.delete(request);
        if (row) cover(row, request, entry);
      }
      for (const call of byCaller.get(caller) ?? []) {
        const ambiguous = call.ambiguous || Boolean(entry?.ambiguous);
        const through = { ...call, line: entry?.line ?? call.line, ambiguous };
        const target = code.of(call.target);
        if (call.target.definition.test) {
          if (!pending.has(call.target)) pending.set(call.target, through);
        } else if (row && target) {
          code.rows.link(row, "COVERS", target, { line: through.line, ambiguous: through.ambiguous || undefined });
        }
      }
    }
  }
  // A request that is made while setting up belongs to the whole suite.
  for (const request of unclaimed)
    if (request.place.source.entities.some(isCase)) cover(code.around(request.place), request);
}

function isCase({ definition }: Entity): boolean {
  return definition.test === "case";
}

function testAround(scope: Entity | undefined): Entity | undefined {
  return !scope || scope.definition.test === "case" ? scope : testAround(scope.parent);
}

/** A test file covers the file that it is named after. Unless it also imports that file, this is a guess. */
function coverNamesakes({ sources, inScope, rows }: CodeRows): void {
  const byStem = groupBy(
    sources.filter(({ file }) => !isTestPath(file.path)),
    ({ file }) => baseStemOf(file.path),
  );
  for (const { file, family } of inScope.filter((source) => isTestPath(source.file.path))) {
    const row = rows.fileRow(file);
    const namesakes = byStem.get(testedNameOf(file.path))?.filter((other) => other.family === family) ?? [];
    const imported = namesakes.filter((other) => rows.has(row, "IMPORTS", rows.fileRow(other.file)));
    const fitting = imported.length > 0 ? imported : namesakes;
    const [subject, ...others] = nearestTo(file.path, fitting, (other) => other.file.path);
    if (!subject || others.length > 0) continue;
    rows.link(row, "COVERS", rows.fileRow(subject.file), { line: 1, ambiguous: imported.length === 0 || undefined });
  }
}
