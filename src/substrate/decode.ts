import { isAscii, isUtf8 } from "node:buffer";

// Bytes 0x80 to 0x9F. Node 20's TextDecoder reads Windows-1252 as Latin-1, which lacks them.
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";
const SNIFFED_BYTES = 512;
const LINE_FEED = 0x0a;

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
  return text.includes("\n") ? text.replace(/\r{1,2}\n/g, "\n") : text.replaceAll("\r", "\n");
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
  const lines: string[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
    const line = bytes.subarray(start, end);
    lines.push(isUtf8(line) ? line.toString("utf8") : decodeWindows1252(line));
    start = end;
  }
  return lines.join("");
}

function decodeWindows1252(bytes: Buffer): string {
  return bytes.toString("latin1").replace(/[\u0080-\u009f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
}
