import { plural, someOf } from "../../base/wording.js";
import { type DocumentText, UnreadableDocument } from "./model.js";
import { extractPages, type PdfLimits } from "./pdf-thread.js";

export const MAX_PDF_BYTES: number = 50 * 2 ** 20;
const LIMITS: PdfLimits = { milliseconds: 30_000, megabytes: 1024, pages: 2000 };
const PAGES_NAMED = 5;
/** What a program puts where the author gave no title. */
const NO_TITLE = /^(?:untitled|\(?anonymous\)?|about:blank|microsoft \w+ - .*|\S+\.\w{2,5})?$/i;

export async function readPdf(bytes: Uint8Array, limits: PdfLimits = LIMITS): Promise<DocumentText> {
  if (bytes.length > MAX_PDF_BYTES)
    throw new UnreadableDocument(`a PDF of over ${MAX_PDF_BYTES / 2 ** 20} MB. Split it`);
  if (Buffer.from(bytes.subarray(0, 40)).toString().startsWith("version https://git-lfs"))
    throw new UnreadableDocument("a Git LFS pointer, and not the PDF itself. Run `git lfs pull`");
  const reply = await extractPages(bytes, limits);
  if ("failure" in reply) {
    const faults = {
      encrypted: "an encrypted PDF. Save a copy that opens with no password",
      damaged: `a damaged PDF (${reply.detail?.replace(/\.$/, "")})`,
      crash: `a PDF on which the reader failed (${reply.detail})`,
      time: `a PDF that takes over ${limits.milliseconds / 1000} s to read`,
      memory: `a PDF that takes over ${limits.megabytes} MB of memory to read`,
    };
    throw new UnreadableDocument(faults[reply.failure]);
  }
  const pages = reply.pages.map((text, i) => ({ page: i + 1, text: tidied(text ?? "") }));
  const passages = pages.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const broken = pages.flatMap(({ page }, i) => (reply.pages[i] === null ? String(page) : []));
  if (!passages.length)
    throw new UnreadableDocument(
      broken.length
        ? "a damaged PDF (no page can be read)"
        : "a scanned PDF, or only pictures: it has no text. Run OCR on it",
    );
  const blank = pages.length - passages.length - broken.length;
  const problems = [
    broken.length > 0 && `damaged pages were left out: ${someOf(broken, PAGES_NAMED)}`,
    // A blank page here and there is usual.
    blank > passages.length && `${plural(blank, "page")} of ${pages.length} have no text, and may be scanned`,
    reply.pageCount > pages.length && `only the first ${pages.length} of its ${reply.pageCount} pages were read`,
  ].filter(Boolean);
  const title = typeof reply.title === "string" ? tidied(reply.title) : "";
  return {
    ...(!NO_TITLE.test(title) && { title }),
    passages,
    ...(problems.length > 0 && { problem: problems.join("; ") }),
  };
}

/** Ligatures become their letters, and a word that the end of a line broke is whole again. */
function tidied(text: string): string {
  return text
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"))
    .normalize("NFC")
    .replace(/(?<=\p{Ll}{2})[-\u00ad\u2010]\n(?=\p{Ll}{2})|\u00ad/gu, "")
    .replace(/(?:[^\S\n]|[^\P{Cc}\n])+/gu, " ")
    .replace(/ ?\n ?/g, "\n")
    .trim();
}
