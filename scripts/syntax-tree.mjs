// Prints a file's syntax tree, to write a query from: node scripts/syntax-tree.mjs GRAMMAR FILE
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Language, Parser } from "web-tree-sitter";

const [grammar, file] = process.argv.slice(2);
await Parser.init();
const parser = new Parser().setLanguage(
  await Language.load(gunzipSync(readFileSync(new URL(`../dist/grammars/${grammar}.wasm.gz`, import.meta.url)))),
);

/** A node that starts a line of the file starts one here too. */
function print(node, depth) {
  const parts = node.children.flatMap((child, index) => {
    const field = node.fieldNameForChild(index);
    if (!child.isNamed && !field) return [];
    const before = child.previousSibling?.endPosition.row ?? node.startPosition.row;
    const gap = child.startPosition.row > before ? `\n${" ".repeat(depth + 1)}` : " ";
    return `${gap}${field ? `${field}: ` : ""}${print(child, depth + 1)}`;
  });
  return node.isNamed ? `(${node.type}${parts.join("")})` : JSON.stringify(node.type);
}

console.log(print(parser.parse(readFileSync(file, "utf8")).rootNode, 0));
