// How results are shown to a model, which pays for every token.
import type { z } from "zod";
import { clip } from "../../../base/wording.js";
import type { Hit } from "../../../query/tools/results.js";
import type { Paging, Zod } from "../../../query/tools/tool.js";
import type { Iteration, Retrieval } from "../../loop/retrieval.js";
import { largestPage, sizeOf } from "../size.js";

export type View = "compact" | "full";

const EXCERPT_LENGTH = 300;
const QUERY_LENGTH = 200;
const ANSWERS_PER_PAGE = 100;
/** Beyond these, an answer is a member of a long set, and its title says enough. */
export const ANSWERS_WITH_EXCERPTS = 10;

export function viewSchema(z: Zod): z.ZodOptional<z.ZodType<View>> {
  return z.enum(["compact", "full"]).optional().describe("Compact by default; full has every field.");
}

const isHit = (value: object): value is Hit => "node_id" in value && "source_file" in value && "cite" in value;

/** The compact view drops what a hit says twice, shortens its excerpt, and keeps only the last edge of its path. */
export function viewOf(value: unknown, view: View | undefined, home: string): unknown {
  if (view === "full" || typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => viewOf(item, view, home));
  const fields = isHit(value) ? compactHit(value, home) : value;
  return Object.fromEntries(Object.entries(fields).map(([key, inner]) => [key, viewOf(inner, view, home)]));
}

function compactHit(whole: Hit & { path?: unknown }, home: string): object {
  const { repo, source_file, source_line, excerpt, path, ...hit } = whole;
  return {
    ...(repo !== home && { repo }),
    ...hit,
    ...(excerpt && { excerpt: clip(excerpt, EXCERPT_LENGTH) }),
    ...(Array.isArray(path) ? { via: path.at(-1) } : { path }),
  };
}

/** A retrieval with one page of its answer. Answers keep every citation field in either view. */
export function retrievalView(
  retrieval: Retrieval,
  { view, offset = 0, limit }: Paging & { view?: View },
): Promise<object> {
  const { related, trace, question } = retrieval;
  const answer = retrieval.answer.map((hit, i) =>
    view === "full" || i < ANSWERS_WITH_EXCERPTS ? hit : { ...hit, excerpt: undefined, excerpt_cite: undefined },
  );
  const rest =
    view === "full"
      ? retrieval
      : {
          ...retrieval,
          question: clip(question, 1000),
          related: related.map(({ repo, node_id, label, title, cite }) => ({
            ...(retrieval.repos && { repo }),
            node_id,
            label,
            title,
            cite,
          })),
          trace: trace.map(compactIteration),
        };
  const pageAt = (count: number): object => {
    const next = offset + count;
    const more = next < answer.length && { more: { remaining: answer.length - next, offset: next } };
    // The context comes once, with the first page.
    return { ...rest, answer: answer.slice(offset, next), ...(offset > 0 && { related: [], trace: [] }), ...more };
  };
  return largestPage(Math.min(limit ?? ANSWERS_PER_PAGE, answer.length), pageAt, sizeOf);
}

function compactIteration({ number, query, why, read, walked, added }: Iteration): object {
  return {
    number,
    query: clip(query, QUERY_LENGTH),
    why,
    read,
    walked_count: walked.length,
    added_count: added.length,
  };
}
