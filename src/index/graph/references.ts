import { posix } from "node:path";
import { append, lazy } from "../../base/collections.js";
import type { Reference } from "../../sources/substrate/records.js";
import { CodeIndex, hasCodeId } from "./code-references.js";
import type { AssembledNode } from "./merge.js";
import { CONCEPT_KIND, cleaned, slug } from "./reference-text.js";

type Index = Map<string, AssembledNode[]>;

/** Finds the one node that a reference fits. Each index is built when a reference first needs it. */
export function createResolver(
  nodes: readonly AssembledNode[],
  byId: ReadonlyMap<string, AssembledNode>,
  repo: string,
): (reference: Reference) => AssembledNode | undefined {
  const indexBy = (keysOf: (node: AssembledNode) => string[]): (() => Index) =>
    lazy(() => {
      const index: Index = new Map();
      for (const node of nodes) {
        for (const key of keysOf(node)) if (index.get(key)?.at(-1) !== node) append(index, key, node);
      }
      return index;
    });
  const ids = indexBy(({ id }) => [id.toLowerCase().replaceAll("\\", "/").replace(/ {2,}/g, " ")]);
  const sidecars = indexBy((node) => (hasCodeId(node) ? [slug(node.id)] : []));
  const concepts = indexBy(conceptKeys);
  const docs = indexBy(docKeys);
  const paths = indexBy((node) => pathKeys(node, repo));
  const code = lazy(() => new CodeIndex(nodes));

  const concept = (text: string): AssembledNode[] | undefined => {
    const kind = CONCEPT_KIND.exec(text)?.[1]?.toLowerCase();
    const fits = concepts().get(conceptKey(text.replace(CONCEPT_KIND, "")));
    const catalogued = fits?.filter(({ labels }) => labels[0] === "Concept");
    const ofKind = catalogued?.filter((node) => node.kind === kind);
    return [ofKind, catalogued, fits].find((found) => found?.length);
  };
  const doc = (text: string): AssembledNode[] | undefined => {
    const key = docKey(text);
    const page = key.split("#", 1)[0] ?? "";
    const fits = docs().get(key) ?? docs().get(page) ?? docs().get(`${page}/readme`);
    // Every heading of a page has the page's path, and the page's own row has no anchor.
    const own = fits?.filter(({ id }) => !id.includes("#"));
    return own?.length ? own : fits?.slice(0, 1);
  };
  // A checkout may lie in a folder of the workspace, which the paths of its files do not show.
  const path = (text: string): AssembledNode[] | undefined => {
    const below = text.slice(text.indexOf("/") + 1);
    const inCheckout = below.includes("/") || text.startsWith(`${repo}/`);
    return paths().get(text) ?? (inCheckout && !text.startsWith("../") ? paths().get(below) : undefined);
  };
  const sameId = (text: string): AssembledNode[] | undefined =>
    ids().get(text.toLowerCase()) ?? ids().get(`${repo} ${text}`.toLowerCase());
  const sidecar = (text: string): AssembledNode[] => {
    const name = text.replace(/\.md\b.*/i, "");
    return sidecars().get(slug(name)) ?? code().sidecar(name);
  };
  const fitting = (reference: Reference, text: string): AssembledNode[] | undefined => {
    switch (reference.style) {
      case "id":
        return sameId(text) ?? sameId(text.split(/[ :,]/, 1)[0] ?? "");
      case "code":
        return sameId(text) ?? (text.includes("__") && text.includes(".md") ? sidecar(text) : code().code(text));
      case "sidecar":
        return sidecar(text);
      case "concept":
        return concept(reference.text) ?? concept(text) ?? sameId(text);
      case "doc":
        return doc(text) ?? sameId(text);
      case "path":
        return path(text.normalize("NFC"));
    }
  };
  return (reference) => {
    const text = cleaned(reference);
    const exact = byId.get(text);
    const fits = exact ? [exact] : fitting(reference, text);
    return fits?.length === 1 ? fits[0] : undefined;
  };
}

/** `OrderLine`, `Order Line` and `order-line` are one name. */
function conceptKey(name: string): string {
  return slug(name).replaceAll("_", "");
}

function conceptKeys({ id, labels, kind, title, aliases = [] }: AssembledNode): string[] {
  if (labels[0] !== "Concept" && kind !== "concept") return [];
  return [id.slice(id.indexOf(":") + 1), title, title.split(" (", 1)[0] ?? "", ...aliases].map(conceptKey);
}

/** A URL without its scheme, or a path without its repo, in the form that both a page and a link to it give. */
function docKey(text: string): string {
  return text.toLowerCase().replace(/^https?:\/\/(?:www\.)?|^\S+ |(?:\.md|\/)(?=#|$)/g, "");
}

function docKeys({ id, labels, props }: AssembledNode): string[] {
  if (labels[0] !== "Doc" && labels[0] !== "ADR") return [];
  const places = [props.live_url, props.repo_rel_path].filter((place) => typeof place === "string");
  return (places.length > 0 ? [id, ...places] : []).map(docKey);
}

function pathKeys({ file, kind, location }: AssembledNode, repo: string): string[] {
  if (kind === "file" && location) return [location.path];
  return /\.jsonl?$/i.test(file) || file.startsWith("understanding/")
    ? []
    : [posix.join("lineage", repo, file).normalize("NFC")];
}
