import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../support/files.js";

/** A redis-server of the test's own on a free loopback port, which it may stop and start again. */
export async function ownRedis(...settings) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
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
  return { url: `redis://127.0.0.1:${port}`, start, stop: () => stop() };
}

export const redisUrl = async () => process.env.REDIS_URL || (await ownRedis()).url;
