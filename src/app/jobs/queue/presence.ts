// Whether a queue has workers. They renew a key beside the queue's own: unlike CLIENT LIST, that needs no admin
// rights, and is seen only in the same database.
import { keyOf } from "./messages.js";
import type { Connection } from "./redis.js";

const RENEW_MS = 2000;
const LAPSE_MS = 10_000;

/** Says that a worker is here, until the function that it returns is called. */
export async function announce({ redis, name }: Connection, onError: (error: unknown) => void): Promise<() => void> {
  const renew = (): Promise<unknown> => redis.set(keyOf(name, "workers"), "1", "PX", LAPSE_MS);
  await renew();
  const timer = setInterval(() => redis.status === "ready" && renew().catch(onError), RENEW_MS);
  return () => clearInterval(timer);
}

export async function hasWorkers({ redis, name }: Connection): Promise<boolean> {
  return (await redis.exists(keyOf(name, "workers"))) > 0;
}
