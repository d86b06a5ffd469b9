import { DATA_ELEMENT, type ReportData } from "../data.js";
import { answerColumn, footer, pageHeading } from "./answer.js";
import { createCitations } from "./citations.js";
import { el } from "./dom.js";
import { createPicture } from "./graph.js";
import { createInspector } from "./inspector.js";
import { iterationsColumn } from "./iterations.js";

const data: ReportData = JSON.parse(document.getElementById(DATA_ELEMENT)?.textContent ?? "");
const citations = createCitations(data.files);
const inspector = createInspector(data, citations);
const page = { retrieval: data.retrieval, inspector, citations };
const picture = createPicture(data, inspector);

document.body.append(
  pageHeading(page),
  el("main", {}, answerColumn(page, data.next), iterationsColumn(data.retrieval, picture, inspector)),
  footer(page),
  inspector.element,
);
picture.show(undefined);
