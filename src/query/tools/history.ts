// Finds commits. The local planner calls it, and `search` does for the label Commit.
import { sum, unique, uniqueBy } from "../../base/collections.js";
import { sentencesOf } from "../../base/text/passages.js";
import { termsOf } from "../../base/text/terms.js";
import { plural } from "../../base/wording.js";
import type { GraphNode } from "../../index/graph/model.js";
import { commitId } from "../../index/history/commit-nodes.js";
import type { Commit, History } from "../../index/history/history.js";
import { type Excerpt, excerptAt } from "../../index/search/excerpt.js";
import { MAX_COMMITS } from "../../sources/history/log.js";
import { type RankedCommit, rankCommits } from "../ranking/commits.js";
import { hitOf } from "./hits.js";
import type { Ontology } from "./ontology.js";
import { type Hit, type Page, pageOf } from "./results.js";
import { type Paging, pagingShape, type Tool } from "./tool.js";

const DEFAULT_LIMIT = 10;
/** Following lines is slow, so it ends after this many commits, and is done for this many symbols. */
const MAX_LINE_COMMITS = 100;
const MAX_SYMBOLS = 3;
/** A shorter paragraph is a reference to a ticket, and a longer one is cut after a sentence. */
const MIN_EXCERPT_LENGTH = 25;
const MAX_EXCERPT_LENGTH = 400;

interface HistoryInput extends Paging {
  /** Ranks the commits. Without it, the newest come first. */
  text?: string;
  /** Paths of the files that the text is about, each with how much, from 0 to 1. */
  about?: Record<string, number>;
  /** Only the commits that changed these: the lines of a node with that id, or a file or folder with that path. */
  of?: string[];
  /** Days, as `2024-03-01`; `until` is the first that is outside. */
  since?: string;
  until?: string;
  oldest_first?: boolean;
}

/** `said` and `covered` are the share of the text that its message has, and its message or changed lines. */
export type CommitHit = Hit & Partial<Pick<RankedCommit, "said" | "covered">>;

export interface HistoryResult extends Page<CommitHit> {
  /** False when whole files stood in for lines that git could not follow, or there were too many commits to follow. */
  exact: boolean;
  match: "ranked" | "dated";
  warnings: string[];
}

export const historyTool: Tool<HistoryInput, HistoryResult> = {
  name: "history",
  description: "The commits that are most like a text, or that changed a symbol, file or folder.",
  input: (z) =>
    z.strictObject({
      text: z.string().optional(),
      about: z.record(z.string(), z.number().min(0).max(1)).optional(),
      of: z.array(z.string()).optional(),
      since: z.iso.date().optional(),
      until: z.iso.date().optional(),
      oldest_first: z.boolean().optional(),
      ...pagingShape(z, DEFAULT_LIMIT),
    }),
  async run(ontology, input): Promise<HistoryResult> {
    const { graph, history } = ontology;
    const { text, about = {}, of, since, until, oldest_first, limit = DEFAULT_LIMIT, offset = 0 } = input;
    const scope = of && (await commitsOf(ontology, of));
    const isInPeriod = (date: string): boolean => (!since || date >= since) && (!until || date < until);
    // A text alone is looked up in the index of messages, with no list of all commits.
    const listed = scope?.commits ?? (since || until || !text ? [...history.all()] : undefined);
    const among = listed?.filter(({ date, parents }) => parents < 2 && isInPeriod(date));
    const found: (Partial<RankedCommit> & { commit: Commit })[] = text
      ? await rankCommits(history, { text, files: new Map(Object.entries(about)), among })
      : ((oldest_first ? among?.reverse() : among) ?? []).map((commit) => ({ commit }));
    const page = pageOf(found, offset, limit, ({ commit, score = 1, ...shares }): CommitHit => {
      const node = graph.byId(commitId(commit.sha)) as GraphNode;
      return { ...hitOf(graph, node, score, messageExcerpt(ontology, node, text)), ...shares };
    });
    return {
      ...page,
      exact: scope?.exact ?? true,
      match: text ? "ranked" : "dated",
      warnings: historyWarnings(history),
    };
  },
  evidence: ({ results, total, match }) => ({
    outcome: `${results.length} of ${plural(total, "commit")}`,
    hits: results.map(({ said, covered, ...hit }) => hit),
    exhaustive: match === "dated",
  }),
};

function historyWarnings({ cut, size }: History): string[] {
  if (!size) return ["There is no git history of the source."];
  if (cut === "shallow")
    return ["The clone is shallow, so older commits were not searched; `git fetch --unshallow` brings them."];
  if (cut === "bound") return [`Only the newest ${MAX_COMMITS.toLocaleString("en")} commits were searched.`];
  return cut ? ["git could not read some commits, so they were not searched."] : [];
}

async function commitsOf({ graph, history }: Ontology, of: string[]): Promise<{ commits: Commit[]; exact: boolean }> {
  let [symbols, exact] = [0, true];
  const lists = await Promise.all(
    of.map(async (name): Promise<Commit[]> => {
      const { path = name, line, end_line } = graph.byId(name)?.location ?? {};
      if (line && end_line) {
        const followed = ++symbols <= MAX_SYMBOLS;
        const commits = followed ? await history.changingLines(path, [line, end_line], MAX_LINE_COMMITS) : undefined;
        exact &&= commits !== undefined && commits.length < MAX_LINE_COMMITS;
        if (commits) return commits;
      }
      return path.endsWith("/") ? history.changingUnder(path) : history.changing(path);
    }),
  );
  const commits = uniqueBy(lists.flat(), ({ sha }) => sha);
  return { commits: commits.sort((a, b) => a.age - b.age), exact };
}

/** The paragraph of the message's body that has most of the text. The subject line is already the hit's title. */
function messageExcerpt({ graph, history }: Ontology, node: GraphNode, text: string = ""): Excerpt | undefined {
  const [section] = graph.sections(node);
  if (!section) return undefined;
  const sought = new Set(termsOf(text));
  const paragraphs = [...section.text.matchAll(/(?:[^\n]*\S[^\n]*\n?)+/g)].map(({ 0: paragraph, index }) => {
    const held = unique(termsOf(paragraph)).filter((term) => sought.has(term));
    const whole = sentencesOf(paragraph).findLast(({ end }, i) => i === 0 || end <= MAX_EXCERPT_LENGTH);
    const end = index + (whole?.end ?? paragraph.length);
    return { start: index, end, length: paragraph.length, value: sum(held.map((term) => history.rarity(term))) };
  });
  const body = paragraphs.slice(1).filter(({ length }) => length >= MIN_EXCERPT_LENGTH);
  const best = body.sort((a, b) => b.value - a.value)[0] ?? paragraphs[0];
  return best && excerptAt(section, best);
}
