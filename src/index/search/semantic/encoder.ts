import type { InferenceSession, Tensor } from "onnxruntime-web";
import { at } from "../../../base/collections.js";
import { messageOf, OperationError } from "../../../base/errors.js";
import { DEFAULT_EMBEDDING_MODEL, type EmbeddingModel } from "./model.js";
import { loadRuntime } from "./runtime.js";
import type { RuntimeName } from "./runtime-name.js";

/** More than any text needs to fill the model's window, so that a huge one is not tokenised whole. */
const CHARACTERS_PER_TOKEN = 12;
const FATAL_ONLY = 4;

export interface Encoder {
  runtime: RuntimeName;
  /** A vector of length 1. Texts run one at a time: an int8 model scales by the whole batch, so batches would mix. */
  embed(text: string, role: "query" | "document"): Promise<Float32Array>;
  close(): Promise<void>;
}

/** What is used of the package's tokenizer, whose own declarations do not resolve under NodeNext. */
interface TextTokenizer {
  encode(text: string, options?: { add_special_tokens: boolean }): { ids: number[] };
}

export async function openEncoder(name: string, model: EmbeddingModel, threads: number): Promise<Encoder> {
  try {
    return await startEncoder(model, threads);
  } catch (error) {
    const remedy = `Use the ONNX export of a text embedding model, such as ${DEFAULT_EMBEDDING_MODEL}.`;
    throw new OperationError(`The model ${name} cannot be run (${messageOf(error)}). ${remedy}`, { cause: error });
  }
}

async function startEncoder(model: EmbeddingModel, threads: number): Promise<Encoder> {
  const { pooling, prompts, maxTokens } = model;
  const { Tokenizer } = await import("@huggingface/tokenizers");
  const tokenize = truncating(new Tokenizer(model.tokenizer, model.tokenizerConfig), maxTokens);
  const { name, onnx } = loadRuntime(threads);
  const session = await onnx.InferenceSession.create(model.weights, {
    intraOpNumThreads: threads,
    interOpNumThreads: 1,
    logSeverityLevel: FATAL_ONLY,
  });
  const embed: Encoder["embed"] = async (text, role) => {
    const ids = tokenize(prompts[role] + asWords(text.trimStart().slice(0, maxTokens * CHARACTERS_PER_TOKEN)));
    const feeds = session.inputNames.map((input) => [
      input,
      new onnx.Tensor("int64", BigInt64Array.from(inputValues(input, ids), BigInt), [1, ids.length]),
    ]);
    return pool(vectorsOf(session, await session.run(Object.fromEntries(feeds))), pooling);
  };
  try {
    // A model of another kind fails here, before it is recorded as anyone's choice.
    await embed("a", "query");
  } catch (error) {
    await session.release();
    throw error;
  }
  return { runtime: name, embed, close: (): Promise<void> => session.release() };
}

/** Models learnt from prose, so `maxRetryCount` and `max_retry_count` are given as the words they are made of. */
function asWords(text: string): string {
  return text.replace(/(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|[_`*]+/gu, " ");
}

/** The tokenizer does not truncate. Cuts the text's own tokens, and keeps the marks that close it. */
function truncating(tokenizer: TextTokenizer, maxTokens: number): (text: string) => number[] {
  const marked = tokenizer.encode("a").ids;
  const bare = tokenizer.encode("a", { add_special_tokens: false }).ids;
  const closing = marked.length - 1 - marked.lastIndexOf(at(bare, bare.length - 1));
  return (text: string): number[] => {
    const { ids } = tokenizer.encode(text);
    if (ids.length > maxTokens) ids.splice(maxTokens - closing, ids.length - maxTokens);
    return ids;
  };
}

function inputValues(input: string, ids: number[]): number[] {
  if (input === "input_ids") return ids;
  if (input === "attention_mask") return ids.map(() => 1);
  if (input === "token_type_ids") return ids.map(() => 0);
  if (input === "position_ids") return [...ids.keys()];
  throw new Error(`it takes an input named ${input}`);
}

function vectorsOf(session: InferenceSession, outputs: InferenceSession.ReturnType): Tensor {
  const vectors = outputs.sentence_embedding ?? outputs.last_hidden_state ?? outputs.token_embeddings;
  if (vectors?.type !== "float32") throw new Error(`it gives ${session.outputNames.join(", ")}, not float32 vectors`);
  return vectors;
}

function pool({ data, dims }: Tensor, pooling: EmbeddingModel["pooling"]): Float32Array {
  const values = data as Float32Array;
  const width = at(dims, dims.length - 1);
  const rows = pooling === "first" ? values.subarray(0, width) : pooling === "last" ? values.subarray(-width) : values;
  const total = rows.slice(0, width);
  for (let i = width; i < rows.length; i++) {
    const [sofar, value] = [total[i % width] as number, rows[i] as number];
    total[i % width] = pooling === "max" ? Math.max(sofar, value) : sofar + value;
  }
  const length = Math.hypot(...total) || 1;
  return total.map((value) => value / length);
}
