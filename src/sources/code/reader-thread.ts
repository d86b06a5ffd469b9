// What a worker thread runs: it reads the files that it is sent.
import { answerRequests } from "../../base/thread.js";
import { type Batch, readBatch } from "./read-files.js";

answerRequests((batch: Batch) => readBatch(batch));
