// The JSON views, which programs read.
import type { PresenterFor } from "../presenter.js";
import { briefing, loopStatus } from "./briefing.js";
import { jsonTools } from "./tools.js";
import { retrievalView } from "./view.js";

export const jsonPresenter: PresenterFor = (alone) => ({
  tools: jsonTools(alone),
  retrieval: (retrieval, _, showing) => retrievalView(retrieval, showing),
  briefing: async (run, findings, retrieval_id) => ({ retrieval_id, ...(await briefing(run, findings)) }),
  inLoop: (shown, run, note) => ({ ...(shown as object), loop: loopStatus(run), note }),
  finished: retrievalView,
});
