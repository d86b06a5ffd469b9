import { expect, test } from "vitest";
import { extractedWorkspace, open } from "../../support/checkouts.js";
import { graphWorkspace } from "../../support/ontology.js";

const said = ({ source, type, target }) => `${source} ${type} ${target}`;

test("a row has the edges that join it to the nodes which the filter names", async () => {
  const nodes = [..."abcd"].map((id) => ({ id }));
  const edges = [
    ["b", "CALLS", "a"],
    ["c", "IMPORTS", "b"],
  ];
  const retriever = await open(graphWorkspace(nodes, edges));
  const paths = async (options) =>
    (await retriever.list(options)).results.map(({ node_id, path }) => [node_id, path?.map(said)]);
  expect(await paths({ where: { near: "a" } })).toEqual([
    ["b", ["b CALLS a"]],
    ["c", ["b CALLS a", "c IMPORTS b"]],
  ]);
  expect(await paths({ where: { id: "d" }, not: { linked_to: "a" } })).toEqual([["d", undefined]]);
});

test("an empty list says when its edge type is unknown", async () => {
  const retriever = await open(graphWorkspace([{ id: "a" }, { id: "b" }], [["a", "WATERS", "b"]]));
  const warningsFor = async (key) => (await retriever.list({ where: { [key]: "a" } })).warnings;
  expect(await warningsFor("out:CALS")).toEqual([expect.stringContaining("CALS")]);
  expect([await warningsFor("out:CALLS"), await warningsFor("out:WATERS")]).toEqual([[], []]);
});

const POST = {
  "mail.py": "def send_email(to): ...\n",
  "users.py": [
    "from mail import send_email",
    "def welcome(a):",
    '    """Send an email to whoever has just joined."""',
    "    send_email(a)",
    "",
  ].join("\n"),
  "bills.py": [
    "from mail import send_email as post",
    "def remind(a):",
    '    """Once called send_email twice."""',
    "    post(a)",
    "",
  ].join("\n"),
};

const { workspace: post } = await extractedWorkspace({ post: POST });

test("a set of callers has its edges in the trace, and quotes each call", async () => {
  const retriever = await open(post);
  const { answer, trace } = await retriever.retrieve("who calls send_email");
  expect(answer.map(({ excerpt, excerpt_cite }) => [excerpt, excerpt_cite])).toEqual([
    ["post(a)", "bills.py:4"],
    ["send_email(a)", "users.py:4"],
  ]);
  expect(trace[0].walked.map(({ source }) => source)).toEqual(answer.map(({ node_id }) => node_id));
});

test("an excerpt has a name whole, rather than its parts", async () => {
  const retriever = await open(post);
  const { results } = await retriever.search("uses of send_email", { where: { title: "welcome" } });
  expect(results[0].excerpt).toBe("send_email(a)");
});
