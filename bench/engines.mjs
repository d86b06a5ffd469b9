// The product and its peers behind one shape: build, ask, warm and change each run one process.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { artefactFiles } from "./documents.mjs";
import { benchFile, node, succeeds, timeProcess } from "./processes.mjs";

export const PRODUCT = "graph-retriever";
export const PEERS = ["minisearch", "orama", "bm25s"];

/** A peer's whole index lives on its heap, and at 10× it outgrows Node's default limit. */
const PEER_HEAP = "--max-old-space-size=12288";

const withOutput = (result) => ({ ...result, ...JSON.parse(result.stdout) });

function emptied(folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}

export function product({ workspace, repo, scratch }, { embeddings = false, downloads = false } = {}) {
  const store = join(scratch, embeddings ? "hybrid" : PRODUCT);
  const variables = { GRAPH_RETRIEVER_CACHE: store, ...(embeddings ? {} : { GRAPH_RETRIEVER_EMBEDDINGS: "off" }) };
  if (downloads) variables.NODE_EXTRA_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS;
  const command = (args, launcher = []) => {
    const line = node(benchFile("../dist/cli.js"), ...args, "--workspace", workspace, "--repo", repo);
    return timeProcess([...launcher, ...line], scratch, variables);
  };
  const library = (task, file, flags = []) =>
    withOutput(
      timeProcess(node(...flags, benchFile("workers/library.mjs"), task, workspace, repo, file), scratch, variables),
    );
  const ask = (question) => withOutput(command(["retrieve", question, "--no-feedback", "--json"]));
  return {
    name: PRODUCT,
    store,
    command,
    build() {
      emptied(store);
      return command(["build"]);
    },
    ask,
    change: ask,
    warm: (file) => library("warm", file),
    soak: (file) => library("soak", file, ["--expose-gc"]),
  };
}

export function peer(name, { root, scratch, options }) {
  const store = join(scratch, name);
  const fileList = join(scratch, "files.json");
  writeFileSync(fileList, JSON.stringify(artefactFiles(root)));
  const worker =
    name === "bm25s"
      ? [options.python, benchFile("workers/bm25s_peer.py")]
      : node(PEER_HEAP, benchFile("workers/peer.mjs"), name);
  const run = (task, ...rest) =>
    withOutput(timeProcess([...worker, task, root, store, ...rest], scratch, { BENCH_FILE_LIST: fileList }));
  return {
    name,
    store,
    build() {
      emptied(store);
      const result = run("build");
      return { ...result, ms: result.indexedMs };
    },
    ask: (question) => run("ask", question),
    change: (question, file) => run("change", question, file),
    warm: (file) => run("warm", file),
  };
}

/** Installs a peer if the benchmark can. Returns why it is not available, or nothing when it is. */
export function preparePeer(name, { python }) {
  if (name === "bm25s" && !succeeds(python, "-c", "import bm25s, Stemmer")) {
    return `not installed; run ${python} -m pip install bm25s PyStemmer, or name another Python with --python`;
  }
  if (name === "orama" && !existsSync(benchFile("node_modules/@orama/plugin-data-persistence"))) {
    try {
      execSync("npm install --ignore-scripts --no-package-lock --no-audit", {
        cwd: benchFile("."),
        stdio: ["ignore", 2, 2],
      });
    } catch {
      return "npm install failed in bench/";
    }
  }
}
