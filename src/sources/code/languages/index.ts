import { posix } from "node:path";
import type { Language } from "../parse/language.js";
import { javascript, tsx, typescript } from "./ecmascript.js";
import { go } from "./go.js";
import { java } from "./java.js";
import { python } from "./python.js";
import { rust } from "./rust.js";

const LANGUAGES: Language[] = [go, java, javascript, python, rust, tsx, typescript];

export function languageOf(path: string): Language | undefined {
  const extension = posix.extname(path);
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}
