export { type BuildEmbeddingsOptions, buildEmbeddings, type EmbeddingProgress } from "./build.js";
export { openSemanticIndex, type SemanticIndex } from "./open.js";
export { type EmbeddingStatus, embeddingStatus, type TextToEmbed } from "./status.js";
