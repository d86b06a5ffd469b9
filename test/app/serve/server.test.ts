import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { addKey, revokeKey } from "../../../src/app/serve/keys.js";
import { answering, suggestionFor } from "../../support/birds.js";
import { jsonl, scratchFolder, writeFiles } from "../../support/files.js";
import { startServer } from "../../support/serve.js";

/** Whatever belongs to the vault has this word, and nothing that the shop's key sends does. */
const SECRET = /vault|bullion/i;
const SLOW = { text: "^(a+)+$", regex: true };
const route = (repo, name, more) => ({
  id: `${repo} java Api controller-method:${name}`,
  kind: "controller-method",
  descriptor: name,
  path: "Api.java:3",
  ...more,
});
const ORDER = route("shop", "placeOrder", { metadata: { route: "/api/orders", http_method: "POST" } });
const BUYERS = ["buyBullion", "sellBullion"].map((name) =>
  route("vault", name, { text: "Places an order for bullion." }),
);

function twoRepos() {
  const workspace = writeFiles(scratchFolder(), {
    "lineage/shop/nodes.jsonl": jsonl([
      ORDER,
      { id: "cart", title: "Cart", text: "A cart holds an order." },
      { id: "slow", text: `${"a".repeat(80)}!` },
      { id: "pointer", kind: "service", path: "lineage/safe/nodes.jsonl:1" },
    ]),
    "lineage/shop/manifest.yaml": "source_root: .\n",
    "lineage/safe/nodes.jsonl": jsonl([{ id: "ledger", text: "Counts the bullion." }]),
    "lineage/vault/nodes.jsonl": jsonl([...BUYERS, { id: "carts-of-bullion", title: "Carts" }]),
    "lineage/vault/edges.jsonl": jsonl(BUYERS.map(({ id }) => ({ src: id, type: "CALLS", dst: ORDER.id }))),
    "lineage/vault-broken/manifest.yaml": "format_version: 99\n",
  });
  return { workspace, file: join(scratchFolder(), "keys.json") };
}

describe("one server", () => {
  let [workspace, file, server, keys] = [];
  beforeAll(async () => {
    ({ workspace, file } = twoRepos());
    keys = {
      shop: await addKey(file, "shop", ["shop"], false),
      both: await addKey(file, "both", ["shop", "vault"], true),
    };
    server = await startServer(workspace, file, "--allow-origin", "https://wiki.example/");
  });
  afterAll(() => server.stop());

  test("serves the ten tools on loopback, in either view and either protocol, with a health route", async () => {
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
    const { client, call } = await server.connect(keys.shop);
    expect((await client.listTools()).tools).toHaveLength(10);
    expect((await call("retrieve", { question: "What does a cart hold?" })).answer[0].node_id).toBe("cart");
    const later = await server.connect(keys.shop, "?view=text", { versionNegotiation: { mode: "auto" } });
    expect(await later.call("node", { id: "cart" })).toContain("A cart holds an order.");
    const health = await fetch(server.url.replace("/mcp", "/health"));
    expect(await health.json()).toEqual({ status: "ok", version: expect.any(String) });
  });

  test.each(["json", "text"])("no road leads from one key's repo to another's, in the %s view", async (view) => {
    const [shop, both] = [
      await server.connect(keys.shop, `?view=${view}`),
      await server.connect(keys.both, `?view=${view}`),
    ];
    const said = (caller, name, input) => caller.call(name, input).then(JSON.stringify, ({ message }) => message);
    const roads = [
      ["search", { text: "order", repo: "all" }],
      ["search", { text: "Places", regex: true, repo: "all" }],
      ["retrieve", { question: "What places an order?", repo: "all", feedback: false }],
      ["impact", { subject: "placeOrder", repo: "shop" }],
      ["ownership", { subject: "POST /api/orders", repo: "shop" }],
      ["node", { id: "cart", repo: "vaul" }],
      ["node", { id: "cart", repo: "all" }],
      ["node", { id: "cart" }],
    ];
    for (const [name, input] of roads) {
      // The key that may see both shows that the road is there.
      expect([name, await said(both, name, input)]).toEqual([name, expect.stringMatching(SECRET)]);
      expect([name, await said(shop, name, input)]).toEqual([name, expect.not.stringMatching(SECRET)]);
    }
    const inSession = await shop.begin("What places an order?");
    for (const [caller, name, input] of [
      [inSession, "impact", { subject: "placeOrder" }],
      [shop, "node", { id: ["carts", "pointer", "lineage/safe/nodes.jsonl:1-1"] }],
      [shop, "search", { text: "Counts", regex: true }],
      [shop, "bundle", { task: "pointer order" }],
      [shop, "dedup", { text: "Places an order" }],
    ])
      expect(await said(caller, name, input)).not.toMatch(SECRET);
    const refusal = (repo) => said(shop, "search", { text: "order", repo }).then((text) => text.replace(repo, ""));
    expect([await refusal("vault"), await refusal("../vault")]).toEqual(Array(2).fill(await refusal("nowhere")));
  });

  test("a retrieval_id and a cursor serve only the key that got them", async () => {
    const [shop, both] = [await server.connect(keys.shop), await server.connect(keys.both)];
    const { retrieval_id, call } = await both.begin("bullion", { repo: "vault" });
    await expect(shop.call("node", { id: "cart", retrieval_id })).rejects.toThrow("No retrieval has the id");
    await expect(shop.call("finish", { ...answering(), retrieval_id })).rejects.toThrow("No retrieval has the id");
    expect((await call("node", { id: "carts-of-bullion" })).title).toBe("Carts");
    const asked = { subject: "POST /api/orders", repo: "shop", limit: 1 };
    const { next_cursor: cursor } = await both.call("ownership", asked);
    expect(JSON.stringify(await both.call("ownership", { ...asked, limit: 9, cursor }))).toMatch(SECRET);
    await expect(shop.call("ownership", { ...asked, cursor })).rejects.toThrow("cursor");
  });

  test("a caller chooses no path, planner or model, and leaves feedback only if its key may", async () => {
    const [shop, both] = [await server.connect(keys.shop), await server.connect(keys.both)];
    for (const name of ["workspace", "source", "planner", "model"])
      await expect(shop.call("retrieve", { question: "cart", [name]: "claude" })).rejects.toThrow(name);
    const suggests = async (caller) => {
      const { call } = await caller.begin("What does a cart hold?", { repo: "shop", feedback: true });
      await call("finish", { ...answering("cart"), suggestions: [suggestionFor("cart")] });
      return existsSync(join(workspace, "lineage/shop/retrieval-feedback"));
    };
    expect([await suggests(shop), await suggests(both)]).toEqual([false, true]);
  });

  test("refuses a missing or wrong key, a strange Origin, a large body and a batch, each with its reason", async () => {
    const large = "x".repeat(2 ** 20 + 1);
    const replies = await Promise.all([
      server.post(undefined),
      server.post(JSON.parse(readFileSync(file, "utf8")).keys[0].sha256),
      server.post(keys.shop, undefined, { origin: "https://elsewhere.example" }),
      server.post(keys.shop, large),
      server.post(keys.shop, new Blob([large]).stream()),
      server.post(keys.shop, "[]"),
      server.post(keys.shop, "{"),
    ]);
    expect(replies.map(({ status }) => status)).toEqual([401, 401, 403, 413, 413, 400, 400]);
    for (const reply of replies) expect((await reply.json()).error.message).toMatch(/key|Origin|body|message/);
    const allowed = await server.post(keys.shop, undefined, { origin: "https://wiki.example" });
    expect([allowed.status, allowed.headers.get("access-control-allow-origin")]).toEqual([200, "https://wiki.example"]);
  });

  test("a key is added and revoked with no restart, and a damaged file admits nobody", async () => {
    const key = await addKey(file, "guest", ["shop"], false);
    const { call } = await server.connect(key);
    expect((await call("node", { id: "cart" })).title).toBe("Cart");
    await revokeKey(file, "guest");
    await expect(call("node", { id: "cart" })).rejects.toThrow();
    expect((await server.post(key)).status).toBe(401);
    const text = readFileSync(file, "utf8");
    writeFileSync(file, "{");
    expect((await server.post(keys.shop)).status).toBe(503);
    writeFileSync(file, text);
  });

  test("one key's slow calls hold up no other's, and one that waits can be cancelled", async () => {
    const [shop, both] = [await server.connect(keys.shop), await server.connect(keys.both)];
    const order = [];
    const controller = new AbortController();
    const { signal } = controller;
    const slow = [1, 2, 3, 4].map(() => shop.call("search", SLOW, { signal }).catch(() => order.push("slow")));
    await shop.client.ping();
    const waiting = shop.call("traverse", { id: "cart" }, { signal }).catch(() => "cancelled");
    await both.call("node", { id: "cart", repo: "shop" });
    order.push("quick");
    controller.abort();
    await Promise.all([...slow, waiting]);
    // Had it waited its turn, three would have come before it.
    expect(order.indexOf("quick")).toBeLessThan(3);
    await expect
      .poll(() => server.log.filter((line) => line.includes('"traverse"')), { timeout: 20_000 })
      .toEqual([expect.stringContaining("cancelled")]);
  });

  test("takes in changed files, and logs names but no key or question", async () => {
    const { call } = await server.connect(keys.shop);
    appendFileSync(join(workspace, "lineage/shop/nodes.jsonl"), jsonl([{ id: "trolley" }]));
    await expect
      .poll(async () => (await call("search", { text: "trolley" })).total, { timeout: 20_000, interval: 300 })
      .toBe(1);
    const log = server.log.join("\n");
    expect(log).toContain('"key":"shop","tool":"search"');
    expect(log).not.toMatch(/grk_|trolley/);
  });
});

test("a key over its rate is refused, another is served, and SIGTERM lets a call in hand finish", async () => {
  const { workspace, file } = twoRepos();
  const [busy, calm] = [await addKey(file, "busy", ["shop"], false), await addKey(file, "calm", ["shop"], false)];
  const server = await startServer(workspace, file, "--rate", "8", "--workers", "1");
  onTestFinished(() => server.stop());
  const replies = await Promise.all(Array.from({ length: 10 }, () => server.post(busy)));
  const refused = replies.filter(({ status }) => status === 429);
  expect(refused.map(({ headers }) => Number(headers.get("retry-after")) > 0)).toEqual([true, true]);

  const { call } = await server.connect(calm);
  await call("node", { id: "cart" });
  const onprogress = () => server.child.killed || server.child.kill("SIGTERM");
  await expect(call("search", SLOW, { onprogress })).rejects.toThrow("takes too long");
  expect(await server.exited).toEqual([0, null]);
});
