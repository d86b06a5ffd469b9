import type { Node } from "web-tree-sitter";
import type { Findings } from "../facts/frameworks.js";
import type { Language } from "./language.js";
import type { Outline } from "./outline.js";

export interface ParsedFile {
  path: string;
  text: string;
  root: Node;
  language: Language;
  outline: Outline;
}

/** Reads the routes, settings and requests that a file declares through the frameworks that it uses. */
export type FrameworkReader = (file: ParsedFile) => Partial<Findings>;
