// Questions and drafts made from a substrate's own text, so that any substrate can be measured.
import { STOP_WORDS } from "./generator/words.mjs";
import { seededRandom, times } from "./random.mjs";

const PROSE = /[A-Za-z]+(?:,? [A-Za-z]+){5,}/g;
const IDENTIFIER = /\b[A-Za-z][a-z]+(?:[A-Z][a-z]+)+\b/g;
const stopWords = new Set(STOP_WORDS);

const FORMS = [
  ({ terms }) => `Where is the ${terms(2)} handled?`,
  ({ terms }) => `How does ${terms(3)} work?`,
  ({ terms }) => `What do we know about ${terms(2)} and ${terms(1)}?`,
  ({ terms }) => `${terms(4)}`,
  ({ name, terms }) => `Why does ${name} need the ${terms(2)}?`,
  ({ name }) => `What depends on ${name}?`,
  ({ name }) => `What breaks if I change ${name}?`,
  ({ name }) => `Which test gaps touch ${name}?`,
  ({ passage }) => `Is there already a finding that ${passage}?`,
  ({ terms }, random) => `Where is the ${terms(1)} for ${random.pick(["zeppelin", "origami", "saxophone"])} kept?`,
];

/** Runs of prose; a text without any, such as a row for a code node, gives its words. */
const passagesOf = (text) => text.match(PROSE) ?? [(text.match(/[A-Za-z]{3,}/g) ?? ["node"]).join(" ")];

/** People ask in the words of prose, where there is any. */
function withProse(documents) {
  const readable = documents.filter(({ text }) => text.search(PROSE) >= 0);
  return readable.length > 0 ? readable : documents;
}

export function makeQuestions(allDocuments, count, seed) {
  const documents = withProse(allDocuments);
  const random = seededRandom(`questions ${seed}`);
  return times(count, (index) => {
    const { text } = random.pick(documents);
    const words = random.pick(passagesOf(text)).replaceAll(",", "").split(" ").slice(0, 20);
    const content = words.filter((word) => !stopWords.has(word.toLowerCase()));
    let next = random.between(0, Math.max(0, content.length - 4));
    const terms = (length) => times(length, () => content[next++ % content.length] ?? words[0]).join(" ");
    const name = random.pick(text.match(IDENTIFIER) ?? [terms(1)]);
    return FORMS[index % FORMS.length]({ terms, name, passage: words.join(" ") }, random);
  });
}

/** Reports of about 150 words. Every other one retells a single document; the rest mix several. */
export function makeDrafts(allDocuments, count, seed) {
  const documents = withProse(allDocuments);
  const random = seededRandom(`drafts ${seed}`);
  return times(count, (index) => {
    const retold = random.pick(documents);
    const sentences = times(12, () => {
      const { text } = index % 2 ? random.pick(documents) : retold;
      const words = random.pick(passagesOf(text)).split(" ").slice(0, 30);
      const name = random.chance(0.25) ? random.pick(text.match(IDENTIFIER) ?? []) : undefined;
      return `${[...words.filter(() => random.chance(0.85)), ...(name ? ["in", name] : [])].join(" ")}.`;
    });
    return { id: `draft-${index + 1}`, text: `${sentences[0]}\n\n${sentences.slice(1).join(" ")}` };
  });
}
