// Prose with the statistics that matter to an index: stop words at the head, a long Zipf tail, and bursts by topic.
import { times } from "../random.mjs";
import { ENDINGS, MODIFIERS, NOUNS, STOP_WORDS, SYLLABLES, VERBS } from "./words.mjs";

const RARE_WORDS_AT_1X = 60_000;
const TOPICS_AT_1X = 48;
const SHARE = { stop: 0.38, topic: 0.14, common: 0.33 };

export const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

export function createLanguage(random, scale) {
  const inflected = VERBS.flatMap((verb) => [`${verb}s`, ...["ed", "ing"].map((end) => verb.replace(/e$/, "") + end)]);
  const common = [NOUNS, VERBS, MODIFIERS, inflected, NOUNS.map((noun) => `${noun}s`)]
    .flatMap((words, list) => words.map((word, rank) => ({ word, rank: (rank + 1) * (list + 1) })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ word }) => word);
  // Heaps' law: the vocabulary grows with the square root of the text.
  const rare = times(Math.ceil(RARE_WORDS_AT_1X * Math.sqrt(scale)), (rank) => {
    const syllables = times(rank < 3000 ? 2 : 3, () => random.pick(SYLLABLES));
    return syllables.join("") + random.pick(ENDINGS);
  });
  const topics = times(Math.max(3, Math.round(TOPICS_AT_1X * scale)), () => ({
    words: times(60, (rank) => random.pick(rank < 8 ? NOUNS : rare)),
    code: [],
    concepts: [],
    ids: [],
  }));

  function word(topic) {
    const draw = random.next();
    if (draw < SHARE.stop) return random.zipf(STOP_WORDS, 2);
    if (draw < SHARE.stop + SHARE.topic) return random.zipf(topic.words, 2);
    return draw < SHARE.stop + SHARE.topic + SHARE.common ? random.zipf(common, 12) : random.zipf(rare, 60);
  }

  const words = (topic, count) => times(count, () => word(topic));
  const subject = (topic) => random.zipf(topic.words, 2);
  const title = (topic) =>
    capitalised(
      [random.pick(MODIFIERS), subject(topic), ...words(topic, random.between(4, 11)), subject(topic)].join(" "),
    );

  /** About `bytes` of sentences, half of which carry a `mention()` of something else in the graph. */
  function sentences(topic, bytes, mention) {
    const made = [];
    for (let size = 0; size < bytes; size += made.at(-1).length + 1) {
      const parts = words(topic, random.between(8, 28));
      if (random.chance(0.5)) parts[random.between(2, 6)] += ",";
      if (random.chance(0.5)) parts.splice(random.between(1, parts.length - 1), 0, mention(topic));
      made.push(`${capitalised(parts.join(" "))}.`);
    }
    return made;
  }

  return { topics, subject, title, sentences };
}
