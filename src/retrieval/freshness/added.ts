// Files that a new extraction would take in. One that it would skip, such as an image, is no change.
import { lstatSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { lazy } from "../../base/collections.js";
import { presentFiles } from "../../base/git.js";
import type { Graph } from "../../index/graph/model.js";
import type { Ontology } from "../../query/tools/ontology.js";
import { LARGEST_FILE_BYTES, skipByName, skipByText } from "../../sources/code/files/screen.js";
import { decodeText } from "../../sources/substrate/decode.js";
import { isSecretFile } from "../../sources/substrate/secrets.js";
import { isOntologyFile, readSource } from "../../sources/substrate/source-paths.js";
import { watchTree } from "./watch.js";

const PROSE = /\.(mdx?|rst|adoc|txt)$/i;

/** The last answer for each generation, and whether it still holds. */
const answers = new WeakMap<Graph, { added: string[]; holds?: () => boolean }>();

export async function addedFiles(ontology: Ontology, root: string): Promise<string[]> {
  const { graph, settings } = ontology;
  const last = answers.get(graph);
  if (last?.holds?.()) return last.added;
  // Watching costs more than looking once, so it starts only with a process's second question.
  const isIndexed = (path: string): boolean => Object.hasOwn(settings.manifest.files, path);
  const holds = last && (await watchTree(realpathSync(root), lineageOf(ontology), isIndexed));
  const added = await lookForAdded(ontology, root);
  answers.set(graph, { added, holds });
  return added;
}

function lineageOf({ substrate }: Ontology): string {
  return join(realpathSync(substrate.workspace), "lineage");
}

async function lookForAdded(ontology: Ontology, root: string): Promise<string[]> {
  const { graph, settings, substrate } = ontology;
  const isUnlisted = (path: string): boolean =>
    !Object.hasOwn(settings.manifest.files, path) && !skipByName(path) && !isOntologyFile(substrate, root, path);
  // A collection is read in place, so it is never out of date.
  const inPlace = lazy(
    () => new Set(graph.files().flatMap(({ file, fromSource }) => (fromSource ? [] : resolve(substrate.dir, file)))),
  );
  const isNew = (path: string): boolean =>
    isUnlisted(path) && !inPlace().has(resolve(root, path)) && isWorthReading(root, path);

  // git lists a tree several times faster, so extraction's own rules are asked only about what git finds.
  const present = await presentFiles(root).catch(() => []);
  const ways = new Set(present.filter(isUnlisted).flatMap(wayTo));
  if (present.length && !ways.size) return [];
  const { listFiles } = await import("../../sources/code/files/list.js");
  const lineage = lineageOf(ontology);
  return listFiles(realpathSync(root), lineage, (path) => !present.length || ways.has(path)).paths.filter(isNew);
}

/** The path, and each folder above it. */
function wayTo(path: string): string[] {
  return path.split("/").map((_, i, segments) => segments.slice(0, i + 1).join("/"));
}

function isWorthReading(root: string, path: string): boolean {
  const stats = lstatSync(resolve(root, path), { throwIfNoEntry: false });
  const bytes = stats?.isFile() && stats.size <= LARGEST_FILE_BYTES && !isSecretFile(path) && readSource(root, path);
  if (!bytes) return false;
  const text = decodeText(bytes);
  return !skipByText(text, PROSE.test(path));
}
