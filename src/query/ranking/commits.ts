// Which commits a text is about. A commit can match by its message, by the lines that it changed, and by having
// changed the code that the text is about. No weight is fitted: the message counts as much as the other two, and a
// commit that explains itself comes before one that does not.
import { sum, unique, uniqueBy } from "../../base/collections.js";
import { saturated } from "../../base/text/bm25.js";
import { stemOf, termsOf } from "../../base/text/terms.js";
import { wordsOf } from "../../base/text/words.js";
import type { Commit, History } from "../../index/history/history.js";

const WEIGHTS = { message: 1, lines: 0.5, files: 0.5, explained: 0.25 };
/** A line of prose under the subject. A list there is the subjects of squashed commits. */
const EXPLANATION = /\n\p{L}\S*(?: \S+){5}/u;
/** So many are found by their message. With those of the files, twice as many have their lines read. */
const CANDIDATES = 25;
/** The lines of a commit that changed more files than this are not read. */
const MAX_FILES_READ = 60;
/** How many terms the changed lines of an ordinary commit have. */
const USUAL_LINES_LENGTH = 300;

export interface RankedCommit {
  commit: Commit;
  score: number;
  /** The share of the text's terms, by rarity, that its message has. */
  said: number;
  /** The same, for its message and its changed lines together. */
  covered: number;
}

type ScoreOfCommit = Pick<RankedCommit, "commit" | "score">;

interface CommitQuery {
  text: string;
  /** How much each file is what the text is about, from 0 to 1. */
  files: ReadonlyMap<string, number>;
  /** Only these may be given. */
  among?: readonly Commit[];
}

export async function rankCommits(history: History, query: CommitQuery): Promise<RankedCommit[]> {
  const text = `${query.text} ${compoundsIn(history, query.text).join(" ")}`;
  const rarities = new Map(unique(termsOf(text)).map((term) => [term, history.rarity(term)]));
  const candidates = candidatesFor(history, { ...query, text });
  const readable = candidates.flatMap(({ commit }) => (commit.changes.length > MAX_FILES_READ ? [] : commit.sha));
  const changed = await history.changedText(readable);
  const read = candidates.map((one) => ({
    ...one,
    ...matchOf(one.commit, changed.get(one.commit.sha) ?? "", rarities),
  }));
  const bestLines = Math.max(Number.EPSILON, ...read.map(({ lines }) => lines));
  const most = sum(Object.values(WEIGHTS));
  return read
    .map(({ lines, score, ...rest }) => ({ ...rest, score: (score + (WEIGHTS.lines * lines) / bestLines) / most }))
    .filter(({ covered }) => covered > 0)
    .sort(byScore);
}

/** The best by all that can be known without asking git for their changed lines. */
function candidatesFor(history: History, { text, files, among }: CommitQuery): ScoreOfCommit[] {
  const byMessage = history.messageScores(text);
  const similar = among ?? history.similar(text, CANDIDATES);
  const changing = among ? [] : [...files.keys()].flatMap((path) => history.changing(path));
  const bestMessage = Math.max(Number.EPSILON, ...similar.map(byMessage));
  const scores = uniqueBy([...similar, ...changing], ({ sha }) => sha).map((commit) => {
    const nearness = commit.paths.reduce((most, path) => Math.max(most, files.get(path) ?? 0), 0) * commit.weight;
    const match = (WEIGHTS.message * byMessage(commit)) / bestMessage + WEIGHTS.files * nearness;
    return { commit, score: match + WEIGHTS.explained * Number(EXPLANATION.test(commit.message)) };
  });
  return scores.sort(byScore).slice(0, 2 * CANDIDATES);
}

/** `rarities` has the terms of the text. `lines` is their BM25 against the commit's changed lines. */
function matchOf(
  { message, weight }: Commit,
  changedLines: string,
  rarities: ReadonlyMap<string, number>,
): Pick<RankedCommit, "said" | "covered"> & { lines: number } {
  const inLines = termsOf(changedLines);
  const counts = new Map<string, number>();
  for (const term of inLines) if (rarities.has(term)) counts.set(term, (counts.get(term) ?? 0) + 1);
  const length = inLines.length / USUAL_LINES_LENGTH;
  const lines = sum([...counts].map(([term, count]) => (rarities.get(term) ?? 0) * saturated(count, length)));
  const inMessage = new Set(termsOf(message));
  const share = (has: (term: string) => boolean): number =>
    sum([...rarities].map(([term, rarity]) => (has(term) ? rarity : 0))) / sum(rarities.values()) || 0;
  const said = share((term) => inMessage.has(term));
  // A sweeping commit has almost any word in its lines, so they count only by its weight.
  const covered = said + weight * share((term) => !inMessage.has(term) && counts.has(term));
  return { lines: lines * weight, said, covered };
}

/** Two words that some message writes as one: "spell checking" and "spellchecker". */
function compoundsIn(history: History, text: string): string[] {
  const words = wordsOf(text.toLowerCase());
  const joined = words.slice(1).map((word, i) => words[i] + word);
  return joined.filter((word) => /^[a-z]+$/.test(word) && history.has(stemOf(word)));
}

function byScore(a: ScoreOfCommit, b: ScoreOfCommit): number {
  return b.score - a.score || a.commit.age - b.commit.age;
}
