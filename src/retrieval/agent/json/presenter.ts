// The JSON views, which programs read.
import type { PresenterFactory } from "../presenter.js";
import { briefing, loopStatus } from "./briefing.js";
import { jsonTools } from "./tools.js";
import { retrievalView } from "./view.js";

export const jsonPresenter: PresenterFactory = (standalone) => ({
  tools: jsonTools(standalone),
  retrieval: (retrieval, _, display) => retrievalView(retrieval, display),
  briefing: async (run, findings, retrieval_id) => ({ retrieval_id, ...(await briefing(run, findings)) }),
  inLoop: (shown, run, note) => ({ ...(shown as object), loop: loopStatus(run), note }),
  finished: retrievalView,
});
