// Each is far above real use, and keeps a refusal quick under a 512 MB heap. docs/substrate.md lists them.

const MEGABYTE = 1024 * 1024;

export const MAX_FILE_BYTES: number = 128 * MEGABYTE;
/** One JSON row, in characters. */
export const MAX_ROW_LENGTH: number = 4 * MEGABYTE;
/** One YAML or Markdown document, in characters. */
export const MAX_DOCUMENT_LENGTH: number = 8 * MEGABYTE;
/** Lines, commas and brackets in one YAML document: each can start a value, which costs far more than its text. */
export const MAX_YAML_VALUES = 500_000;
/** Levels of nesting, in YAML and JSON. */
export const MAX_DEPTH = 64;
/** Characters that a YAML document's aliases may expand to. */
export const MAX_ALIAS_EXPANSION: number = MEGABYTE;
/** Damaged rows or entries after which a file is taken to be in another format. */
export const MAX_DAMAGE = 10_000;
export const MAX_PROBLEMS_PER_FILE = 50;
/** An id or a reference, in characters. */
export const MAX_ID_LENGTH = 2_000;
export const MAX_GLOB_LENGTH = 256;
/** Runs of `*` in one glob: matching time grows with their number as a power. */
export const MAX_GLOB_WILDCARDS = 4;
