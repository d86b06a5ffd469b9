// Copies the one build of onnxruntime-web that Node uses into dist/onnx: 15 MB, of a package of 145.
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const PACKAGE = "node_modules/onnxruntime-web";
const WASM = "ort-wasm-simd-threaded";

/** The package names its licence and holder, but does not hold the text. */
const licence = (version) => `ONNX Runtime Web ${version}, https://github.com/microsoft/onnxruntime
The notices of the libraries compiled into it are in ThirdPartyNotices.txt there.

MIT License

Copyright (c) Microsoft Corporation

Permission is hereby granted, free of charge, to any person obtaining a copy of this software and associated
documentation files (the "Software"), to deal in the Software without restriction, including without limitation the
rights to use, copy, modify, merge, publish, distribute, sublicense, and/or sell copies of the Software, and to permit
persons to whom the Software is furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all copies or substantial portions of the
Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE
WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR
COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR
OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.
`;

/** By rename, so that a command started during a rebuild sees whole files. */
function place(name, make) {
  make(`dist/onnx/${name}.${process.pid}`);
  renameSync(`dist/onnx/${name}.${process.pid}`, `dist/onnx/${name}`);
}

export function copyModelRuntime() {
  const last = "dist/onnx/runtime.cjs";
  if (existsSync(last) && statSync(last).mtimeMs >= statSync(`${PACKAGE}/package.json`).ctimeMs) return;
  const { version, license } = JSON.parse(readFileSync(`${PACKAGE}/package.json`, "utf8"));
  if (license !== "MIT")
    throw new Error(`onnxruntime-web is now under ${license}. Update the licence that is shipped.`);
  mkdirSync("dist/onnx", { recursive: true });
  place("LICENSE.txt", (path) => writeFileSync(path, licence(version)));
  // The runtime looks for these two beside itself.
  for (const name of [`${WASM}.mjs`, `${WASM}.wasm`])
    place(name, (path) => copyFileSync(`${PACKAGE}/dist/${name}`, path));
  const entryPoints = [`${PACKAGE}/dist/ort.node.min.js`];
  place("runtime.cjs", (outfile) => buildSync({ entryPoints, outfile, bundle: true, platform: "node", minify: true }));
}
