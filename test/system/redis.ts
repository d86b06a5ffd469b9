import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createSecureContext, createServer as createTlsServer } from "node:tls";
import { Redis } from "ioredis";
import { onTestFinished, vi } from "vitest";
import { scratchFolder } from "../support/files.js";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** A redis-server of the test's own on a free loopback port, which it may stop and start again. */
export async function ownRedis(...settings) {
  const port = await freePort();
  let stop = async () => {};
  const start = () =>
    new Promise((ready, fail) => {
      const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", ...settings];
      const server = spawn("redis-server", args, { cwd: scratchFolder() });
      const closed = new Promise((done) => server.on("close", done));
      stop = async () => {
        server.kill("SIGKILL");
        await closed;
      };
      server.on("error", (error) => fail(new Error(`These tests need redis-server: ${error.message}`)));
      server.on("exit", (status) => fail(new Error(`redis-server exited with ${status}`)));
      server.stdout.on("data", (chunk) => String(chunk).includes("Ready to accept") && ready());
    });
  onTestFinished(() => stop());
  await start();
  return { port, url: `redis://127.0.0.1:${port}`, start, stop: () => stop() };
}

export const redisUrl = async () => process.env.REDIS_URL || (await ownRedis()).url;

/** Three nodes that share the slots. Each has a client with every right. */
export async function ownCluster(...settings) {
  const nodes = [];
  for (const [first, last] of [
    [0, 5000],
    [5001, 11000],
    [11001, 16383],
  ]) {
    const bus = await freePort();
    const node = await ownRedis("--cluster-enabled", "yes", "--cluster-port", String(bus), ...settings);
    const client = new Redis(node.url).on("error", () => {});
    onTestFinished(() => client.disconnect());
    await client.call("CLUSTER", "ADDSLOTSRANGE", first, last);
    for (const other of nodes) await client.call("CLUSTER", "MEET", "127.0.0.1", other.port, other.bus);
    nodes.push({ ...node, bus, client });
  }
  for (const { client } of nodes)
    await vi.waitUntil(async () => (await client.cluster("INFO")).includes("cluster_state:ok"), { timeout: 50_000 });
  return nodes;
}

/** TLS in front of a Redis, as hosts run it: a client that sends no server name gets no certificate. */
export async function behindTls({ port }) {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(scratchFolder(), name));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost -days 1";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  const context = createSecureContext({ key: readFileSync(key), cert: readFileSync(cert) });
  const SNICallback = (name, choose) => choose(null, name === "localhost" ? context : undefined);
  const front = createTlsServer({ SNICallback }, (client) => {
    pipeline(client, connect(port, "127.0.0.1"), client, () => {});
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void front.close());
  return { url: `rediss://localhost:${front.address().port}`, authority: cert };
}
