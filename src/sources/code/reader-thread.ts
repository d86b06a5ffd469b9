// What a worker thread runs: it reads the files that it is sent.
import { parentPort, workerData } from "node:worker_threads";
import { readBatch } from "./read-files.js";

parentPort?.on("message", async (paths: string[]) => parentPort?.postMessage(await readBatch(workerData, paths)));
