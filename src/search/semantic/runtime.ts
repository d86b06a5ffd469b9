import { createRequire } from "node:module";
import type * as Onnx from "onnxruntime-web";

const NATIVE = "onnxruntime-node";
const PORTABLE = "onnxruntime-web";

export type RuntimeName = typeof NATIVE | typeof PORTABLE;

export interface Runtime {
  name: RuntimeName;
  onnx: typeof Onnx;
}

// Unlike `import`, `require` also looks in NODE_PATH, where a global install keeps its optional peers.
const load = createRequire(import.meta.url);

/** The runtime that would be tried first. Loads nothing. */
export function installedRuntime(): RuntimeName {
  try {
    load.resolve(NATIVE);
    return NATIVE;
  } catch {
    return PORTABLE;
  }
}

export function loadRuntime(threads: number): Runtime {
  if (installedRuntime() === NATIVE) {
    // Its binary holds a telemetry uploader, and nothing may leave the machine.
    process.env.ORT_DISABLE_TELEMETRY = "1";
    try {
      return { name: NATIVE, onnx: load(NATIVE) };
    } catch {
      // It has no binary for this platform. The status names the runtime that ran instead.
    }
  }
  const onnx: typeof Onnx = load(PORTABLE);
  onnx.env.wasm.numThreads ??= threads;
  return { name: PORTABLE, onnx };
}
