// The SDK's transport closes at a frame that is too large. This refuses the frame, and lets the next one through.
import { Transform } from "node:stream";
import { INVALID_REQUEST, type JSONRPCMessage, STDIO_DEFAULT_MAX_BUFFER_SIZE } from "@modelcontextprotocol/server";

/** Of each end of a frame, kept for the request's id. */
const EDGE_BYTES = 256;
const ID = String.raw`"id"\s*:\s*(\d+|"[^"\\]*")`;
const PLAIN_MEMBER = String.raw`"\w+"\s*:\s*"[^"\\]*"`;
/** Among the plain members that open or close the message, so that an `id` inside its parameters is not taken. */
const OPENING_ID = new RegExp(String.raw`^\s*\{\s*(?:${PLAIN_MEMBER}\s*,\s*)*?${ID}`);
const CLOSING_ID = new RegExp(String.raw`${ID}\s*(?:,\s*${PLAIN_MEMBER}\s*)*\}\s*$`);

export function withoutOversizedFrames(
  refuse: (error: JSONRPCMessage) => void,
  limit: number = STDIO_DEFAULT_MAX_BUFFER_SIZE,
): Transform {
  let pieces: Buffer[] = [];
  let size = 0;
  const take = (piece: Buffer): void => {
    pieces.push(piece);
    size += piece.length;
    if (size <= limit) return;
    const held = Buffer.concat(pieces);
    pieces = [held.subarray(0, EDGE_BYTES), held.subarray(Math.max(EDGE_BYTES, held.length - EDGE_BYTES))];
  };
  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      let start = 0;
      for (let end = chunk.indexOf("\n"); end >= 0; start = end + 1, end = chunk.indexOf("\n", start)) {
        take(chunk.subarray(start, end + 1));
        const frame = Buffer.concat(pieces);
        if (size <= limit) this.push(frame);
        else refuse(tooLarge(frame.toString(), size, limit));
        [pieces, size] = [[], 0];
      }
      take(chunk.subarray(start));
      done();
    },
  });
}

function tooLarge(edges: string, size: number, limit: number): JSONRPCMessage {
  const text = (OPENING_ID.exec(edges) ?? CLOSING_ID.exec(edges))?.[1];
  const id = text && (text.startsWith('"') ? text.slice(1, -1) : Number(text));
  const message = `The message has ${size} bytes, and the limit is ${limit}. Send less at a time.`;
  return { jsonrpc: "2.0", id, error: { code: INVALID_REQUEST, message } };
}
