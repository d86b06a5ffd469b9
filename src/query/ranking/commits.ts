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

interface CommitQuery {
  text: string;
  /** How much each file is what the text is about, from 0 to 1. */
  files: ReadonlyMap<string, number>;
  /** Only these may be given. */
  among?: readonly Commit[];
}

export async function rankCommits(
  history: History,
  { text: typed, files, among }: CommitQuery,
): Promise<RankedCommit[]> {
  const text = `${typed} ${compoundsIn(history, typed).join(" ")}`;
  const terms = unique(termsOf(text));
  const rarities = new Map(terms.map((term) => [term, history.rarity(term)]));
  const total = sum(rarities.values());
  const byMessage = history.messageScores(text);
  const similar = history.similar(text, CANDIDATES);
  const pool = among ?? [...similar, ...[...files.keys()].flatMap((path) => history.changing(path))];
  const bestMessage = Math.max(Number.EPSILON, ...(among ?? similar).map(byMessage));
  const partial = uniqueBy(pool, ({ sha }) => sha).map((commit) => {
    const nearness = commit.paths.reduce((most, path) => Math.max(most, files.get(path) ?? 0), 0) * commit.weight;
    const match = (WEIGHTS.message * byMessage(commit)) / bestMessage + WEIGHTS.files * nearness;
    return { commit, score: match + WEIGHTS.explained * Number(EXPLANATION.test(commit.message)) };
  });
  const candidates = partial.sort(byScore).slice(0, 2 * CANDIDATES);

  const readable = candidates.flatMap(({ commit }) => (commit.changes.length > MAX_FILES_READ ? [] : commit.sha));
  const changed = await history.changedText(readable);
  const read = candidates.map(({ commit, score }) => {
    const own = termsOf(changed.get(commit.sha) ?? "");
    const counts = new Map<string, number>();
    for (const term of own) if (rarities.has(term)) counts.set(term, (counts.get(term) ?? 0) + 1);
    const length = own.length / USUAL_LINES_LENGTH;
    const lines = sum([...counts].map(([term, count]) => (rarities.get(term) ?? 0) * saturated(count, length)));
    const inMessage = new Set(termsOf(commit.message));
    const share = (has: (term: string) => boolean): number =>
      sum(terms.filter(has).map((term) => rarities.get(term) ?? 0)) / total || 0;
    const said = share((term) => inMessage.has(term));
    // A sweeping commit has almost any word in its lines, so they count only by its weight.
    const covered = said + commit.weight * share((term) => !inMessage.has(term) && counts.has(term));
    return { commit, score, lines: lines * commit.weight, said, covered };
  });
  const bestLines = Math.max(Number.EPSILON, ...read.map(({ lines }) => lines));
  const most = sum(Object.values(WEIGHTS));
  return read
    .map(({ lines, score, ...rest }) => ({ ...rest, score: (score + (WEIGHTS.lines * lines) / bestLines) / most }))
    .filter(({ covered }) => covered > 0)
    .sort(byScore);
}

/** Two words that some message writes as one: "spell checking" and "spellchecker". */
function compoundsIn(history: History, text: string): string[] {
  const words = wordsOf(text.toLowerCase());
  const joined = words.slice(1).map((word, i) => words[i] + word);
  return joined.filter((word) => /^[a-z]+$/.test(word) && history.has(stemOf(word)));
}

function byScore(a: { commit: Commit; score: number }, b: { commit: Commit; score: number }): number {
  return b.score - a.score || a.commit.age - b.commit.age;
}
