import { posix } from "node:path";
import { nameOf } from "../files/paths.js";
import type { Language } from "../parse/language.js";
import { csharp } from "./csharp.js";
import { javascript, tsx, typescript } from "./ecmascript.js";
import { go } from "./go.js";
import { java } from "./java.js";
import { kotlin } from "./kotlin.js";
import { php } from "./php.js";
import { python } from "./python.js";
import { ruby } from "./ruby.js";
import { rust } from "./rust.js";

const LANGUAGES: Language[] = [csharp, go, java, javascript, kotlin, php, python, ruby, rust, tsx, typescript];

const BY_EXTENSION = new Map(LANGUAGES.flatMap((language) => language.extensions.map((key) => [key, language])));
const BY_NAME = new Map(LANGUAGES.flatMap((language) => (language.fileNames ?? []).map((key) => [key, language])));

export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(posix.extname(path)) ?? BY_NAME.get(nameOf(path));
}
