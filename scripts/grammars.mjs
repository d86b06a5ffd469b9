// Copies each grammar and its licence into dist/grammars, so that users install none of the packages that hold them.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** A development dependency, the folder in it that holds `tree-sitter-NAME.wasm`, and the names to take. */
const GRAMMARS = [
  ["@vscode/tree-sitter-wasm", "wasm", "bash c-sharp cpp go java javascript php python ruby rust tsx typescript"],
  ["@repomix/tree-sitter-wasms", "out", "dart swift"],
  ["@tree-sitter-grammars/tree-sitter-kotlin", ".", "kotlin"],
  ["@tree-sitter-grammars/tree-sitter-lua", ".", "lua"],
  ["tree-sitter-c", ".", "c"],
  ["tree-sitter-elixir", ".", "elixir"],
  ["tree-sitter-rst", ".", "rst"],
  ["tree-sitter-scala", ".", "scala"],
];

/** By rename, so that a command started during a rebuild sees whole files. */
function write(path, contents) {
  writeFileSync(`${path}.${process.pid}`, contents);
  renameSync(`${path}.${process.pid}`, path);
}

export function copyGrammars() {
  mkdirSync("dist/grammars", { recursive: true });
  const licences = GRAMMARS.map(([from, folder, names]) => {
    for (const name of names.split(" ")) {
      const source = `node_modules/${from}/${folder}/tree-sitter-${name}.wasm`;
      const target = `dist/grammars/${name}.wasm.gz`;
      // Compressed, they take a tenth of the space.
      if (!existsSync(target) || statSync(target).mtimeMs < statSync(source).ctimeMs)
        write(target, gzipSync(readFileSync(source)));
    }
    const file = readdirSync(`node_modules/${from}`).find((entry) => /^licen[cs]e/i.test(entry));
    return `From ${from}: ${names}\n\n${readFileSync(`node_modules/${from}/${file}`, "utf8")}`;
  });
  write("dist/grammars/LICENSES.txt", licences.join("\n\n"));
}
