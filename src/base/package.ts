// Where this package is installed, whether it runs from src/ or from a chunk of dist/.
import { createRequire } from "node:module";
import { dirname } from "node:path";

const require = createRequire(import.meta.url);
const MANIFEST = "graph-retriever/package.json";

export const PACKAGE_ROOT: string = dirname(require.resolve(MANIFEST));
export const VERSION: string = (require(MANIFEST) as { version: string }).version;
