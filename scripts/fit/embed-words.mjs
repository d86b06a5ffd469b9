import { openEncoder } from "../../src/index/search/semantic/encoder.js";
import { addScaled, unit } from "./algebra.mjs";

/** A sentence model's vector of each word, without what all single words have in common. */
export async function embedWords(model, words) {
  const encoder = await openEncoder("the model", model, 1);
  const vectors = [];
  for (const word of words) vectors.push(await encoder.embed(word, "query"));
  await encoder.close();
  const total = vectors.reduce((sum, vector) => addScaled(sum, vector, 1), new Float32Array(vectors[0].length));
  return vectors.map((vector) => unit(addScaled(vector, total, -1 / vectors.length)));
}
