// The text of each kind of artefact. `bytes` is the amount of prose in it.
import { times } from "../random.mjs";

const SEVERITIES = ["MEDIUM", "LOW", "HIGH"];
const BROKEN_YAML_SHARE = 0.02;
const SIDECAR_SECTIONS = ["dependencies_semantic", "tests_coverage_semantic", "implicit_adrs", "sources"];

export const docUrl = (page) => `https://docs.example/${page.replace(/^docs\/|\.md$/g, "")}`;

export function createArtefacts({ random, language }, refer) {
  const sentences = (topic, bytes) => language.sentences(topic, bytes, refer.mention);
  const paragraph = (topic, bytes) => sentences(topic, bytes).join(" ");
  const block = (topic, bytes) => `|-\n  ${sentences(topic, bytes).join("\n  ")}`;
  const list = (items) => items.map((item) => `\n  - "${item}"`).join("");
  const bullets = (topic, bytes) => times(Math.ceil(bytes / 700), () => `- "${paragraph(topic, 600)}"`).join("\n");
  const some = (low, high, make) => times(random.between(low, high), make);
  const concepts = (topic) =>
    JSON.stringify(topic.concepts.length ? some(1, 4, () => random.zipf(topic.concepts)) : []);
  const damage = () => (random.chance(BROKEN_YAML_SHARE) ? "notes:\n  - `unquoted` remark: left by a model\n" : "");

  return {
    sidecar: ({ id, kind, descriptor, topic }, page, bytes) => {
      const findings = ["bugs_limitations_corner_cases", random.pick(["security", "performance", "stress_findings"])];
      return [
        `---\nnode_id: "${id}"\nnode_kind: ${kind}\nconfidence_overall: HIGH\n---`,
        `# ${descriptor} — semantic understanding`,
        `## understanding\n\n${paragraph(topic, bytes * 0.06)}`,
        `## concepts\n\n- entities: ${concepts(topic)}`,
        `## docs_link_semantic\n\n- inferred_docs:\n  - url: "${docUrl(page)}"`,
        ...SIDECAR_SECTIONS.map((name) => `## ${name}\n\n${bullets(topic, bytes * 0.13)}`),
        ...findings.map((name) => `## ${name}\n\n${bullets(topic, bytes * 0.2)}`),
      ].join("\n\n");
    },

    concept: ({ title, topic }, bytes) =>
      `name: ${title}\ndescription: ${block(topic, bytes)}\n` +
      `${damage()}nodes:${list(some(1, 5, () => refer.exact(topic)))}`,

    feature: ({ id, title, topic }, bytes) =>
      [
        `feature_id: ${id}\npillar_id: P-0${random.between(1, 9)}\nfeature_name: ${title}`,
        `description: ${block(topic, bytes * 0.1)}`,
        `contributing_nodes:${list(some(4, 16, () => refer.drifting(topic)))}`,
        `${damage()}chain:`,
        ...times(Math.ceil(bytes / 2200), (hop) => `  - hop: ${hop + 1}\n    evidence: "${paragraph(topic, 1000)}"`),
        `observed_vs_expected: ${block(topic, bytes * 0.3)}`,
        `control_summary: ${block(topic, bytes * 0.1)}`,
      ].join("\n"),

    reflection: ({ id, title, topic }, bytes) =>
      [
        `---\nfeature_id: ${id}\n---\n\n# ${title}`,
        `## product_owner_narrative\n\n${paragraph(topic, bytes * 0.2)}`,
        `## hypotheses\n\n${bullets(topic, bytes * 0.8)}`,
      ].join("\n\n"),

    testGap: ({ id, title, topic }, bytes) =>
      [
        `gap_id: ${id}\ncategory: missing-${random.zipf(["integration", "unit", "security"])}`,
        `criticality: ${random.zipf(SEVERITIES)}\nnode_ids:${list(some(1, 3, () => refer.drifting(topic)))}`,
        `behaviour: ${title}\n${damage()}evidence:${list(sentences(topic, bytes * 0.7))}`,
        `proposed_action: ${block(topic, bytes * 0.3)}`,
      ].join("\n"),

    finding: ({ id, title, topic }, bytes) => {
      const fields = [
        `**Category**: ${language.subject(topic)}-drift`,
        `**Severity**: ${random.zipf(SEVERITIES)}`,
        `**Surfaced by**: ${some(1, 3, () => `\`${refer.sidecar(topic)}\``).join(", ")}`,
        ...["Statement", "Evidence", "Proposed remedy"].map((name) => `**${name}**: ${paragraph(topic, bytes / 3)}`),
      ];
      if (random.chance(0.5)) return [`- **${id}**: ${title}`, ...fields].join("\n  - ");
      return [`## ${id} — ${title}`, ...fields].join("\n\n");
    },

    addendum: ({ id, topic }, bytes) =>
      `## ${id} — STRENGTHENED — ${language.title(topic)}\n\n${paragraph(topic, bytes)}`,

    docNote: ({ page, title, topic }, feature, bytes) =>
      [
        `---\ndoc_page: "${page}"\ndescribes:\n  concepts: ${concepts(topic)}\n  features: ["${feature.id}"]`,
        `  code_nodes: ${JSON.stringify(some(1, 6, () => refer.exact(topic)))}\n---`,
        `\n# ${title}\n\n${paragraph(topic, bytes)}`,
      ].join("\n"),
  };
}
