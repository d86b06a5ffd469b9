// What a worker thread runs: it inverts the text that it is sent.

import { Vocabulary } from "../../base/text/vocabulary.js";
import { answerRequests } from "../../base/thread.js";
import type { InvertRequest } from "./inverter.js";
import { TextWriter } from "./text-writer.js";

const vocabulary = new Vocabulary();
let writer = new TextWriter(vocabulary);

answerRequests(({ units, isLast }: InvertRequest) => {
  for (const unit of units) writer.add(unit);
  if (!isLast) return null;
  const inverted = writer.finish();
  writer = new TextWriter(vocabulary);
  return inverted;
});
