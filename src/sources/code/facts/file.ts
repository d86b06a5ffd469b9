// What one file says, before any name is resolved. Plain JSON, so that the next run can reuse it.
import type { CodeFacts } from "./code.js";
import type { CompilerPaths, Contract, DocumentFacts, PackageManifest, SettingFacts } from "./formats.js";

export interface NameMention {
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
  settings?: SettingFacts;
  manifest?: PackageManifest;
  document?: DocumentFacts;
  compilerPaths?: CompilerPaths;
  /** The templates that it renders or includes. */
  renders?: NameMention[];
  /** The names in a template's expressions, where no grammar reads it. */
  templateNames?: NameMention[];
}
