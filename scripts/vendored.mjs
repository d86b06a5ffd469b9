// Copies into dist/ the small part that is used of two large packages, so that users install neither.
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";

/** Each package names its licence and holder, but does not hold the text. */
const mitLicence = (holder) => `MIT License

Copyright (c) ${holder}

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
function place(path, make) {
  make(`${path}.${process.pid}`);
  renameSync(`${path}.${process.pid}`, path);
}

/** `entry` is bundled as `bundle`, last, so that a bundle newer than the package means that all is there. */
function vendor({ name, folder, entry, bundle, beside = [], holder, notice }) {
  const [from, to] = [`node_modules/${name}`, `dist/${folder}`];
  const last = `${to}/${bundle}`;
  if (existsSync(last) && statSync(last).mtimeMs >= statSync(`${from}/package.json`).ctimeMs) return;
  const { version, license } = JSON.parse(readFileSync(`${from}/package.json`, "utf8"));
  if (license !== "MIT") throw new Error(`${name} is now under ${license}. Update the licence that is shipped.`);
  mkdirSync(to, { recursive: true });
  place(`${to}/LICENSE.txt`, (path) => writeFileSync(path, `${name} ${version}, ${notice}\n\n${mitLicence(holder)}`));
  for (const file of beside) place(`${to}/${basename(file)}`, (path) => copyFileSync(`${from}/${file}`, path));
  const entryPoints = [`${from}/${entry}`];
  place(last, (outfile) => buildSync({ entryPoints, outfile, bundle: true, platform: "node", minify: true }));
}

export function copyVendored() {
  // The one build that Node uses: 15 MB, of 145.
  vendor({
    name: "onnxruntime-web",
    folder: "onnx",
    entry: "dist/ort.node.min.js",
    bundle: "runtime.cjs",
    beside: ["dist/ort-wasm-simd-threaded.mjs", "dist/ort-wasm-simd-threaded.wasm"],
    holder: "Microsoft Corporation",
    notice:
      "https://github.com/microsoft/onnxruntime\n" +
      "The notices of the libraries compiled into it are in ThirdPartyNotices.txt there.",
  });
  // 0.4 MB, of 3.5.
  vendor({
    name: "@asciidoctor/core",
    folder: "asciidoctor",
    entry: "build/node/index.cjs",
    bundle: "core.cjs",
    holder: "Dan Allen, Guillaume Grossetie and the Asciidoctor project",
    notice: "https://github.com/asciidoctor/asciidoctor.js",
  });
}
