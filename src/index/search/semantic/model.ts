// A model on disk: an ONNX export in the layout that Hugging Face uses.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../../base/digest.js";
import { InputError, messageOf } from "../../../base/errors.js";
import { isObject } from "./files.js";

export const DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2";

/** Raise it when the same text and model would give another vector, or when the stored form changes. */
const RECIPE_VERSION = 1;
/** Time grows faster than length, and small models are trained on no more than this. */
const MAX_TOKENS = 256;

const WEIGHTS = ["onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx"];
const TOKENIZER = "tokenizer.json";
const TOKENIZER_CONFIG = "tokenizer_config.json";
const POOLING = "1_Pooling/config.json";
const LIMITS = "sentence_bert_config.json";
const PROMPTS = "config_sentence_transformers.json";

/** By the names of `pooling_mode`, and of the older `pooling_mode_NAME` switches. Scaling a mean changes no cosine. */
const POOLINGS = new Map<string, EmbeddingModel["pooling"]>([
  ["mean", "mean"],
  ["mean_sqrt_len", "mean"],
  ["max", "max"],
  ["cls", "first"],
  ["lasttoken", "last"],
]);

export interface EmbeddingModel {
  /** Changes with anything that changes a vector. */
  fingerprint: string;
  weights: Uint8Array;
  tokenizer: object;
  tokenizerConfig: object;
  pooling: "mean" | "max" | "first" | "last";
  maxTokens: number;
  prompts: { query: string; document: string };
}

/** The files to use, weights first, of those that `source` has. */
export function modelFiles(source: string, has: (file: string) => boolean): [string, ...string[]] {
  const weights = WEIGHTS.find(has);
  if (!weights || !has(TOKENIZER)) {
    const missing = weights ? TOKENIZER : "ONNX weights (onnx/model_quantized.onnx or onnx/model.onnx)";
    throw new InputError(
      `${source} has no ${missing}. Use the ONNX export of a model, such as ${DEFAULT_EMBEDDING_MODEL}.`,
    );
  }
  return [weights, ...[TOKENIZER, TOKENIZER_CONFIG, POOLING, LIMITS, PROMPTS].filter(has)];
}

export function readModel(folder: string): EmbeddingModel {
  const [weightsFile, ...others] = modelFiles(folder, (file) => existsSync(join(folder, file)));
  const weights = readFileSync(join(folder, weightsFile));
  const texts = new Map(others.map((file) => [file, readFileSync(join(folder, file), "utf8")]));
  const json = (file: string): Record<string, unknown> => parseObject(join(folder, file), texts.get(file) ?? "{}");
  const tokenizerConfig = json(TOKENIZER_CONFIG);
  const limits = [json(LIMITS).max_seq_length, tokenizerConfig.model_max_length].map(Number);
  const pooling = poolingOf(join(folder, POOLING), json(POOLING));
  const { prompts } = json(PROMPTS);
  // An earlier release took the mean for a pooling that it did not know, and those vectors must not be reused.
  const unusual = pooling === "mean" ? [] : [pooling];
  return {
    fingerprint: digest([RECIPE_VERSION, digest(weights), ...texts.values(), ...unusual].join("\0")),
    weights,
    tokenizer: json(TOKENIZER),
    tokenizerConfig,
    pooling,
    maxTokens: Math.min(MAX_TOKENS, ...limits.filter((limit) => limit > 2)),
    prompts: { query: prompt(prompts, "query"), document: prompt(prompts, "document") || prompt(prompts, "passage") },
  };
}

function poolingOf(path: string, config: Record<string, unknown>): EmbeddingModel["pooling"] {
  const switched = Object.keys(config).flatMap((key) => (config[key] && /^pooling_mode_(.+)/.exec(key)?.[1]) || []);
  const modes = [config.pooling_mode ?? switched].flat().map((mode) => String(mode).replace(/_tokens?$/, ""));
  const pooling = POOLINGS.get(modes.join("+").toLowerCase() || "mean");
  if (pooling) return pooling;
  throw new InputError(
    `${path} asks for ${modes.join(" and ")} pooling. Use a model with mean, max, cls or lasttoken.`,
  );
}

function prompt(prompts: unknown, name: string): string {
  const text = isObject(prompts) ? prompts[name] : undefined;
  return typeof text === "string" ? text : "";
}

function parseObject(path: string, text: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text.replace(/^\uFEFF/, ""));
    if (isObject(value)) return value;
    throw new Error("it holds no object");
  } catch (error) {
    throw new InputError(`${path} is not a model's JSON file (${messageOf(error)}). Copy the model again.`);
  }
}
