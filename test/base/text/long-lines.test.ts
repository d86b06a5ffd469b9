// A pattern whose cost grows with the square of a line would take many minutes here.
import { expect, test } from "vitest";
import { MAX_QUESTION_LENGTH } from "../../../src/query/tools/question-text.js";
import { searchTool } from "../../../src/query/tools/search.js";
import { retrieve } from "../../../src/retrieval/library/retrieve.js";
import { idsOf, ontologyWith } from "../../support/ontology.js";

test.each(["a", "A", " ", "aB.", "/a", "(", '"a" ', "`", "注", "what if we change "])(
  "a very long line of %j can be indexed, searched and asked",
  async (piece) => {
    const line = (length) => `lantern ${piece.repeat(length / piece.length - 20)} !`;
    const ontology = await ontologyWith([{ id: "L-1", title: line(50_000), text: line(300_000) }]);
    const question = line(MAX_QUESTION_LENGTH);
    expect(idsOf((await searchTool.run(ontology, { text: question })).results)).toEqual(["L-1"]);
    expect((await retrieve(ontology, question)).stop_reason).toMatch(/converged|no-progress/);
  },
);
