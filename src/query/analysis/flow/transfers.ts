// What may run because a node does. Resolved calls come first; the rest is what frameworks and dynamic code hide.
import { groupBy, perObject, remembering } from "../../../base/collections.js";
import { partsOf, stemOf, termsOf, termsOfWord } from "../../../base/text/terms.js";
import type { Edge, Graph, GraphNode } from "../../../index/graph/model.js";
import { fileStemOf, nameKey } from "../../../index/graph/names.js";
import { memberNameOf, type SourceLine } from "../../../index/graph/source-lines.js";
import { otherEnd } from "../../../index/graph/walk.js";
import type { Corpus } from "../../../index/search/corpus.js";
import {
  bodyLinesOf,
  callersOf,
  canRun,
  hooksOf,
  isClassLike,
  isFunction,
  nodesInto,
  nodesOutOf,
  ownerOf,
} from "./code.js";
import { requestedBy } from "./requests.js";
import { WEIGHTS } from "./weights.js";

/** A name that more methods have, or more passages, says nothing of which is meant. */
const MOST_NAMESAKES = 40;
const MOST_USES = 80;
const HEAD_LINES = 6;
const CALLED = /(?:([\w$]+)(?:\([^()]*\))?[!?]?(?:\.|->|::)|(?<![\w$.>:]))([A-Za-z_]\w*[!?]?)(\s*(?:<[\w, <>]*>)?\()?/g;
/** A type, a constant or a string of several words, by which a message may be known. */
const MESSAGE =
  /\b[A-Z][a-z\d]+(?:[A-Z][a-z\d]*)+\b|\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b|(?<=["'])[a-z]+(?:[._:-][a-z]+)+(?=["'])/g;
const NAME = /[A-Za-z]\w*|(?<=["'])[a-z]+(?:[._:-][a-z]+)+(?=["'])/g;
/** What a line listens for: the subject of a `case`, or the first argument of a subscription. */
const HEARD = /(?:\bcase\s+|\b(?:on|once|subscribe\w*|listen\w*|add\w*Listener|consume)\s*[(<]\s*)([\w.:"'-]+)/i;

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
  private readonly handlersOf = remembering((term) => this.findHandlers(term));

  constructor(graph: Graph & Corpus) {
    this.graph = graph;
  }

  private find(node: GraphNode): Transfer[] {
    const code =
      node.kind === "file" && !node.props.inventory && !node.props.route ? [] : bodyLinesOf(this.graph, node);
    const resolved = this.resolved(node);
    const links = [
      ...resolved,
      ...this.started(node, resolved),
      ...(isClassLike(node) ? [] : [...this.byName(node, code, resolved), ...this.byMessage(code)]),
      ...requestedBy(this.graph, node, code).map(({ to, line }) => ({
        to,
        line,
        phrase: "requests",
        strength: WEIGHTS.request,
      })),
    ].filter(({ to }) => to !== node && canRun(to));
    const best = (same: Transfer[]): Transfer => same.reduce((a, b) => (b.strength > a.strength ? b : a));
    return [...groupBy(links, ({ to }) => to).values()].map(best);
  }

  private resolved(node: GraphNode): Transfer[] {
    const { graph } = this;
    const implementations = nodesInto(graph, node, "OVERRIDES").filter(canRun).length;
    return graph.edges(node).flatMap((edge): Transfer[] => {
      const [to, line] = [otherEnd(graph, edge, node), Number(edge.props?.line) || undefined];
      if (edge.source !== node.index)
        return edge.type === "OVERRIDES"
          ? [{ to, phrase: "is implemented by", strength: among(implementations / 2), edge }]
          : [];
      if (edge.type === "CONTAINS")
        return !isClassLike(node) && node.kind !== "file" && isFunction(to) && !to.props.route
          ? [{ to, line, phrase: "defines", strength: 1, edge }]
          : [];
      if (edge.type !== "CALLS") return [];
      const phrase = edge.props?.callback
        ? "passes on"
        : isClassLike(to) || to.kind === "constructor"
          ? "creates"
          : "calls";
      return [{ to, line, phrase, strength: edge.props?.ambiguous ? WEIGHTS.ambiguous : 1, edge }];
    });
  }

  /** A job, a listener or a record is created or named in one place, and its methods are then run by a framework. */
  private started(node: GraphNode, resolved: Transfer[]): Transfer[] {
    const { graph } = this;
    const made = resolved.flatMap(({ to, line }) => {
      const type = to.kind === "constructor" ? ownerOf(graph, to) : to;
      return type && isClassLike(type) ? { type, line, strength: WEIGHTS.created } : [];
    });
    const named = graph.edges(node).flatMap((edge) => {
      const type = edge.type === "USES" && edge.source === node.index ? graph.node(edge.target) : undefined;
      return type && isClassLike(type) && !isClassLike(node)
        ? { type, line: Number(edge.props?.line), strength: WEIGHTS.named }
        : [];
    });
    const own = isClassLike(node) ? [{ type: node, line: undefined, strength: WEIGHTS.created }] : [];
    return [...made, ...named, ...own].flatMap(({ type, line, strength }) => {
      const hooks = hooksOf(graph, type).filter(({ props }) => !props.route);
      return hooks.map((to) => ({
        to,
        line,
        phrase: "has a framework run",
        strength: strength * among(hooks.length) ** 2,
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
        return likely.map((to) => ({ to, line, phrase: "calls", strength: strength * among(likely.length) }));
      }),
    );
  }

  /** A command, an event or a queue has one name where it is sent and where it is handled. */
  private byMessage(code: SourceLine[]): Transfer[] {
    const start = code.findIndex(({ text }) => /[{:]\s*$|=>|^\s*def /.test(text));
    // An interface's method has no body, and the types in its signature are not sent.
    if (start < 0) return [];
    const received = new Set(code.slice(0, start + 1).flatMap(({ text }) => text.match(NAME) ?? []));
    return code.slice(start + 1).flatMap(({ text, line }) =>
      [...text.matchAll(NAME)].flatMap(({ 0: name, index }) => {
        const isMethod = text[index - 1] === "." && text[index + name.length] === "(";
        const isVariable = /^[a-z_]/.test(name) && !/["'.]/.test(text[index + name.length] ?? "");
        if (isMethod || isVariable || received.has(name) || partsOf(name).length < 2 || HEARD.test(text)) return [];
        const handlers = this.handlersOf(compoundOf(name));
        const strength = WEIGHTS.message * among(handlers.length);
        return handlers.map((to) => ({ to, line, phrase: `sends ${name} to`, strength }));
      }),
    );
  }

  /** A handler is called by no code, and has the message's name in its signature, its class's, or a `case`. */
  private findHandlers(term: string): GraphNode[] {
    const { graph } = this;
    if (!graph.frequency(term) || graph.frequency(term) > MOST_USES) return [];
    const has = (text: string): boolean => text.match(MESSAGE)?.some((name) => compoundOf(name) === term) ?? false;
    return [...new Set(graph.uses(term).nodes)].flatMap((index) => {
      const node = graph.node(index);
      if (!canRun(node) || node.props.route || node.kind === "constructor" || !(isFunction(node) || isClassLike(node)))
        return [];
      const code = bodyLinesOf(graph, node).map(({ text }) => text);
      const opening = code.slice(0, HEAD_LINES).findIndex((text) => text.includes(memberNameOf(node)));
      if (isClassLike(node)) return code.slice(0, Math.max(0, opening)).some(has) ? hooksOf(graph, node) : [];
      if (code.some((text) => has(HEARD.exec(text)?.[1] ?? ""))) return node;
      const head = code
        .slice(0, opening + 2)
        .join(" ")
        .replace(/\)[^()]*$/, "");
      const signature = head.slice(0, head.indexOf(memberNameOf(node))).match(/[@[].*/)?.[0] ?? "";
      const parameters =
        head
          .slice(head.indexOf(memberNameOf(node)) + memberNameOf(node).length)
          .match(/^\s*(?:<[^()]*>)?\([^,){]*/)?.[0] ?? "";
      const isRun = !callersOf(graph, node).length && nodesOutOf(graph, node, "CALLS").length + code.length > 2;
      return isRun && (has(signature) || has(parameters)) ? node : [];
    });
  }
}

/** The more there are to choose from, the less likely each is. */
const among = (count: number): number => Math.max(1, count) ** -WEIGHTS.choice;

const compoundOf = (name: string): string => termsOfWord(name).at(-1) ?? stemOf(name);

const familyOf = ({ props: { lang } }: GraphNode): unknown =>
  /script|sx$|vue|svelte/.test(String(lang)) ? "script" : lang === "kotlin" ? "java" : lang;
