// The facts of a document other than Markdown.
import { isDocumentationPath } from "../../../base/path-kinds.js";
import { isPage } from "../../documents/html.js";
import { localTarget, pathsIn } from "../../documents/links.js";
import { type DocumentText, type Passage, titleOf, UnreadableDocument } from "../../documents/model.js";
import { type DocumentFormat, readDocumentText } from "../../documents/read.js";
import type { FileFacts } from "../facts/file.js";
import type { DocumentFacts, Heading } from "../facts/formats.js";
import { baseNameOf } from "../files/paths.js";

/** What has no heading holds no other section. */
const DEEPEST = 99;

/** Nothing for HTML that is source, and no page to read. */
export async function readOtherDocument(
  format: DocumentFormat,
  path: string,
  bytes: Buffer,
  text: string,
): Promise<Pick<FileFacts, "document" | "problem"> | undefined> {
  try {
    const read = await readDocumentText(format, bytes, text);
    if (format === "html" && !isPage(text, read, isDocumentationPath(path))) return undefined;
    // reStructuredText and AsciiDoc read well as they are, so their text stays in the checkout.
    const document = documentOf(read, path, format !== "rst" && format !== "asciidoc");
    return { document, ...(read.problem && { problem: read.problem }) };
  } catch (error) {
    if (error instanceof UnreadableDocument) return { problem: `not read: ${error.message}` };
    throw error;
  }
}

function documentOf({ title, passages }: DocumentText, path: string, hasOwnText: boolean): DocumentFacts {
  const rows = hasOwnText ? passages : passages.filter(({ heading }) => heading);
  const headings = rows.map((passage): Heading => {
    const { depth = DEEPEST, line, endLine, page, start_ms, end_ms, text } = passage;
    const named = { title: titleOf(passage, title ?? baseNameOf(path)), depth, line, endLine };
    return { ...named, page, start_ms, end_ms, ...(hasOwnText && { text }) };
  });
  return {
    title,
    properties: {},
    headings,
    references: passages.flatMap(referencesOf),
    ...(hasOwnText && { hasOwnText }),
  };
}

function referencesOf({ text, line, textLine, page, links = [] }: Passage): DocumentFacts["references"] {
  const named = text.split("\n").flatMap((prose, offset) => {
    const place = page ? { page } : { line: textLine ? textLine + offset : line };
    return pathsIn(prose).map((target) => ({ target, link: false, ...place }));
  });
  const linked = links.flatMap(({ target, line }) => {
    const local = localTarget(target);
    return local === undefined ? [] : [{ target: local, line, link: true }];
  });
  return [...linked, ...named];
}
