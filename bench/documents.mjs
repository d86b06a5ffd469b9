// A substrate as a plain search library sees it: a document for each file, and for each row of a node list.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

const ARTEFACT = /^([a-z]+-)?nodes\.jsonl$|^(doc-)?understanding\/.*\.md$|\/detail\/.*\.(md|ya?ml)$/;

function filesUnder(root) {
  return readdirSync(root, { recursive: true })
    .map((path) => path.replaceAll(sep, "/"))
    .sort();
}

export const artefactFiles = (root) => filesUnder(root).filter((file) => ARTEFACT.test(file));

export function documentsOf(root, file) {
  const text = readFileSync(join(root, file), "utf8");
  if (!file.endsWith(".jsonl")) return [{ id: file, text }];
  return text.split("\n").flatMap((row, index) => (row.trim() ? [{ id: `${file}:${index + 1}`, text: row }] : []));
}

export const readDocuments = (root) => artefactFiles(root).flatMap((file) => documentsOf(root, file));

export function folderSize(root) {
  const files = filesUnder(root)
    .map((path) => statSync(join(root, path)))
    .filter((entry) => entry.isFile());
  return { files: files.length, megabytes: files.reduce((total, { size }) => total + size, 0) / 1e6 };
}

export function substrateSize(root) {
  const { files, megabytes } = folderSize(root);
  return `${files.toLocaleString("en")} files, ${megabytes.toFixed(1)} MB`;
}
