// BullMQ and ioredis are optional, so they load here and nowhere else.
import { isIP } from "node:net";
import type { Cluster, Redis, RedisOptions } from "ioredis";
import { codeOf, InputError, messageOf, OperationError } from "../../../base/errors.js";
import { keyOf, queueName } from "./messages.js";

export interface Connection {
  bullmq: typeof import("bullmq");
  redis: Redis | Cluster;
  /** Without any password. */
  address: string;
  /** The repo's queue. */
  name: string;
  /** For BullMQ's queue and worker. */
  options: { connection: Redis | Cluster; skipVersionCheck: boolean };
}

interface Settings {
  /** The pause before another try at a connection that was lost, or null to give up. */
  retryStrategy(attempt: number): number | null;
  commandTimeout?: number;
}

/** What the server is, and what this user may ask it. */
interface Server {
  /** One command's keys must be in one slot: a cluster, or a proxy in front of one. */
  hasSlots: boolean;
  isCluster: boolean;
  /** INFO is among the `@dangerous` commands, which many users lack. */
  allowsInfo: boolean;
}

const CONNECT_TIMEOUT_MS = 5000;

/** The first connection is tried once. */
export async function connect(url: string, repo: string, settings: Settings): Promise<Connection> {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed?.hostname || !/^rediss?:$/.test(parsed.protocol) || !/^\/?\d*$/.test(parsed.pathname))
    throw new InputError("--queue takes a Redis URL, such as redis://queue.example:6379.");
  const address = `${parsed.protocol}//${parsed.host}${parsed.pathname.replace(/^\/0?$/, "")}`;
  const [bullmq, { Cluster, Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch(
    (error: unknown) => {
      if (!codeOf(error)?.endsWith("MODULE_NOT_FOUND")) throw error;
      throw new OperationError(
        "A queue needs two more packages. Install them beside graph-retriever: npm install bullmq ioredis",
      );
    },
  );

  // Node sends no server name unless it is given one, and an address may not be one.
  const servername = isIP(parsed.hostname.replace(/^\[|\]$/g, "")) ? undefined : parsed.hostname;
  const tls = parsed.protocol === "rediss:" ? { servername } : undefined;
  const probe = new Redis(url, { tls, lazyConnect: true, enableReadyCheck: false, retryStrategy: () => null });
  const server = await open(probe, address, () => examine(probe, repo));
  probe.disconnect();

  let connected = false;
  const retry = (attempt: number): number | null => (connected ? settings.retryStrategy(attempt) : null);
  const { host, port, username, password, family } = probe.options;
  const options = {
    tls,
    commandTimeout: settings.commandTimeout,
    enableReadyCheck: server.allowsInfo,
    maxRetriesPerRequest: null,
  } satisfies RedisOptions;
  const redis = server.isCluster
    ? new Cluster([{ host, port }], {
        lazyConnect: true,
        clusterRetryStrategy: retry,
        slotsRefreshTimeout: CONNECT_TIMEOUT_MS,
        // A certificate is for the name, and not for the address that it resolves to.
        dnsLookup: (name, resolved) => resolved(null, name),
        redisOptions: { ...options, username, password, family },
      })
    : new Redis(url, { ...options, lazyConnect: true, retryStrategy: retry });
  await open(redis, address, async () => {});
  connected = true;
  const name = queueName(repo, server.hasSlots);
  return { bullmq, redis, address, name, options: { connection: redis, skipVersionCheck: !server.allowsInfo } };
}

/** Connects and runs `first`, within the time limit. */
async function open<Result>(redis: Redis | Cluster, address: string, first: () => Promise<Result>): Promise<Result> {
  let cause: unknown;
  redis.on("error", (error) => {
    cause ??= error;
  });
  const silent = setTimeout(() => {
    cause ??= "it did not answer";
    redis.disconnect();
  }, CONNECT_TIMEOUT_MS);
  try {
    await redis.connect();
    const result = await first();
    if (cause) throw cause;
    return result;
  } catch (error) {
    if (redis.status !== "end") redis.disconnect();
    throw unreachable(address, cause ?? error);
  } finally {
    clearTimeout(silent);
  }
}

async function examine(redis: Redis, repo: string): Promise<Server> {
  const isRefused = (command: Promise<unknown>, refusal: RegExp): Promise<boolean> =>
    command.then(
      () => false,
      (error: unknown) => refusal.test(messageOf(error)) || Promise.reject(error),
    );
  const keys = ["wait", "active", "meta"].map((key) => keyOf(queueName(repo, false), key));
  const hasSlots = await isRefused(redis.exists(keys), /CROSSSLOT|^MOVED/);
  return {
    hasSlots,
    isCluster: hasSlots && !(await isRefused(redis.cluster("SLOTS"), /^ERR/)),
    allowsInfo: !(await isRefused(redis.info("server"), /^NOPERM|^ERR unknown command/)),
  };
}

export function unreachable(address: string, error: unknown): OperationError {
  const cause = (messageOf(error) || codeOf(error))?.replace(/\.$/, "") ?? "";
  return new OperationError(
    `Cannot use Redis at ${address} (${cause}). ${remedyFor(cause)}, run the same command again.`,
  );
}

function remedyFor(cause: string): string {
  if (/NOPERM|can't run this command/.test(cause)) return "Once its user has `~bull:* +@all -@admin -@dangerous`";
  if (/WRONGPASS|NOAUTH/.test(cause)) return "With the right user and password in the URL";
  if (/SELECT|DB index/.test(cause)) return "Without that database number in the URL";
  if (/altnames/.test(cause)) return "With the certificate's host name in the URL";
  if (/certificate/.test(cause)) return "With a valid certificate, whose authority NODE_EXTRA_CA_CERTS can name";
  return "Once it is back";
}
