import { join } from "node:path";
import { expect, test } from "vitest";
import { tellsOtherwise } from "../../src/query/plans/commit-fit.js";
import { readHistoryQuestion } from "../../src/query/plans/history.js";
import { periodIn } from "../../src/query/plans/period.js";
import { extract } from "../../src/sources/code/extract.js";
import { wordsOf } from "../query/plans/words.js";
import { git, open } from "../support/checkouts.js";
import { scratchFolder, writeFiles } from "../support/files.js";
import { commitAs, emptyRepository } from "../support/history.js";

const mailer = (attempts, subject) =>
  `def send_receipt(order):\n    attempts = ${attempts}\n    return order\n\n` +
  `\ndef subject_line():\n    return "${subject}"\n`;
const REASON = "The relay greylists a new sender, so the first four tries bounce.";

async function shop() {
  const workspace = scratchFolder();
  const root = emptyRepository(writeFiles(join(workspace, "shop"), { "README.md": "# Shop\n" }));
  const on = (day) => `2024-03-${day}T10:00:00+00:00`;
  const start = commitAs(root, "Mail receipts", { "mail.py": mailer(2, "Hi"), "tax.py": "RATE = 1\n" }, on("01"));
  const retry = commitAs(
    root,
    `Retry receipts five times\n\nSee #4.\n\n${REASON}`,
    { "mail.py": mailer(5, "Hi") },
    on("02"),
  );
  git(root, "mv", "mail.py", "receipts.py");
  const move = commitAs(root, "Rename the module", {}, on("03"));
  const reword = commitAs(root, "Reword", { "receipts.py": mailer(5, "Thanks") }, on("04"));
  const tax = commitAs(root, "Follow the new levy", { "billing/vat.py": "VAT = 21\n" }, on("05"));
  await extract({ dir: root, workspace, repo: "shop" });
  return { workspace, root, start, retry, move, reword, tax };
}

const at = await shop();
const ask = async (question, { workspace } = at) => (await open(workspace)).retrieve(question);
const shas = ({ answer }) => answer.map(({ node_id }) => node_id.replace("commit:", ""));

test("why is answered with the commit, and the paragraph that gives the reason", async () => {
  const { answer, related, plan } = await ask("Why did we go to five retries for receipts?");
  expect(plan?.type).toBe("history");
  expect(answer[0]).toMatchObject({
    node_id: `commit:${at.retry}`,
    label: "Commit",
    title: "Retry receipts five times",
    excerpt: REASON,
    excerpt_cite: `git:${at.retry.slice(0, 12)}:5`,
  });
  expect(related.map(({ location }) => location?.path)).toContain("receipts.py");
});

test("a commit is found by the lines that it changed, when its message has none of the words", async () => {
  expect(shas(await ask("when did VAT become 21?"))[0]).toBe(at.tax);
});

test("a symbol's commits are those of its own lines, across a rename", async () => {
  const last = await ask("Who last changed send_receipt?");
  expect([shas(last), last.confidence]).toEqual([[at.retry, at.start], "HIGH"]);
  expect(last.summary).toContain("2024-03-02, by test");
  expect(shas(await ask("When was subject_line added?"))).toEqual([at.start, at.reword]);
});

test("lines are followed from where they are now, in a file with uncommitted edits", async () => {
  const own = await shop();
  writeFiles(own.root, { "receipts.py": `${"import os\n".repeat(5)}${mailer(5, "Thanks")}` });
  await extract({ dir: own.root, workspace: own.workspace, repo: "shop" });
  expect(shas(await ask("Who last changed send_receipt?", own))).toEqual([own.retry, own.start]);
});

test("what changed lately, in all, in a file or folder, and in a period", async () => {
  expect(shas(await ask("What changed lately?"))).toEqual([at.tax, at.reword, at.move, at.retry, at.start]);
  expect(shas(await ask("what has changed in tax.py recently"))).toEqual([at.start]);
  expect(shas(await ask("recent commits in billing"))).toEqual([at.tax]);
  expect(shas(await ask("What changed since 2024-03-04?"))).toEqual([at.tax, at.reword]);
  expect(await ask("What changed in the last two weeks?")).toMatchObject({ answer: [], plan: { type: "history" } });
});

test("a bare why gives the code first, and then the commit", async () => {
  const { answer } = await ask("Why are receipts retried five times?");
  expect([answer[0].location?.path, answer[1].node_id]).toEqual(["receipts.py", `commit:${at.retry}`]);
});

test("a subject that no commit has is not answered with one", async () => {
  const { answer } = await ask("Why did we drop Kafka?");
  expect(answer.filter(({ label }) => label === "Commit")).toEqual([]);
});

test("a commit that added a thing is a weak answer to why it was removed", async () => {
  expect(await ask("When did we start to follow the levy?")).toMatchObject({ confidence: "HIGH" });
  const { confidence, confidence_reason } = await ask("When did we drop the levy?");
  expect([confidence, confidence_reason]).toEqual(["LOW", expect.stringContaining("another kind")]);
  expect(tellsOtherwise("when did we lower the limit", "Raise the limit")).toBe(true);
  expect(tellsOtherwise("when did we raise the limit", "Increase the limit")).toBe(false);
});

test("what is named has its recent commits, though the other words are in none", async () => {
  const result = await ask("brief me on recent work in tax.py");
  expect([shas(result)[0], result.confidence]).toEqual([at.start, "MEDIUM"]);
});

test("with no git, a question about the past says so", async () => {
  const workspace = scratchFolder();
  await extract({ dir: writeFiles(join(workspace, "shop"), { "mail.py": mailer(2, "Hi") }), workspace, repo: "shop" });
  expect((await ask("When did we add send_receipt?", { workspace })).warnings.join()).toContain("no git history");
});

test("commits are nodes, and do not crowd a search that does not ask for them", async () => {
  const retriever = await open(at.workspace);
  const node = await retriever.node(at.retry.slice(0, 7));
  expect(node).toMatchObject({ node_id: `commit:${at.retry}`, props: { files: ["receipts.py"] } });
  expect(node.sections[0].text).toContain(REASON);
  const { results } = await retriever.neighbours(node.node_id);
  expect(results).toMatchObject([{ location: { path: "receipts.py" }, via: { type: "CHANGED" } }]);
  expect((await retriever.search("greylists relay")).results).toEqual([]);
  expect((await retriever.search("greylists relay", { labels: ["commit"] })).results[0].node_id).toBe(node.node_id);
  expect(shas(await retriever.retrieve(`what did ${at.retry.slice(0, 8)} do?`))).toEqual([at.retry]);
});

test("a commit that was rewritten after indexing is not cited", async () => {
  const own = await shop();
  const retriever = await open(own.workspace, { refresh: false });
  git(own.root, "commit", "-q", "--amend", "-m", "Follow the levy");
  const result = await retriever.retrieve("What changed lately?");
  expect(shas(result)).toEqual([own.reword, own.move, own.retry, own.start]);
  expect(result.warnings.join()).toContain(`git:${own.tax.slice(0, 12)}`);
});

test("impact lists apart the files that usually change with the subject", async () => {
  const own = await shop();
  for (const n of [2, 3, 4]) commitAs(own.root, "Rate", { "tax.py": `RATE = ${n}\n`, "rates.csv": `${n}` });
  await extract({ dir: own.root, workspace: own.workspace, repo: "shop" });
  const { changed_with } = await (await open(own.workspace)).impact("tax.py");
  expect(changed_with).toEqual([{ path: "rates.csv", with: "tax.py", commits: 3, share: 0.75 }]);
});

test.each([
  ["What was the rationale for the queue?", "why"],
  ["how come we poll", "why"],
  ["The list is capped. Was that on purpose?", "why"],
  ["Why is it a string instead of an enum", "why"],
  ["which commit introduced the cache", "when"],
  ["since when do we sign cookies", "when"],
  ["who wrote the importer", "who"],
  ["last 5 commits", "recent"],
  ["how old is the importer", "when"],
  ["which release brought dark mode", "when"],
  ["do you remember when the cart became a table", "when"],
  ["have we ever signed cookies?", "when"],
  ["show the patch that dropped gzip", "when"],
  ["whatever happened to the XML export", "why"],
  ["when'd we sign cookies", "when"],
  ["where did the gzip flag come from?", "why"],
  ["who built the importer", "who"],
  ["any work on billing lately?", "recent"],
  ["has anyone edited mail.py recently", "recent"],
  ["why was mail.py split", "why"],
  ["why is the timeout no longer a setting", "why"],
  ["what made the team give up the queue", "why"],
  ["explain the decision to drop gzip", "why"],
  ["tell me how the importer came about", "why"],
  ["at what stage did carts become tables", "when"],
  ["who is the author of the importer", "who"],
  ["what have people been working on this month", "recent"],
])("%s is about history", (question, asks) =>
  expect(readHistoryQuestion(wordsOf(question))).toMatchObject({ asks, sure: true }),
);

test.each([
  "Why does the upload fail with a 500?",
  "why does this happen after logout",
  "why did my export crash",
  "Why do we get duplicate rows twice a day?",
  "When is the reminder sent?",
  "when is an item added to the cart",
  "Where is the reason for a refund stored?",
  "how is the revision history of a page shown",
  "who calls send_receipt",
  "anyone know when the reminder is mailed",
  "what happened to my export, it is missing",
  "uploads keep failing lately",
  "which posts are shown as updated recently",
  "how old is a session when it expires",
  "what happens to a post when its author is removed",
  "do you know when cached pages expire",
  "What breaks if I change the cache?",
  "how does the shop know who created a cart",
  "which job purges deleted carts",
  "who is the author of a review",
  "what is the reason field for",
  "what is the purpose of the importer",
  "how new users are greeted",
  "how far does the crawler go",
  "Changes to the cart are lost",
  "When someone leaves, what they wrote is hidden. Find that.",
  "I have no idea why uploads are slow",
  "what happens when we removed a user, are the posts kept",
])("%s is about the code", (question) => expect(readHistoryQuestion(wordsOf(question))).toBeUndefined());

test.each([
  ["in the last 3 days", { since: "2024-03-07" }],
  ["yesterday", { since: "2024-03-09" }],
  ["in 2023", { since: "2023-01-01", until: "2024-01-01" }],
  ["in December 2023", { since: "2023-12-01", until: "2024-01-01" }],
  ["after 2024-02-29", { since: "2024-03-01" }],
])("the period %s", (text, period) => expect(periodIn(text, new Date("2024-03-10T12:00Z"))).toMatchObject(period));
