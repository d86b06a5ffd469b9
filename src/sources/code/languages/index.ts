import { posix } from "node:path";
import { baseNameOf } from "../files/paths.js";
import type { Language } from "../parse/language.js";
import { c, cpp } from "./c.js";
import { csharp } from "./csharp.js";
import { javascript, tsx, typescript } from "./ecmascript.js";
import { blade, erb, notebook, svelte, vue } from "./embedded.js";
import { go } from "./go.js";
import { java } from "./java.js";
import { kotlin } from "./kotlin.js";
import { php } from "./php.js";
import { python } from "./python.js";
import { ruby } from "./ruby.js";
import { rust } from "./rust.js";
import { SECOND_TIER } from "./second-tier.js";

const LANGUAGES: Language[] = [
  ...[c, cpp, csharp, go, java, javascript, kotlin, php, python, ruby, rust, tsx, typescript],
  ...[blade, erb, notebook, svelte, vue],
  ...SECOND_TIER,
];

const BY_EXTENSION = new Map(LANGUAGES.flatMap((language) => language.extensions.map((key) => [key, language])));
const BY_NAME = new Map(LANGUAGES.flatMap((language) => (language.fileNames ?? []).map((key) => [key, language])));

export function languageOf(path: string): Language | undefined {
  const double = /\.\w+\.\w+$/.exec(path)?.[0] ?? "";
  return BY_EXTENSION.get(double) ?? BY_EXTENSION.get(posix.extname(path)) ?? BY_NAME.get(baseNameOf(path));
}
