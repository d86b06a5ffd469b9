import { ownFigure, ratioAtMost } from "../figures.mjs";

/** One retriever's memory, after a full collection, at a tenth of the questions and at the end. */
export function soak(session, targets) {
  const questions = session.questions(session.options.soak);
  const early = Math.ceil(questions.length / 10);
  const file = session.save("soak.json", JSON.stringify([questions.slice(0, early), questions.slice(early)]));
  session.built(session.product);
  const [before, after] = session.product.soak(file).sizes;
  const late = `  after ${questions.length}`;
  return [
    ownFigure(`Heap and buffers after ${early} questions`, "MB", before.heldMb),
    ratioAtMost(ownFigure(late, "MB", after.heldMb), targets.memoryGrowth, before.heldMb, "the line above"),
    ownFigure(`Resident memory after ${early} questions`, "MB", before.residentMb),
    ratioAtMost(ownFigure(late, "MB", after.residentMb), targets.memoryGrowth, before.residentMb, "the line above"),
  ];
}
