// A substrate shaped like a real one. At scale 1: about 3,500 nodes in 2,700 files, and 20 MB.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { seededRandom, times } from "../random.mjs";
import { createArtefacts, docUrl } from "./artefacts.mjs";
import { createCode } from "./code.mjs";
import { capitalised, createLanguage } from "./language.mjs";
import { createReferences, sidecarName } from "./references.mjs";

export const GENERATED_REPO = "bench";

const FINDINGS = [
  { folder: "refactoring-scopes", prefix: "REFACTOR", count: 450, bytes: 3900 },
  { folder: "doc-gaps", prefix: "DOC-GAP", count: 200, bytes: 3000 },
  { folder: "implicit-adrs", prefix: "ADR-CANDIDATE", count: 180, bytes: 3900 },
  { folder: "shoebox", prefix: "SHB", count: 74, bytes: 3000 },
];
const CONCEPT_FOLDERS = ["entities", "operations", "invariants", "audiences"];

export function generateSubstrate(workspace, { scale, seed }) {
  const random = seededRandom(seed);
  const language = createLanguage(random, scale);
  const context = { random, language, repo: GENERATED_REPO };
  const scaled = (count) => Math.max(1, Math.round(count * scale));
  /** Sizes around a mean: most a little under it, a few nearly three times as large. */
  const skewed = (mean) => mean * (0.4 + 2.4 * random.next() ** 3);
  const write = (path, text) => {
    const file = join(workspace, "lineage", GENERATED_REPO, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${text}\n`);
  };
  const writeRows = (path, rows) => write(path, rows.map((row) => JSON.stringify(row)).join("\n"));
  const plan = (prefix, count) =>
    times(scaled(count), (index) => {
      const topic = random.zipf(language.topics, language.topics.length / 4);
      return { id: `${prefix}-${String(index + 1).padStart(3, "0")}`, title: language.title(topic), topic };
    });

  // Everything is named before any prose is written, so that prose can mention it.
  const code = createCode(context, scaled(700));
  const features = plan("F", 100);
  const testGaps = plan("TEST-GAP", 620);
  const findings = FINDINGS.flatMap((kind) => plan(kind.prefix, kind.count).map((item) => ({ ...item, ...kind })));
  for (const { id, topic } of [...features, ...testGaps, ...findings]) topic.ids.push(id);
  const concepts = plan("concept", 420).map(({ id, topic }) => {
    const words = times(random.between(2, 4), () => language.subject(topic));
    topic.concepts.push(words.map(capitalised).join(" "));
    return { title: topic.concepts.at(-1), stem: `${words.join("-")}-${id.split("-")[1]}`, topic };
  });
  const pages = plan("guide", 75).map((item) => ({ ...item, page: `docs/${item.id}.md` }));
  const refer = createReferences(context, code.nodes);
  const text = createArtefacts(context, refer);

  write("manifest.yaml", `repo: ${GENERATED_REPO}\nlast_scan_commit: abcdef12\nlast_scan_date: '2026-01-01'`);
  writeRows(
    "nodes.jsonl",
    code.nodes.map(({ topic: _, ...row }) => row),
  );
  writeRows("edges.jsonl", code.edges);
  times(scaled(260), (index) => {
    const node = code.nodes[Math.floor((index * code.nodes.length) / scaled(260))];
    write(
      `understanding/${sidecarName(node)}`,
      text.sidecar(node, random.pick(pages).page, random.between(8000, 38_000)),
    );
  });
  for (const concept of concepts) {
    write(`concepts/detail/${random.zipf(CONCEPT_FOLDERS)}/${concept.stem}.yaml`, text.concept(concept, skewed(2200)));
  }
  for (const feature of features)
    write(`feature-flows/detail/${feature.id}.yaml`, text.feature(feature, skewed(43_000)));
  for (const feature of features.slice(0, scaled(60))) {
    write(`feature-reflections/detail/${feature.id}.yaml`, text.reflection(feature, skewed(24_000)));
  }
  for (const gap of testGaps) write(`test-map/detail/${gap.id}.yaml`, text.testGap(gap, skewed(1700)));
  for (const item of findings) {
    const slug = item.prefix === "SHB" ? `-${language.subject(item.topic)}` : "";
    write(`${item.folder}/detail/${item.id}${slug}.md`, text.finding(item, skewed(item.bytes)));
  }
  for (const item of findings.slice(0, scaled(270))) {
    write(`${item.folder}/detail/${item.id}-strengthen-later.md`, text.addendum(item, skewed(1400)));
  }
  for (const page of pages.slice(0, scaled(60))) {
    write(`doc-understanding/${page.id}.md`, text.docNote(page, random.pick(features), skewed(2500)));
  }
  writeRows(
    "doc-nodes.jsonl",
    pages.flatMap(({ page, title, topic }) =>
      ["", "#details"].map((anchor) => ({
        id: `documentation ${page}${anchor}`,
        heading: anchor ? language.title(topic) : title,
        level: anchor ? 2 : 1,
        page_title: title,
        repo_rel_path: page,
        live_url: docUrl(page) + anchor,
        links: [{ kind: "doc", target: `${random.pick(pages).id}.md` }],
      })),
    ),
  );
  const candidates = findings.filter(({ prefix }) => prefix === "ADR-CANDIDATE");
  const decisions = plan("ADR", 26).map(({ id, title, topic }, index) => ({
    adr_id: id,
    title,
    status: "accepted",
    promoted_from: candidates[index].id,
    realises: [refer.drifting(topic)],
  }));
  writeRows("adr-nodes.jsonl", decisions);
  writeRows(
    "test-nodes.jsonl",
    plan("IT", 60).map(({ id, topic }) => ({
      test_id: `tests/${id}.java::${id}`,
      class_name: id,
      path: `tests/${id}.java`,
      covers_refs: [refer.exact(topic)],
      validates: [random.pick(features).id],
      enforces: [random.pick(decisions).adr_id],
    })),
  );
}
