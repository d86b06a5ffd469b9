// What sort of thing a candidate is, whatever the question.
import { perObject, remembering } from "../../../base/collections.js";
import { termsOf } from "../../../base/text/terms.js";
import type { Query } from "../query.js";
import type { Feature } from "./feature.js";

/** Keeps a count's logarithm near the range from 0 to 1. */
export const logScaled = (count: number, large: number): number => Math.log1p(count) / Math.log1p(large);

export const CALLABLE = /^(?:function|method|constructor|test|endpoint)$/;
const TYPE = /^(?:class|interface|struct|record|enum|trait|type|module)$/;
const VIEW = /\.(?:[jt]sx|vue|svelte|razor|cshtml|html?|erb|haml|twig|jinja2?|blade\.php|xaml)$/;
const DATA = /\.(?:json5?|ya?ml|toml|xml|txt|csv|svg|ini|cfg|mod|properties|example)$|(?:^|\/)(?:\.[^/]*|[^./]*)$/;

const kindTerms = remembering(termsOf);
const pathScoresOf = perObject(({ history, headline }: Query) => history.pathScores(headline));

export const KIND_FEATURES: Feature[] = [
  { name: "test", value: ({ kind }) => kind === "test" },
  {
    name: "definesTests",
    value: ({ matches }, { graph }) => matches.slice(0, 3).some((node) => graph.node(node).kind === "test"),
  },
  { name: "documentation", value: ({ kind }) => kind === "documentation" },
  { name: "locale", value: ({ kind }) => kind === "locale" },
  { name: "exampleOrMigration", value: ({ kind }) => kind === "example" || kind === "migration" },
  {
    name: "copy",
    value: ({ kind, sourcePath }) => kind === "generated" || kind === "vendored" || /\.d\.[cm]?ts$/.test(sourcePath),
  },
  {
    name: "dataFile",
    value: ({ isFile, sourcePath }) => isFile && DATA.test(sourcePath),
  },
  { name: "style", value: ({ sourcePath }) => /\.(?:css|scss|sass|less|styl)$/.test(sourcePath) },
  { name: "view", value: ({ sourcePath }) => VIEW.test(sourcePath) },
  {
    name: "matchIsFunction",
    value: ({ isFile, best }, { graph }) => isFile && CALLABLE.test(graph.node(best).kind ?? ""),
  },
  { name: "matchIsType", value: ({ isFile, best }, { graph }) => isFile && TYPE.test(graph.node(best).kind ?? "") },
  { name: "unparsed", value: ({ node }) => node.props.inventory === true },
  {
    name: "kindAskedFor",
    reason: "it is the kind of thing that the question asks for",
    value: ({ kind, node }, { byHeadline }) => {
      const own = kind === "product" ? [] : kindTerms(kind ?? `${node.labels[0]} ${node.kind ?? ""}`);
      return own.some((word) => byHeadline.terms.some(({ term }) => term.length > 2 && word.startsWith(term)));
    },
  },
  { name: "size", value: ({ node }, { graph }) => logScaled(graph.documentLength(node.index), 3000) },
  { name: "small", value: ({ node }, { graph }) => Math.exp(-graph.documentLength(node.index) / 100) },
  { name: "links", value: ({ node }, { graph }) => logScaled(graph.degree(node), 100) },
  { name: "depth", value: ({ isFile, sourcePath }) => isFile && logScaled(sourcePath.split("/").length - 1, 5) },
  { name: "bareRow", value: ({ isFile, isCode }) => isCode && !isFile },
  { name: "finding", value: ({ role }) => role === "finding" },
  {
    name: "sideFinding",
    value: ({ node: { labels, id, kind } }) =>
      labels[0] === "DocGap" || labels[0] === "TestGap" || id.endsWith(`#${kind}`),
  },
  { name: "feature", value: ({ node }) => node.labels[0] === "Feature" },
  { name: "codeRecord", value: ({ isCode, role }) => !isCode && role === "code" },
];

export const HISTORY_FEATURES: Feature[] = [
  {
    name: "commitMessages",
    reason: "the commits that changed it speak of the same",
    relative: true,
    value: ({ isFile, sourcePath }, query) => isFile && pathScoresOf(query)(sourcePath),
  },
  {
    name: "changes",
    relative: true,
    value: ({ isFile, sourcePath }, { history }) => isFile && Math.log1p(history.changeCount(sourcePath)),
  },
];
