// Apart from runtime.ts, so that the published types need no package that users lack.
export type RuntimeName = "onnxruntime-node" | "onnxruntime-web";
