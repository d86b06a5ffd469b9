// What one file says, before any name is resolved. Plain JSON, so that the next run can reuse it.
import type { CodeFacts } from "./code.js";
import type { CompilerPaths, Contract, Document, Manifest, Settings } from "./formats.js";

export interface Mention {
  name: string;
  line: number;
}

export interface FileFacts {
  path: string;
  digest: string;
  lang: string;
  /** What stands for the language in ids, where that is not `lang`. */
  idLang?: string;
  lines: number;
  /** Why a file that should have had structure is only inventory. */
  problem?: string;
  code?: CodeFacts;
  contract?: Contract;
  settings?: Settings;
  manifest?: Manifest;
  document?: Document;
  compilerPaths?: CompilerPaths;
  /** The templates that it renders or includes. */
  renders?: Mention[];
  /** The names in a template's expressions, where no grammar reads it. */
  templateNames?: Mention[];
}
