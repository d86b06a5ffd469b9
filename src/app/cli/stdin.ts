// Text that comes from a pipe or a prompt, and not from the arguments.
import { InputError } from "../../base/errors.js";
import { MAX_QUESTION_LENGTH } from "../../query/tools/question-text.js";
import { decodeText } from "../../sources/substrate/decode.js";
import { note } from "./terminal.js";

const MAX_CHARACTER_BYTES = 4;

export async function questionFrom(words: string[]): Promise<string> {
  if (words.length && words.join() !== "-") return words.join(" ");
  if (!process.stdin.isTTY) return pipedText("question");
  const { createInterface } = await import("node:readline");
  const prompt = createInterface({ input: process.stdin, output: process.stderr, prompt: "Question: " });
  prompt.on("SIGINT", () => {
    prompt.close();
    note("");
    process.exit(1);
  });
  prompt.prompt();
  try {
    for await (const line of prompt) return line;
    return "";
  } finally {
    prompt.close();
  }
}

/** Stops reading at the limit, since a pipe may never end. */
export async function pipedText(what: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_QUESTION_LENGTH * MAX_CHARACTER_BYTES)
      throw new InputError(`The ${what} on stdin is over the limit of ${MAX_QUESTION_LENGTH} characters. Shorten it.`);
  }
  return decodeText(Buffer.concat(chunks)).trim();
}
