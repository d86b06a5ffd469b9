import { DATA_ELEMENT, type ReportData } from "../data.js";
import { answerColumn, footer, heading } from "./answer.js";
import { el } from "./dom.js";
import { createPicture } from "./graph.js";
import { createInspector } from "./inspector.js";
import { iterationsColumn } from "./iterations.js";
import { sceneOf, walkedEdges } from "./scene.js";

const data: ReportData = JSON.parse(document.getElementById(DATA_ELEMENT)?.textContent ?? "");
const { retrieval } = data;
const inspector = createInspector(data.nodes, walkedEdges(retrieval));
const picture = createPicture(sceneOf(data), inspector);

document.body.append(
  heading(retrieval),
  el("main", {}, answerColumn(retrieval, inspector), iterationsColumn(retrieval, picture, inspector)),
  footer(retrieval),
  inspector.element,
);
picture.draw();
