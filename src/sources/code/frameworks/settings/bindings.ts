// Settings that a framework binds to the fields of a type: Spring's annotations, Pydantic's settings, Go's tags.
import type { Node } from "web-tree-sitter";
import type { Spelling } from "../../facts/chain.js";
import { around, field, namedChildrenOf } from "../../parse/syntax.js";
import { annotated, type Call, callOf } from "../syntax/calls.js";
import type { Framework, FrameworkFile } from "../syntax/file.js";
import { addRead } from "./readers.js";

function valuesOf({ args, options }: Call, file: FrameworkFile, ...names: string[]): Spelling[] {
  const given = [...(names.includes("value") ? args : []), ...names.map((name) => options.get(name))];
  return given.flatMap((node) => file.items(node)).map((node) => file.spell(node));
}

/** The names of a class's instance fields, or of the components of a record or a Kotlin constructor. */
function boundFields(type: Node | undefined): Node[] {
  if (!type || !/^(class|record)_declaration$/.test(type.type)) return [];
  const body = field(type, "body") ?? namedChildrenOf(type).find((part) => part.type === "class_body");
  const constructed = namedChildrenOf(type).find((part) => part.type === "primary_constructor");
  const fields = namedChildrenOf(body).filter(
    (part) => /^(field|property)_declaration$/.test(part.type) && !/\bstatic\b/.test(part.text),
  );
  return [
    ...namedChildrenOf(field(type, "parameters") ?? namedChildrenOf(constructed).at(-1)),
    ...fields.map(
      (part) =>
        field(part, "declarator") ?? namedChildrenOf(part).find((inner) => inner.type === "variable_declaration"),
    ),
  ].flatMap((part) => field(part, "name") ?? namedChildrenOf(part).find((inner) => inner.type === "identifier") ?? []);
}

const spring: Framework = {
  languages: ["java", "kotlin"],
  reads: "all",
  trigger: /\$\{|@ConditionalOn|@ConfigurationProperties/,
  read(file) {
    for (const call of file.calls("ConditionalOn(Boolean)?Property")) {
      const prefix = valuesOf(call, file, "prefix").flatMap((parts) => [...parts, "."]);
      for (const name of valuesOf(call, file, "name", "value"))
        addRead(file, call.node, [...prefix, ...name], `@${call.name}`);
    }
    for (const call of file.calls("ConfigurationProperties")) {
      const [prefix = []] = valuesOf(call, file, "prefix", "value");
      addRead(file, call.node, prefix, `@${call.name}`);
      for (const name of boundFields(annotated(call))) {
        const key = name.text.replace(/(?<=[a-z\d])[A-Z]/g, "-$&").toLowerCase();
        addRead(file, name, [...prefix, ".", key], `@${call.name}`);
      }
    }
    // In Kotlin, a placeholder that is not escaped is the language's own.
    const placeholder = file.source.language.name === "kotlin" ? /(?<=\\)\$\{([\w.[\]-]+)/g : /\$\{([\w.[\]-]+)/g;
    for (const { node, match } of file.nodesAt(placeholder)) {
      const annotation = callOf(around(node, /^annotation$/));
      if (annotation) addRead(file, node, [match[1] ?? ""], `@${annotation.name}`);
    }
  },
};

const pydantic: Framework = {
  languages: ["python"],
  reads: "all",
  trigger: /BaseSettings/,
  read(file) {
    const types = new Set(["BaseSettings"]);
    for (const type of file.source.root.descendantsOfType("class_definition")) {
      if (!namedChildrenOf(field(type, "superclasses")).some(({ text }) => types.has(text.replace(/.*\./, ""))))
        continue;
      types.add(field(type, "name")?.text ?? "");
      const prefix = /\benv_prefix["']?\s*[=:]\s*["'](\w*)/.exec(type.text)?.[1] ?? "";
      for (const assignment of namedChildrenOf(field(type, "body")).map((statement) => namedChildrenOf(statement)[0])) {
        const name = field(assignment, "type") && field(assignment, "left");
        if (!name || /^(_|model_config$)/.test(name.text)) continue;
        const options = callOf(field(assignment, "right"))?.options;
        const alias = file.text(options?.get("validation_alias") ?? options?.get("alias") ?? options?.get("env"));
        addRead(file, name, [(alias ?? prefix + name.text).toUpperCase()], "BaseSettings", { field: name.text });
      }
    }
  },
};

const structTags: Framework = {
  languages: ["go"],
  reads: "all",
  trigger: /\b(env|envconfig|mapstructure):"/,
  read(file) {
    for (const { node, match } of file.nodesAt(/\b(env|envconfig|mapstructure(?=:"[A-Z_\d]+")):"(\w+)/g)) {
      const name = field(around(node, /^field_declaration$/), "name");
      if (name) addRead(file, name, [match[2] ?? ""], `${match[1]} tag`, { field: name.text });
    }
  },
};

export const settingBindings: Framework[] = [spring, pydantic, structTags];
