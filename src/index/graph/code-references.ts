// Finds the code that a reference means when it is not written as an id. It never settles for a similar node, since a
// stub is better than a wrong edge.
import { append, lazy } from "../../base/collections.js";
import type { AssembledNode } from "./merge.js";
import { type CodeName, codeName, sidecarName, slug } from "./reference-text.js";

interface Candidate extends CodeName {
  node: AssembledNode;
  /** The words of its id, and those of its id and path, each between underscores. */
  words: () => string;
  place: () => string;
}

type Preference = (candidate: Candidate) => boolean;

/** A name that more nodes than this share is looked up only together with a qualifier. */
const COMMON_NAME = 32;
const LANGUAGES = new Map([
  ...["java", "python", "go", "rust", "kotlin", "yaml", "json", "sql", "openapi"].map((name) => [name, name] as const),
  ...["ts", "tsx", "js", "jsx", "typescript", "javascript"].map((name) => [name, "ts"] as const),
  ["py", "python"],
  ["yml", "yaml"],
]);

const isTypeName = (name: string): boolean => /^\p{Lu}[\p{L}\p{N}_]*$/u.test(name);
const languageOf = ({ qualifiers }: CodeName): string | undefined =>
  LANGUAGES.get(qualifiers[1] ?? "") ?? LANGUAGES.get(qualifiers[0] ?? "");
/** It fits unless both name a language, and not the same. */
const fitsLanguage = (candidate: Candidate, language: string | undefined): boolean =>
  !language || (languageOf(candidate) ?? language) === language;
const hasSidecar: Preference = ({ node }) => node.labels.includes("Sidecar");

/** Extracted tests and documents have labels of their own, but ids and places as code has. */
export function hasCodeId({ labels, kind, location }: AssembledNode): boolean {
  return labels[0] === "CodeNode" || labels.includes("Sidecar") || (labels[0] !== "Finding" && !!kind && !!location);
}

/** Narrows the candidates by each preference in turn. One that none of them meets is ignored. */
function narrowed(candidates: Candidate[], preferences: Preference[]): AssembledNode[] {
  let left = candidates;
  for (const preference of preferences) {
    const passed = left.length > 1 ? left.filter(preference) : left;
    if (passed.length > 0) left = passed;
  }
  return left.map(({ node }) => node);
}

export class CodeIndex {
  private readonly byName = new Map<string, Candidate[]>();
  private readonly byOwner = new Map<string, Candidate[]>();
  private readonly byFile = new Map<string, Candidate[]>();
  private readonly byWord = new Map<Candidate[], Map<string, Candidate[]>>();

  constructor(nodes: readonly AssembledNode[]) {
    for (const node of nodes) {
      if (!hasCodeId(node)) continue;
      const { qualifiers, kind, name } = codeName(node.id);
      const path = node.location?.path ?? "";
      const words = (): string => `_${slug(node.id)}_`;
      const candidate = { qualifiers, kind, name, node, words, place: lazy(() => `${words()}${slug(path)}_`) };
      append(this.byName, slug(name), candidate);
      // A member, "Type.member(int)", also goes by "Type.member" and "member".
      const signature = kind === "file" ? "" : (name.split("(", 1)[0] ?? "");
      const member = /^\p{Lu}[^.]*\.(?:.*\.)?([^.]+)$/u.exec(signature)?.[1];
      if (signature && signature !== name) append(this.byName, slug(signature), candidate);
      if (member) append(this.byName, slug(member), candidate);
      const owner = qualifiers.at(-1) ?? "";
      if (isTypeName(owner)) append(this.byOwner, owner.toLowerCase(), candidate);
      if (path) append(this.byFile, path.slice(path.lastIndexOf("/") + 1).toLowerCase(), candidate);
      if (kind === "file") append(this.byFile, name.replace(/\.\w+$/, "").toLowerCase(), candidate);
    }
  }

  /** The nodes that fit a reference in the shape of an id. */
  code(text: string): AssembledNode[] {
    const wanted = codeName(text);
    const fits = this.named(wanted, []);
    if (fits.length > 0) return fits;
    const [, owner, member] = /^(\p{Lu}[\p{L}\p{N}_]*)[.#](\p{Ll}[\p{L}\p{N}_]*)$/u.exec(wanted.name) ?? [];
    const members =
      owner && member ? this.named({ ...wanted, qualifiers: [...wanted.qualifiers, owner], name: member }, []) : [];
    return members.length > 0 ? members : this.inFile(wanted);
  }

  /** The nodes that fit a sidecar's file name, the end of one, or a short name. */
  sidecar(text: string): AssembledNode[] {
    const wanted = sidecarName(text);
    const fits = this.named(wanted, [hasSidecar]);
    if (fits.length > 0 || wanted.kind) return fits;
    // "kind-name", where the kind may have hyphens of its own.
    const ending = `_${slug(wanted.name)}_`;
    const tails = [...wanted.name.matchAll(/[-.#]/g)]
      .slice(0, 8)
      .map(({ index }) => slug(wanted.name.slice(index + 1)));
    const ends = tails.flatMap((tail) => this.byName.get(tail) ?? []).filter(({ words }) => words().endsWith(ending));
    if (ends.length > 0) return narrowed([...new Set(ends)], [hasSidecar]);
    // "Owner" or "Owner@L12", for the sidecar of something inside that type.
    const [owner = "", line] = wanted.name.toLowerCase().split("@");
    const inside = (this.byOwner.get(owner) ?? []).filter(({ words }) => !line || words().endsWith(`_${line}_`));
    return inside.length > 0 ? inside.map(({ node }) => node) : this.inFile(wanted);
  }

  private named(wanted: CodeName, preferred: Preference[]): AssembledNode[] {
    const language = languageOf(wanted);
    const kindWords = wanted.kind.split(/[-_]/);
    const owners = wanted.qualifiers.filter((word) => isTypeName(word) && word !== wanted.name).map(slug);
    const has = (candidate: Candidate, word: string): boolean => candidate.place().includes(`_${word}_`);
    const sameKind: Preference = ({ kind }) => kind.split(/[-_]/).some((word) => kindWords.includes(word));
    // A type's name stands alone; any other needs its kind or its owner to agree.
    const agrees: Preference = (candidate) => {
      if (owners.length > 0) return true;
      if (wanted.kind !== "" && (sameKind(candidate) || has(candidate, slug(wanted.kind)))) return true;
      if (isTypeName(wanted.name)) return isTypeName(candidate.name);
      return wanted.kind === "" && !isTypeName(candidate.name);
    };
    const fits = this.candidates(slug(wanted.name), owners[0]).filter(
      (candidate) =>
        fitsLanguage(candidate, language) &&
        owners.every((owner) => has(candidate, owner)) &&
        agrees(candidate) &&
        !isInOtherPlace(wanted, candidate),
    );
    const places = wanted.qualifiers.map(slug);
    return narrowed(fits, [
      ({ name }) => name === wanted.name,
      ({ kind }) => kind === wanted.kind,
      (candidate) => places.every((place) => has(candidate, place)),
      sameKind,
      ...preferred,
      ({ node }) => node.labels[0] === "CodeNode" && node.kind !== "concept",
    ]);
  }

  private candidates(name: string, owner: string | undefined): Candidate[] {
    const all = this.byName.get(name) ?? [];
    if (!owner || all.length <= COMMON_NAME) return all;
    let index = this.byWord.get(all);
    if (!index) {
      index = new Map();
      for (const candidate of all)
        for (const word of new Set(candidate.place().split("_"))) append(index, word, candidate);
      this.byWord.set(all, index);
    }
    return index.get(owner.split("_", 1)[0] ?? "") ?? [];
  }

  /** A path, a file's name, or a type that has only its file's node. */
  private inFile(wanted: CodeName): AssembledNode[] {
    const path = wanted.name.toLowerCase();
    const file = path.slice(path.lastIndexOf("/") + 1);
    if (!file.includes(".") && !isTypeName(wanted.name)) return [];
    const language = languageOf(wanted);
    const fits = (this.byFile.get(file) ?? []).filter(
      (candidate) =>
        (candidate.kind === "file" || file.startsWith(`${candidate.name.toLowerCase()}.`)) &&
        fitsLanguage(candidate, language) &&
        (path === file || `/${candidate.node.location?.path.toLowerCase()}`.endsWith(`/${path}`)) &&
        !isInOtherPlace(wanted, candidate),
    );
    return narrowed(fits, [({ kind }) => kind === "file"]);
  }
}

/** A reference that gives a file or folder means that one, and not a namesake in another. */
function isInOtherPlace(wanted: CodeName, candidate: Candidate): boolean {
  const paths = wanted.qualifiers.filter((word) => word.includes("/"));
  return paths.some((path) => !candidate.place().includes(`_${slug(path)}_`));
}
