// How one artefact names another: mostly within its topic, often a hub, and seldom by the exact id.
const HUB_SHARE = 0.12;
const HUBS = 12;

export const sidecarName = (node) => `${node.id.replace(/[ :]/g, "__").replaceAll(".", "_")}.md`;

export function createReferences({ random, repo }, code) {
  const hubs = code.slice(0, HUBS);
  const target = (topic) => random.zipf(random.chance(HUB_SHARE) ? hubs : topic.code, 3);
  const drifts = [
    ({ id }) => id,
    ({ id }) => id.slice(repo.length + 1),
    ({ id }) => `${id} (entry point)`,
    ({ lang, kind, descriptor }) => `${repo} ${lang} ${descriptor} ${kind}-class:${descriptor}`,
    ({ lang, kind, descriptor }) => `${repo} ${lang} ${kind} ${kind}:${descriptor}`,
    ({ lang, kind, descriptor }) => `${repo} ${lang} ${kind}:${descriptor}`,
    ({ lang, descriptor }) => `${repo} ${lang} ${descriptor}`,
    ({ lang, descriptor }) => `${repo} ${lang} service:Legacy${descriptor.replace(/\W/g, "")}`,
  ];
  const sidecarForms = [
    sidecarName,
    (node) => sidecarName(node).split("__").slice(2).join("__"),
    (node) => `${node.descriptor}.md`,
  ];
  const mentions = [
    (topic) => `\`${target(topic).descriptor}\``,
    (topic) => `\`${target(topic).descriptor}\``,
    (topic) =>
      `(\`${target(topic)
        .path.split("/")
        .at(-1)
        .replace(/[:#].*/, "")}:${random.between(10, 240)}\`)`,
    (topic) => random.pick(topic.ids) ?? target(topic).descriptor,
    (topic) => random.pick(topic.concepts) ?? target(topic).descriptor,
  ];
  return {
    exact: (topic) => target(topic).id,
    drifting: (topic) => random.pick(drifts)(target(topic)),
    sidecar: (topic) =>
      `${random.pick(sidecarForms)(target(topic))}:bugs_limitations_corner_cases.[${random.between(0, 4)}]`,
    mention: (topic) => random.pick(mentions)(topic),
  };
}
