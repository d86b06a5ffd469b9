// What each test exercises.
import { append, groupBy, perObject } from "../../../base/collections.js";
import { eachOf, type Steps } from "../../../base/pace.js";
import { baseStemOf, foldersAbove, isTestPath, nearestTo } from "../files/paths.js";
import type { ResolvedCall } from "./calls.js";
import type { CodeRows } from "./code-rows.js";
import type { CodeFile, Entity, Family } from "./program.js";
import type { RequestedEndpoint } from "./requests.js";
import type { NodeRow } from "./rows.js";

const TEST_AFFIX = /^test_|_test$|(Tests?|IT|TestCase|Spec)$/;
/** Each test walks its own helpers, so thousands that reach thousands would take quadratic time. */
const MOST_HELPERS = 512;

/** The stem of the file that a test file is named after. */
export function testedNameOf(path: string): string {
  return baseStemOf(path).replace(TEST_AFFIX, "");
}

export function* linkTests(code: CodeRows, calls: ResolvedCall[], requests: RequestedEndpoint[]): Steps<void> {
  yield* coverCalls(code, calls, requests);
  coverNamesakes(code);
}

/** A test covers the product code that it calls or requests, itself or through helpers that are test code too. */
function* coverCalls(code: CodeRows, calls: ResolvedCall[], requests: RequestedEndpoint[]): Steps<void> {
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
  const tests = code.inScope.flatMap(({ entities }) => entities.filter(isCase));
  yield* eachOf(tests, (test) => {
    const row = code.of(test);
    // The test and its helpers, each with the test's own call that leads to it.
    const pending = new Map<Entity, ResolvedCall | undefined>([[test, undefined]]);
    for (const [caller, entry] of pending) {
      for (const request of byRequester.get(caller) ?? []) {
        if (request.place.source === test.source) unclaimed.delete(request);
        if (row) cover(row, request, entry);
      }
      for (const call of byCaller.get(caller) ?? []) {
        const isHelper = call.target.definition.test;
        if (isHelper && (pending.has(call.target) || pending.size > MOST_HELPERS)) continue;
        const [line, ambiguous] = [entry?.line ?? call.line, call.ambiguous || Boolean(entry?.ambiguous)];
        const target = code.of(call.target);
        if (isHelper) pending.set(call.target, { ...call, line, ambiguous });
        else if (row && target) code.rows.link(row, "COVERS", target, { line, ambiguous: ambiguous || undefined });
      }
    }
  });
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
  const tests = inScope.filter(({ file }) => isTestPath(file.path));
  const stems = new Set(tests.map(({ file }) => testedNameOf(file.path)));
  const subjects = sources.filter(({ file }) => stems.has(baseStemOf(file.path)) && !isTestPath(file.path));
  const byRow = new Map(subjects.map((source) => [rows.fileRow(source.file), source]));
  const nearestNamed = namesakeFinder(subjects);
  for (const test of tests) {
    const { file, family } = test;
    const [row, stem] = [rows.fileRow(file), testedNameOf(file.path)];
    const imported = rows
      .edgesFrom(row)
      .flatMap(({ type, target }) => (type === "IMPORTS" ? (byRow.get(target) ?? []) : []))
      .filter((other) => other.family === family && baseStemOf(other.file.path) === stem);
    const nearest =
      imported.length > 0 ? nearestTo(file.path, imported, (one) => one.file.path) : nearestNamed(stem, test);
    const [subject] = nearest;
    if (!subject || nearest.length > 1) continue;
    rows.link(row, "COVERS", rows.fileRow(subject.file), { line: 1, ambiguous: imported.length === 0 || undefined });
  }
}

/** Finds the nearest files of a stem and a family. It goes by folder, since thousands may be called `__init__`. */
function namesakeFinder(sources: CodeFile[]): (stem: string, from: CodeFile) => CodeFile[] {
  const indexOf = perObject((family: Family) => {
    const underFolder = new Map<string, CodeFile[]>();
    for (const source of sources.filter((one) => one.family === family)) {
      const { path } = source.file;
      for (const folder of foldersAbove(path)) append(underFolder, `${folder}/${baseStemOf(path)}`, source);
    }
    return underFolder;
  });
  return (stem, { file, family }) => {
    const found = foldersAbove(file.path).map((folder) => indexOf(family).get(`${folder}/${stem}`));
    return found.find(Boolean) ?? [];
  };
}
