// A real ONNX model, small enough to reason about: each word of its vocabulary points along one axis.
import { digest } from "../../../../src/base/digest.js";
import { scratchFolder, writeFiles } from "../../../support/files.js";

const TOPICS = [
  ["refund", "reimburse", "repay"],
  ["parcel", "package", "shipment"],
  ["password", "secret", "login"],
  ["invoice", "bill", "receipt"],
];
const MARKS = ["[UNK]", "[CLS]", "[SEP]"];
const VOCABULARY = [...MARKS, ...TOPICS.flat()];
const WIDTH = TOPICS.length + 1;
const FLOAT = 1;
const INT64 = 7;

const varint = (n) => (n < 128 ? [n] : [(n % 128) + 128, ...varint(Math.floor(n / 128))]);
const int = (field, n) => Buffer.from([...varint(field * 8), ...varint(n)]);
function bytes(field, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([...varint(field * 8 + 2), ...varint(body.length)]), body]);
}

/** One Gather node, in the field numbers of onnx.proto. The closing mark has the last axis. */
function weights({ output, closing }) {
  const table = new Float32Array(VOCABULARY.length * WIDTH);
  for (const [row, word] of VOCABULARY.entries()) {
    const topic = TOPICS.findIndex((words) => words.includes(word));
    if (topic >= 0) table[row * WIDTH + topic] = 1;
    if (word === "[SEP]") table[row * WIDTH + WIDTH - 1] = closing;
  }
  const value = (field, name, type) => bytes(field, bytes(1, name), bytes(2, bytes(1, int(1, type))));
  const graph = bytes(
    7,
    bytes(1, bytes(1, "table"), bytes(1, "input_ids"), bytes(2, output), bytes(4, "Gather")),
    bytes(2, "tiny"),
    bytes(5, int(1, VOCABULARY.length), int(1, WIDTH), int(2, FLOAT), bytes(8, "table"), bytes(9, table.buffer)),
    value(11, "input_ids", INT64),
    value(12, output, FLOAT),
  );
  return Buffer.concat([int(1, 8), graph, bytes(8, int(2, 13))]);
}

const mark = (id) => ({ SpecialToken: { id, type_id: 0 } });
const tokenizer = {
  added_tokens: MARKS.map((content, id) => ({ id, content, special: true })),
  normalizer: { type: "BertNormalizer", lowercase: true, clean_text: true },
  pre_tokenizer: { type: "BertPreTokenizer" },
  post_processor: {
    type: "TemplateProcessing",
    single: [mark("[CLS]"), { Sequence: { id: "A", type_id: 0 } }, mark("[SEP]")],
  },
  decoder: null,
  model: {
    type: "WordPiece",
    unk_token: "[UNK]",
    continuing_subword_prefix: "##",
    vocab: Object.fromEntries(VOCABULARY.map((word, id) => [word, id])),
  },
};

export const tinyModelFiles = ({ output = "last_hidden_state", closing = 0 } = {}) => ({
  "onnx/model.onnx": weights({ output, closing }),
  "tokenizer.json": Buffer.from(JSON.stringify(tokenizer)),
});

/** A folder that holds the model, and any further files. */
export const tinyModel = (options = {}, files = {}) =>
  writeFiles(scratchFolder(), { ...tinyModelFiles(options), ...files });

/** Units that note, in `read`, each text that is asked for. */
export const units = (texts, read = []) =>
  texts.map((text) => ({
    digest: digest(text),
    text() {
      read.push(text);
      return text;
    },
  }));

export const numbered = (count, word = "refund") => Array.from({ length: count }, (_, n) => `${word} ${n}`);
