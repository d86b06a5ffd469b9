import { type Steps, stretch } from "../../../base/pace.js";
import type { FileFacts } from "../facts/file.js";
import { baseNameOf, isTestPath } from "../files/paths.js";
import { isInventory } from "../inventory.js";
import { linkCalls } from "./calls.js";
import { CodeRows } from "./code-rows.js";
import { linkConfiguration } from "./configuration.js";
import { linkDocuments } from "./documents.js";
import { linkEndpoints } from "./endpoints.js";
import { buildHierarchy, linkRelations, relationsOf } from "./hierarchy.js";
import { linkImports } from "./imports.js";
import { linkPackages } from "./packages.js";
import { codeFilesOf } from "./program.js";
import { References } from "./references.js";
import { requestsReaching } from "./requests.js";
import { type NodeRow, Rows } from "./rows.js";
import { type Scope, WHOLE } from "./scope.js";
import { type SharedDigests, sharedDigests } from "./shared-digests.js";
import { linkTemplates } from "./templates.js";
import { linkTests } from "./tests.js";
import { linkUses } from "./uses.js";

/**
 * Turns what each file says into the rows of one graph. The passes over the whole program come first. Then `scopeOf`
 * says which files' own code to link, so that an update can leave out the rest.
 */
export function* linkFiles(
  repo: string,
  files: FileFacts[],
  scopeOf: (shared: () => SharedDigests) => Scope = () => WHOLE,
): Steps<Rows> {
  const rows = new Rows(repo);
  for (const file of files) rows.files.set(file.path, addFile(rows, file));

  const sources = codeFilesOf(files);
  yield 0.05;
  buildHierarchy(sources);
  const code = new CodeRows(rows, sources);
  const relations = relationsOf(code.entities());
  linkRelations(code, relations, ({ language }) => !!language.structural);
  yield 0.1;
  // Endpoints come before calls and keys, since an endpoint's row stands for a handler that has no name.
  const references = new References(sources);
  const served = linkEndpoints(code, files, references);
  linkConfiguration(code, files);
  linkPackages(rows, files, repo);
  linkDocuments(rows, files);
  yield 0.15;

  yield* stretch(0.15, 0.25, code.enter(scopeOf(() => sharedDigests(rows, files, served))));
  linkRelations(code, relations, ({ file, language }) => !language.structural && code.scope.has(file));
  const calls = yield* stretch(0.25, 0.65, linkCalls(code));
  const uses = yield* stretch(0.65, 0.85, linkUses(code));
  linkImports(rows, code.inScope, calls, uses);
  yield 0.9;
  yield* stretch(0.9, 1, linkTests(code, calls, requestsReaching(served, code, references)));
  linkTemplates(code, files);
  return rows;
}

function addFile(rows: Rows, file: FileFacts): NodeRow {
  const { path, lines, code, document } = file;
  return rows.add(file, {
    kind: "file",
    name: baseNameOf(path),
    label: document && "Doc",
    title: document?.title,
    text: code?.doc,
    metadata: {
      ...document?.properties,
      line_count: lines,
      body: document?.hasOwnText || file.lang === "pdf" ? false : undefined,
      unread: file.lang === "pdf" && !document ? file.problem : undefined,
      test: isTestPath(path) || undefined,
      inventory: isInventory(file) || undefined,
      syntax_errors: code?.syntaxErrors || undefined,
    },
  });
}
