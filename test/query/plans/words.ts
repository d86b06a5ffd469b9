import { wordsIn } from "../../../src/query/plans/words.js";

const ANY_ONTOLOGY = { graph: { byId: () => undefined, props: () => new Map() }, searcher: { index: new Set() } };

export const wordsOf = (question) => wordsIn(ANY_ONTOLOGY, question);
