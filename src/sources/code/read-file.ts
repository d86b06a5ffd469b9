import { readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { messageOf } from "../../base/errors.js";
import { isSecretFile } from "../../base/secrets/files.js";
import { MAX_PDF_BYTES } from "../documents/pdf.js";
import { documentFormatOf } from "../documents/read.js";
import { sourceText } from "../substrate/decode.js";
import { sourceDigest } from "../substrate/manifest.js";
import type { FileFacts } from "./facts/file.js";
import { LARGEST_FILE_BYTES, type SkipReason, skipByName, skipByText } from "./files/screen.js";
import { readCompilerPaths } from "./formats/compiler-paths.js";
import { readOtherDocument } from "./formats/documents.js";
import { readManifest } from "./formats/manifests/index.js";
import { readDocumentFacts } from "./formats/markdown.js";
import { mayBeContract, readContract } from "./formats/openapi.js";
import { readSettingFacts } from "./formats/settings.js";
import { isTemplate, namesInTemplate, renderedIn } from "./formats/templates.js";
import { readJsonTree, readTrees } from "./formats/tree.js";
import { readFrameworks } from "./frameworks/index.js";
import { languageOf } from "./languages/index.js";
import { readCode } from "./parse/read-code.js";

const FORMATS: Record<string, string> = { md: "markdown", mdx: "markdown", yml: "yaml", txt: "text", "": "text" };
/** Any other file has its extension in its id, which must not change when its language comes to be parsed. */
const NAMED_IN_IDS = /^(go|java|javascript|python|rust|tsx|typescript)$/;

/** The facts of one file, or the reason to leave it out. */
export async function readFile(root: string, path: string): Promise<FileFacts | SkipReason> {
  const byName = isSecretFile(path) ? "secret" : skipByName(path);
  if (byName) return byName;
  const prose = documentFormatOf(path);
  const bytes = bytesOf(join(root, path), prose === "pdf" ? MAX_PDF_BYTES : LARGEST_FILE_BYTES);
  if (typeof bytes === "string") return bytes;
  const fingerprint = sourceDigest(bytes);

  const text = prose === "pdf" ? "" : sourceText(bytes, path);
  const language = languageOf(path);
  const extension = posix.extname(path).slice(1).toLowerCase().replace(/\W/g, "");
  const format = Object.hasOwn(FORMATS, extension) ? (FORMATS[extension] ?? "") : extension;
  const lang = language?.name ?? format;
  const other = prose && (await readOtherDocument(prose, path, bytes, text));
  const isProse = other !== undefined || lang === "markdown" || lang === "text";
  const isContract = /^(yaml|json)$/.test(lang) && mayBeContract(text);
  const byText = skipByText(text, isProse || isContract || lang === "notebook");
  if (byText) return byText;

  const file: FileFacts = { path, digest: fingerprint, lang, lines: text.replace(/\n$/, "").split("\n").length };
  if (lang !== format && !NAMED_IN_IDS.test(lang)) file.idLang = format;
  if (language || isTemplate(path)) file.renders = renderedIn(text);
  file.templateNames = namesInTemplate(path, text);
  if (other) return { ...file, ...other };
  if (language) {
    const code = await readCode(path, text, language, readFrameworks);
    if (typeof code === "string") file.problem = `${code}, so it is only inventory`;
    else file.code = code;
  }
  try {
    if (lang === "markdown") file.document = await readDocumentFacts(path, text);
    if (isContract) file.contract = readContract(lang === "json" ? readJsonTree(text) : readTrees(text)[0]);
    file.manifest = readManifest(path, text);
    file.compilerPaths = readCompilerPaths(path, text);
    if (!language && !file.contract && !file.manifest) file.settings = readSettingFacts(path, text);
  } catch (error) {
    // After its first line, a parser's message quotes the file.
    file.problem = `malformed (${messageOf(error).split("\n")[0]}), so it is only inventory`;
  }
  return file;
}

function bytesOf(path: string, largest: number): Buffer | SkipReason {
  try {
    return statSync(path).size > largest ? "oversized" : readFileSync(path);
  } catch {
    return "unreadable";
  }
}
