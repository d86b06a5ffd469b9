// What may run because a node does. Resolved calls come first; the rest is what frameworks and dynamic code hide.
import { groupBy, maxBy, perObject, remembering } from "../../../base/collections.js";
import { partsOf, termsOf } from "../../../base/text/terms.js";
import type { Edge, Graph, GraphNode } from "../../../index/graph/model.js";
import { fileStemOf, nameKey } from "../../../index/graph/names.js";
import { memberNameOf, type SourceLine } from "../../../index/graph/source-lines.js";
import { otherEnd } from "../../../index/graph/walk.js";
import type { Corpus } from "../../../index/search/corpus.js";
import { codeLineOf, edgesFrom, predecessorsOf } from "../../tools/edges.js";
import { bodyLinesOf, canRun, classOf, hooksOf, isClassLike, isFunction } from "./code.js";
import { handlersOf, messagesSentBy } from "./messages.js";
import { requestedBy } from "./requests.js";
import { WEIGHTS } from "./weights.js";

/** A name that more methods have says nothing of which is meant. */
const MOST_NAMESAKES = 40;
const CALLED = /(?:([\w$]+)(?:\([^()]*\))?[!?]?(?:\.|->|::)|(?<![\w$.>:]))([A-Za-z_]\w*[!?]?)(\s*(?:<[\w, <>]*>)?\()?/g;

export interface Transfer {
  to: GraphNode;
  /** "{from} {phrase} {to}". */
  phrase: string;
  /** In the code that it leads from. */
  line?: number;
  /** From 0 to 1: how likely it is that the one runs the other. */
  strength: number;
  /** Absent when no resolved call or implementation stands behind it. */
  edge?: Edge;
}

export class Transfers {
  readonly from: (node: GraphNode) => Transfer[] = perObject((node: GraphNode) => this.find(node));
  private readonly graph: Graph & Corpus;
  private readonly functionsNamed = remembering((name) =>
    this.graph
      .named(nameKey(name))
      .flatMap(({ node }) =>
        isFunction(node) && canRun(node) && memberNameOf(node).toLowerCase() === name.toLowerCase() ? node : [],
      ),
  );
  private readonly handlersOf = remembering((message) => handlersOf(this.graph, message));

  constructor(graph: Graph & Corpus) {
    this.graph = graph;
  }

  private find(node: GraphNode): Transfer[] {
    const code =
      node.kind === "file" && !node.props.inventory && !node.props.route ? [] : bodyLinesOf(this.graph, node);
    const resolved = this.resolved(node);
    const transfers = [
      ...resolved,
      ...this.frameworkHooks(node, resolved),
      ...(isClassLike(node) ? [] : [...this.byName(node, code, resolved), ...this.byMessage(code)]),
      ...requestedBy(this.graph, node, code).map(({ to, line }) => ({
        to,
        line,
        phrase: "requests",
        strength: WEIGHTS.request,
      })),
    ].filter(({ to }) => to !== node && canRun(to));
    return [...groupBy(transfers, ({ to }) => to).values()].map((same) => maxBy(same, ({ strength }) => strength));
  }

  private resolved(node: GraphNode): Transfer[] {
    const { graph } = this;
    const implementations = predecessorsOf(graph, node, "OVERRIDES").filter(canRun).length;
    return graph.edges(node).flatMap((edge): Transfer[] => {
      const [to, line] = [otherEnd(graph, edge, node), codeLineOf(edge)];
      if (edge.source !== node.index) {
        const strength = shareAmong(implementations / 2);
        return edge.type === "OVERRIDES" ? [{ to, phrase: "is implemented by", strength, edge }] : [];
      }
      if (edge.type === "CONTAINS") {
        const isClosure = !isClassLike(node) && node.kind !== "file" && isFunction(to) && !to.props.route;
        return isClosure ? [{ to, line, phrase: "defines", strength: 1, edge }] : [];
      }
      if (edge.type !== "CALLS") return [];
      const strength = edge.props?.ambiguous ? WEIGHTS.ambiguous : 1;
      return [{ to, line, phrase: callPhrase(edge, to), strength, edge }];
    });
  }

  /** A job, a listener or a record is created or named in one place, and its methods are then run by a framework. */
  private frameworkHooks(node: GraphNode, resolved: Transfer[]): Transfer[] {
    const { graph } = this;
    const made = resolved.flatMap(({ to, line }) => {
      const type = to.kind === "constructor" ? classOf(graph, to) : to;
      return type && isClassLike(type) ? { type, line, strength: WEIGHTS.created } : [];
    });
    const named = (isClassLike(node) ? [] : edgesFrom(graph, node, "USES")).flatMap((edge) => {
      const type = graph.node(edge.target);
      return isClassLike(type) ? { type, line: codeLineOf(edge), strength: WEIGHTS.named } : [];
    });
    const own = isClassLike(node) ? [{ type: node, line: undefined, strength: WEIGHTS.created }] : [];
    return [...made, ...named, ...own].flatMap(({ type, line, strength }) => {
      const hooks = hooksOf(graph, type).filter(({ props }) => !props.route);
      return hooks.map((to) => ({
        to,
        line,
        phrase: "has a framework run",
        strength: strength * shareAmong(hooks.length) ** 2,
      }));
    });
  }

  /** A call on a value whose type is not known may be to any method of its name. The value's own name tells which. */
  private byName(node: GraphNode, code: SourceLine[], resolved: Transfer[]): Transfer[] {
    const known = new Set(resolved.filter(({ edge }) => edge?.type === "CALLS").map(({ to }) => memberNameOf(to)));
    const needsBrackets = node.props.lang !== "ruby";
    return code.slice(isFunction(node) ? 1 : 0).flatMap(({ text, line }) =>
      [...text.matchAll(CALLED)].flatMap(([, receiver, name = "", bracket]): Transfer[] => {
        const isCall = node.props.inventory ? bracket : receiver && (bracket || !needsBrackets);
        if (!isCall || known.has(name)) return [];
        const direct = this.functionsNamed(name);
        // A generated client adds this to the name of the method that it calls on the server.
        const all =
          direct.length || !name.endsWith("Async") ? direct : this.functionsNamed(name.slice(0, -"Async".length));
        const namesakes = all.filter((to) => to !== node && (node.props.inventory || familyOf(to) === familyOf(node)));
        const hints = new Set(termsOf(receiver ?? ""));
        const hinted = namesakes.filter(({ title, location }) =>
          termsOf(`${title.slice(0, -name.length)} ${fileStemOf(location?.path ?? "")}`).some((term) =>
            hints.has(term),
          ),
        );
        const isDistinctive = partsOf(name).length > 1 && namesakes.length <= MOST_NAMESAKES;
        const [likely, strength] = hinted.length
          ? [hinted, WEIGHTS.hinted]
          : [isDistinctive ? namesakes : [], WEIGHTS.namesake];
        return likely.map((to) => ({ to, line, phrase: "calls", strength: strength * shareAmong(likely.length) }));
      }),
    );
  }

  private byMessage(code: SourceLine[]): Transfer[] {
    return messagesSentBy(code).flatMap(({ name, line }) => {
      const handlers = this.handlersOf(name);
      const strength = WEIGHTS.message * shareAmong(handlers.length);
      return handlers.map((to) => ({ to, line, phrase: `sends ${name} to`, strength }));
    });
  }
}

function callPhrase({ props }: Edge, callee: GraphNode): string {
  if (props?.callback) return "passes on";
  return isClassLike(callee) || callee.kind === "constructor" ? "creates" : "calls";
}

/** The more there are to choose from, the less likely each is. */
const shareAmong = (count: number): number => Math.max(1, count) ** -WEIGHTS.choice;

/** Languages whose code can call each other's. */
const familyOf = ({ props: { lang } }: GraphNode): unknown =>
  /script|sx$|vue|svelte/.test(String(lang)) ? "script" : lang === "kotlin" ? "java" : lang;
