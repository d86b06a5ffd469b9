// Documents other than Markdown: which files are such, and their text.
import { posix } from "node:path";
import { maskSecrets } from "../../base/secrets/mask.js";
import { readHtml } from "./html.js";
import { readAsciidoc, readRst } from "./markup.js";
import type { DocumentText } from "./model.js";
import { readPdf } from "./pdf.js";
import { readTranscript } from "./transcript.js";

export type DocumentFormat = "pdf" | "html" | "transcript" | "rst" | "asciidoc";

const FORMATS: ReadonlyMap<string, DocumentFormat> = new Map([
  [".pdf", "pdf"],
  [".html", "html"],
  [".htm", "html"],
  [".vtt", "transcript"],
  [".srt", "transcript"],
  [".rst", "rst"],
  [".adoc", "asciidoc"],
  [".asciidoc", "asciidoc"],
]);
const READERS = { html: readHtml, transcript: readTranscript, rst: readRst, asciidoc: readAsciidoc };

export function documentFormatOf(path: string): DocumentFormat | undefined {
  return FORMATS.get(posix.extname(path).toLowerCase());
}

/** A PDF is read from its bytes, and any other from its text. Secrets are masked. Throws `UnreadableDocument`. */
export async function readDocumentText(
  format: DocumentFormat,
  bytes: Uint8Array,
  decoded: string,
): Promise<DocumentText> {
  const { title, passages, problem } = await (format === "pdf" ? readPdf(bytes) : READERS[format](decoded));
  return {
    ...(title && { title: maskSecrets(title) }),
    passages: passages.map(({ heading, text, ...rest }) => ({
      ...rest,
      ...(heading && { heading: maskSecrets(heading) }),
      text: maskSecrets(text),
    })),
    ...(problem && { problem }),
  };
}
