import { isAscii, isUtf8 } from "node:buffer";
import { maskSecrets } from "../../base/secrets/mask.js";

// Bytes 0x80 to 0x9F. Node 20's TextDecoder reads Windows-1252 as Latin-1, which lacks them.
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";
const SNIFFED_BYTES = 512;
const BLOCK_LENGTH = 65_536;
const UTF8_SEQUENCE = /[\u00c2-\u00f4][\u0080-\u00bf]/;

/** A file's text as it may be indexed or shown: decoded, with its secrets masked. Every line keeps its number. */
export function sourceText(bytes: Uint8Array, path: string): string {
  return maskSecrets(decodeText(bytes), path);
}

/** Text in NFC with `\n` line ends, from UTF-8, UTF-16 or Windows-1252. Every line keeps its number. */
export function decodeText(input: Uint8Array): string {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.byteLength);
  const order = utf16Order(bytes);
  if (!order && isAscii(bytes)) return withLineFeeds(bytes.toString("latin1"));
  const text = order ? new TextDecoder(order).decode(bytes) : decodeEightBit(bytes);
  return withLineFeeds(text.replace(/^\uFEFF+/, "")).normalize("NFC");
}

function withLineFeeds(text: string): string {
  if (!text.includes("\r")) return text;
  // Among line feeds, a lone carriage return starts no line for git or grep.
  // A spreadsheet on a Mac ends its rows with one, and has line feeds only inside cells.
  const hasReturnRows = /^[^\r\n]*\r(?![\r\n])/.test(text) && !text.endsWith("\n");
  const lineEnd = text.includes("\n") && !hasReturnRows ? "\n" : "\r";
  return inBlocks(text, lineEnd, (block) => block.split(lineEnd === "\n" ? /\r{1,2}\n/ : "\r").join("\n"));
}

/** Rewrites whole lines a block at a time: the pieces of one replacement over a large file would fill the heap. */
function inBlocks(text: string, lineEnd: string, rewrite: (block: string) => string): string {
  const blocks: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf(lineEnd, start + BLOCK_LENGTH) + 1 || text.length;
    blocks.push(rewrite(text.slice(start, end)));
    start = end;
  }
  return blocks.join("");
}

function utf16Order(bytes: Buffer): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const head = bytes.subarray(0, SNIFFED_BYTES);
  if (!head.includes(0)) return undefined;
  // With no mark, the ASCII that every format here is built of shows as a zero in every other byte.
  const even = head.filter((byte, index) => byte === 0 && index % 2 === 0).length;
  const odd = head.filter((byte, index) => byte === 0 && index % 2 === 1).length;
  if (Math.abs(odd - even) < head.length / 8) return undefined;
  return odd > even ? "utf-16le" : "utf-16be";
}

function decodeEightBit(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString("utf8");
  // By line, so that one line pasted in from another editor does not garble the rest.
  return inBlocks(bytes.toString("latin1"), "\n", (block) =>
    UTF8_SEQUENCE.test(block) ? block.split("\n").map(decodeLine).join("\n") : decodeLine(block),
  );
}

/** `line` holds one byte in each character. */
function decodeLine(line: string): string {
  if (UTF8_SEQUENCE.test(line)) {
    const bytes = Buffer.from(line, "latin1");
    if (isUtf8(bytes)) return bytes.toString("utf8");
  }
  return line.replace(/[\u0080-\u009f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
}
