import { createHash } from "node:crypto";

const DIGEST_LENGTH = 16;

/** The first 64 bits of SHA-256, in hex. Stored in manifests and feedback, so it cannot change. */
export function digest(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, DIGEST_LENGTH);
}
