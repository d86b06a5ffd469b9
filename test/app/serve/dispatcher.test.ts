import { expect, onTestFinished, test } from "vitest";
import { Dispatcher } from "../../../src/app/serve/dispatcher.js";
import { birdWorkspace } from "../../support/birds.js";

function oneWorker() {
  const dispatcher = new Dispatcher(1, { planner: "local" });
  onTestFinished(() => dispatcher.close());
  const caller = { id: "key", workspace: birdWorkspace(), feedback: false };
  return {
    dispatcher,
    call(input, signal = new AbortController().signal) {
      const call = { tool: "node", input, view: "json", deadline: Date.now() + 50_000 };
      return dispatcher.call({ type: "call", caller, call }, { signal, onProgress() {} });
    },
  };
}

test("a call that is waiting when the server stops starts no new worker, which would outlive it", async () => {
  const { dispatcher, call } = oneWorker();
  const calls = [call({ id: "auk" }), call({ id: "ibis" })];
  dispatcher.close();
  expect(await Promise.all(calls)).toMatchObject([{ status: "refused" }, { text: "The server is stopping." }]);
});

test("a retrieval's call that was cancelled before its turn is not sent to its worker", async () => {
  const reply = await oneWorker().call({ id: "auk", retrieval_id: "r-0-1234" }, AbortSignal.abort());
  expect(reply).toEqual({ status: "refused", text: "The call was cancelled." });
});
