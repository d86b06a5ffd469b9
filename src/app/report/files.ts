// Where each cited file really is, so that the page can name it from the repository's root and link to it.
import { existsSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { unique } from "../../base/collections.js";
import { COMMIT_LABEL, isCommitFile } from "../../index/history/commit-nodes.js";
import type { Ontology } from "../../query/tools/ontology.js";
import type { Retrieval } from "../../retrieval/loop/retrieval.js";
import { isInside, reallyInside } from "../../sources/substrate/folder.js";
import { type ReportFile, type ReportNode, reportHits, splitCite } from "./data.js";

export function reportFiles(ontology: Ontology, retrieval: Retrieval, nodes: ReportNode[], page: string): ReportFile[] {
  const { substrate, sourceRoot } = ontology;
  const hits = reportHits(retrieval);
  const edges = retrieval.trace.flatMap(({ walked }) => walked);
  const filesIn = (cites: (string | undefined)[]): string[] =>
    cites.flatMap((cite) => (cite ? splitCite(cite).file : []));
  const cited = filesIn([
    ...hits.flatMap(({ cite, excerpt_cite, observed }) => [cite, excerpt_cite, observed?.cite]),
    ...nodes.flatMap(({ cite, sections }) => [cite, ...sections.map((section) => section.cite)]),
    ...edges.map(({ cite }) => cite),
    retrieval.feedback_file ?? undefined,
  ]).filter((file) => !isCommitFile(file));
  const sources = [
    ...[...hits, ...nodes].flatMap(({ location }) => location?.path ?? []),
    ...nodes.flatMap(({ label, props }) => (label === COMMIT_LABEL ? [props.files ?? []].flat().map(String) : [])),
    ...filesIn([...edges.map((edge) => edge.source_location), ...(retrieval.flow ?? []).map(({ at }) => at)]),
  ];

  const roots = [substrate.workspace, ...(sourceRoot ? [sourceRoot] : [])];
  const place = (file: string, isSource: boolean): ReportFile => {
    // The text of a code node is cited from the source root, and its record from the substrate.
    const folders = [...(isSource ? [] : [substrate.dir, substrate.workspace]), ...(sourceRoot ? [sourceRoot] : [])];
    const found = folders
      .map((folder) => resolve(folder, file))
      .find((path) => existsSync(path) && roots.some((root) => reallyInside(root, path)));
    const root = found && roots.find((folder) => isInside(folder, found));
    if (!found || !root) return { file, isSource, path: file };
    return { file, isSource, path: relative(root, found).replaceAll(sep, "/"), href: hrefFrom(page, found) };
  };
  return [...unique(cited).map((file) => place(file, false)), ...unique(sources).map((file) => place(file, true))];
}

/** Relative, so that a page kept with its repository still opens its files elsewhere. */
function hrefFrom(page: string, file: string): string {
  const route = relative(dirname(page), file);
  // On Windows, no relative path leads to another drive.
  return isAbsolute(route) ? pathToFileURL(file).href : route.split(sep).map(encodeURIComponent).join("/");
}
