import { jsonl, workspaceWith } from "./files.js";

/** Each of these words is in one node only, so a search for it always adds evidence. */
export const BIRDS = "auk bittern curlew dunlin egret fulmar gannet heron ibis jackdaw kestrel linnet".split(" ");

const birdRows = () =>
  BIRDS.map((bird) => ({ id: bird, label: "Note", title: `The ${bird}`, text: `A ${bird} nests alone.` }));

/** A workspace with a node for each bird, and one that answers `QUESTION`. */
export function birdWorkspace(more = [], files = {}) {
  const lighthouse = { id: "lighthouse", label: "Place", title: "Lighthouse", text: "The lighthouse is on the cape." };
  return workspaceWith({ "nodes.jsonl": jsonl([lighthouse, ...birdRows(), ...more]), ...files }, "coast");
}

export const QUESTION = "Where is the lighthouse?";

export const answering = (...answer) => ({ answer, summary: "The model's summary.", confidence: "HIGH" });

export const suggestionFor = (node_id) => ({
  node_id,
  observed_problem: "thin-sidecar",
  evidence: "It has one sentence.",
  suggested_refinement: "Say what it eats.",
});
