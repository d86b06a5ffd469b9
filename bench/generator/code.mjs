// The code nodes and their edges: one small subsystem after another, each on a topic.
import { times } from "../random.mjs";
import { capitalised } from "./language.mjs";
import { VERBS } from "./words.mjs";

export function createCode({ random, language, repo }, count) {
  const nodes = new Map();
  const edges = [];
  const link = (from, type, to, metadata = {}) => edges.push({ src: from.id, dst: to.id, type, metadata });

  function addSubsystem(topic) {
    const add = (lang, scope, kind, descriptor, path, metadata = {}) => {
      const id = `${repo} ${lang} ${scope} ${kind}:${descriptor}`;
      if (!nodes.has(id)) {
        nodes.set(id, { id, kind, descriptor, package: scope, lang, axis: `${kind}s`, path, metadata, topic });
        topic.code.push(nodes.get(id));
      }
      return nodes.get(id);
    };
    const [area, thing] = [random.pick(topic.words.slice(0, 8)), language.subject(topic)];
    const name = capitalised(area) + capitalised(thing);
    const source = (suffix) => `api/src/main/java/example/${area}/${name}${suffix}.java`;
    const [controller, service, repository] = ["Controller", "Service", "Repository"].map((suffix) =>
      add("java", `example.${area}`, suffix.toLowerCase(), name + suffix, source(suffix)),
    );
    link(controller, "imports", service);
    link(service, "imports", repository);
    link(service, "imports", random.zipf([...nodes.values()].slice(0, 12)));

    const tag = add("openapi", "tags", "openapi-tag", area + capitalised(thing), `spec/openapi.yaml#tags/${area}`);
    times(random.between(2, 8), (position) => {
      const [verb, object, line] = [random.pick(VERBS), language.subject(topic), 20 + position * 12];
      const operation_id = verb + capitalised(area) + capitalised(object);
      const path = `${controller.path}:${line}`;
      const method = add("java", controller.descriptor, "controller-method", operation_id, path, {
        line,
        operation_id,
      });
      const http_method = random.zipf(["GET", "POST", "PUT", "DELETE"]);
      link(controller, "exposes", method, { line });
      link(tag, "exposes", method, { http_method, operation_id, path: `/api/${area}/${object}/${verb}` });
    });

    const prefix = add("yaml", "application.yml", "config-prefix", area, `api/application.yml#${area}`);
    times(random.between(1, 3), (position) => {
      const [key, line] = [`${area}.${thing}-${language.subject(topic)}`, 15 + position];
      const path = `${service.path}:${line}`;
      const consumer = add("java", service.descriptor, "config-key-consumer", `${key}@L${line}`, path, { key, line });
      link(consumer, "configures", prefix, { key });
    });

    const route = add("ts", "routes", "route", `${area}-${thing}`, `web/src/routes/${area}Routes.ts`, {
      base_path: `/${area}/${thing}`,
    });
    link(route, "mounts", add("ts", "components", "react-component", `${name}View`, `web/src/${name}View.tsx`));
  }

  const { topics } = language;
  for (let turn = 0; nodes.size < count || turn < topics.length; turn++) addSubsystem(topics[turn % topics.length]);
  return { nodes: [...nodes.values()], edges };
}
