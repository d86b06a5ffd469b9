import { readWith } from "./input.js";
import { sourceDigest } from "./manifest.js";
import { bodyReader, type RowLines } from "./readers/bodies.js";
import type { Section } from "./records.js";
import { readSource } from "./source-paths.js";

/** A source file as the checkout has it now, and the digest that its rows were made from. */
export interface BodySource {
  path: string;
  digest: string;
  rowsDigest: string;
}

/** The lines of the checkout's files, for the rows that stand for them. */
export class Bodies {
  constructor(
    private readonly root: string,
    private readonly files: (path: string) => BodySource | undefined,
  ) {}

  /** Of all that `read` depends on, besides the spans. */
  digestOf(path: string): string {
    const file = this.files(path);
    return file ? `${file.digest} ${file.rowsDigest}` : "";
  }

  /** Each row's sections, by its id. `hasChanged` says that the file was written to after its digest was taken. */
  read(path: string, spans: RowLines[]): { sections: Map<string, Section[]>; hasChanged: boolean } {
    const file = spans.length > 0 ? this.files(path) : undefined;
    const bytes = file && readSource(this.root, file.path);
    if (!file || !bytes) return { sections: new Map(), hasChanged: !!file };
    const found = sourceDigest(bytes);
    const { parts } = readWith(bodyReader(spans, found === file.rowsDigest), bytes, path);
    return { sections: new Map(parts.map(({ id, sections }) => [id, sections])), hasChanged: found !== file.digest };
  }
}
