// "the function lazy", "the Cart class" and "serve() in app.go" are each one name.
import { filterTest } from "../../tools/filter.js";
import type { Ontology } from "../../tools/ontology.js";
import type { Head } from "./heads.js";
import type { Phrase } from "./meanings.js";
import type { NodeType } from "./node-types.js";
import type { Referent } from "./referents.js";
import { clauseOf, said, saysOneOf, until } from "./sentence.js";

const isJoining = saysOneOf("in from of on the defined named");

export function withWholeNames(ontology: Ontology, { phrases, phrase: head }: Head): Phrase[] {
  const typed = (name: Phrase, type: Phrase): Referent | undefined =>
    name.is === "name" && type.is === "type" && type !== head && !/[^s]s$|api$/.test(said(type))
      ? ofType(ontology, name.referent, type.type)
      : undefined;
  const joined = (first: Phrase, between: string, second: Phrase): Referent | undefined => {
    if (clauseOf(first) !== clauseOf(second)) return undefined;
    if (first.is === "name" && second.is === "name")
      return between ? within(first.referent, second.referent) : undefined;
    return between === "" || between === "named" ? (typed(second, first) ?? typed(first, second)) : undefined;
  };
  const whole: Phrase[] = [];
  for (const phrase of phrases) {
    const between = until(whole.toReversed(), (other) => !isJoining(other));
    const first = whole.at(-1 - between.length);
    const referent = first && joined(first, between.map(said).join(), phrase);
    if (first && referent) {
      const words = [...first.words, ...phrase.words];
      whole.splice(whole.indexOf(first), Infinity, { ...first, is: "name", referent, plain: false, words });
    } else whole.push(phrase);
  }
  return whole;
}

function ofType(ontology: Ontology, referent: Referent, { filter, loosely, family }: NodeType): Referent | undefined {
  const { kind, name } = referent;
  if (kind === "key") return family === "setting" || filter.kinds?.includes("config-prefix") ? referent : undefined;
  if (kind === "text") return /.[A-Z_]/.test(name) ? referent : undefined;
  const nodes = referent.nodes.filter(filterTest(ontology, loosely ?? filter));
  return nodes.length ? { ...referent, nodes } : undefined;
}

function within(member: Referent, { kind, name, nodes: holders }: Referent): Referent | undefined {
  const paths = holders.map(({ location }) => location?.path);
  const nodes = member.nodes.filter(({ location }) =>
    kind === "folder" ? `/${location?.path}`.includes(`/${name}/`) : paths.includes(location?.path),
  );
  // Where all of that name are there anyway, a folder says where the members are.
  const narrows = kind !== "folder" || nodes.length < member.nodes.length;
  return member.kind === "symbol" && nodes.length && narrows ? { ...member, nodes } : undefined;
}
