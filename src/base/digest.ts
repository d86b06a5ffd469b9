import { createHash } from "node:crypto";

const DIGEST_LENGTH = 16;

/** The first 64 bits of SHA-256, in hex. Stored in manifests and feedback, so it cannot change. */
export function digest(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, DIGEST_LENGTH);
}

/** `digest`, of content that comes in pieces. */
export function digester(): { add(piece: string | Uint8Array): void; digest(): string } {
  const hash = createHash("sha256");
  return { add: (piece) => void hash.update(piece), digest: () => hash.digest("hex").slice(0, DIGEST_LENGTH) };
}
