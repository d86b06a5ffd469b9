// What a worker thread runs: it inverts the text that it is sent.
import { answerRequests } from "../../base/thread.js";
import { Lexicon } from "../graph/mentions.js";
import type { InvertRequest } from "./inverter.js";
import { TextWriter } from "./text-writer.js";

const lexicon = new Lexicon();
let writer = new TextWriter(lexicon);

answerRequests(({ units, isLast }: InvertRequest) => {
  for (const unit of units) writer.add(unit);
  if (!isLast) return null;
  const inverted = writer.finish();
  writer = new TextWriter(lexicon);
  return inverted;
});
