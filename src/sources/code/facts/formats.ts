// What the files that are not code say: contracts, settings, manifests and documents.
import type { Props } from "../../substrate/records.js";
import type { Findings } from "./frameworks.js";

export interface Operation {
  method: string;
  /** Without the path of its server. */
  route: string;
  /** The paths of its servers, where it has its own. */
  bases?: string[];
  id?: string;
  tags: string[];
  text: string;
  line: number;
  endLine: number;
}

export interface Contract {
  title?: string;
  /** The paths of its servers. */
  bases: string[];
  /** Each operation in the file, by its JSON pointer. It has a route only once `paths` leads to it. */
  operations: Record<string, Omit<Operation, "method" | "route">>;
  /** The target of each `$ref` that may lead to an operation, by the JSON pointer of its place. */
  references: Record<string, string>;
  /** It is a whole document, and no file that one refers to. */
  isDocument: boolean;
  tags: Record<string, string>;
}

export type SettingFacts = Pick<Findings, "keys" | "reads">;

export interface PackageManifest {
  ecosystem: string;
  name?: string;
  description?: string;
  /** Names under which the package is imported, with the files that they may stand for. */
  entries?: Record<string, string[]>;
  dependencies: Dependency[];
}

export interface Dependency {
  name: string;
  /** The name by which code or a build script refers to it, where that is another. */
  alias?: string;
  version?: string;
  scope: string;
  line: number;
}

export interface Heading {
  title: string;
  depth: number;
  /** A page has no lines. */
  line?: number;
  endLine?: number;
  page?: number;
  start_ms?: number;
  end_ms?: number;
  text?: string;
}

export interface DocumentFacts {
  title?: string;
  properties: Props;
  headings: Heading[];
  references: { target: string; line?: number; page?: number; link: boolean }[];
  /** Its headings hold its text, and the file's bytes are not searched. */
  hasOwnText?: true;
}

/** The parts of a tsconfig.json that say where an import leads. */
export interface CompilerPaths {
  extends: string[];
  baseUrl?: string;
  outDir?: string;
  rootDir?: string;
  paths?: Record<string, string[]>;
}
