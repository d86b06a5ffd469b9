import { createRequire } from "node:module";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import type * as Onnx from "onnxruntime-web";
import { PACKAGE_ROOT } from "../../../base/package.js";
import type { RuntimeName } from "./runtime-name.js";

const NATIVE = "onnxruntime-node";
const PORTABLE = "onnxruntime-web";

/**
 * How long a WebAssembly function runs before V8 optimises it. At the default, 1.8 million, V8 spends 3 s of CPU on
 * code that only loads the model, and the process cannot exit until it is done. The inner loops still reach this.
 */
const TIERING_BUDGET = 100_000_000;

interface Runtime {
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
  setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET}`);
  // The build copies it there, so that users install a tenth of its package.
  const onnx: typeof Onnx = load(join(PACKAGE_ROOT, "dist", "onnx", "runtime.cjs"));
  onnx.env.wasm.numThreads ??= threads;
  return { name: PORTABLE, onnx };
}
