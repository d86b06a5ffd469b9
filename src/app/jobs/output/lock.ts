// One process at a time on an output file, and no wait after a crash.
// Each process leaves a claim and then looks for others, so two can never both miss each other.
import { randomInt } from "node:crypto";
import { mkdirSync, readdirSync, rmdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, OperationError } from "../../../base/errors.js";
import { isRunning } from "../../../base/process.js";

const HEARTBEAT_MS = 5000;
/** A claim expires after this long without a heartbeat: its process may be on another machine, or its id reused. */
const EXPIRY_MS = 30_000;
/** Two that start together both withdraw, and try again after a random pause. */
const ATTEMPTS = 5;
const CLAIM = /^(\d+)@(.*)$/;

export interface Lock {
  /** Throws if another process took over while this one was suspended. */
  confirm(): void;
  release(): void;
}

export async function lock(out: string): Promise<Lock> {
  const folder = `${out}.lock`;
  const host = encodeURIComponent(hostname());
  const own = `${process.pid}@${host}`;
  const touch = (): void => utimesSync(join(folder, own), new Date(), new Date());
  const withdraw = (): void => {
    ignoreFailure(() => rmSync(join(folder, own)));
    ignoreFailure(() => rmdirSync(folder));
  };
  const isLive = (claim: string): boolean => {
    const [, pid, machine] = CLAIM.exec(claim) ?? [];
    if (!pid || claim === own) return false;
    const touched = statSync(join(folder, claim), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - touched < EXPIRY_MS && (machine !== host || isRunning(Number(pid)))) return true;
    rmSync(join(folder, claim), { force: true });
    return false;
  };

  for (let attempt = 1; ; attempt++) {
    const holder = writeClaim(folder, own) ? readdirSync(folder).find(isLive) : "?";
    if (!holder) break;
    withdraw();
    if (attempt === ATTEMPTS)
      throw new OperationError(
        `Another run (process ${holder}) is writing ${out}. Wait for it, or choose another --out.`,
      );
    await sleep(randomInt(10, 100));
  }
  const heartbeat = setInterval(() => ignoreFailure(touch), HEARTBEAT_MS).unref();
  return {
    confirm(): void {
      try {
        touch();
      } catch (error) {
        throw codeOf(error) === "ENOENT" ? new OperationError(`Another run has taken over ${out}.`) : error;
      }
    },
    release(): void {
      clearInterval(heartbeat);
      withdraw();
    },
  };
}

/** False when a process that was leaving removed the folder in between. */
function writeClaim(folder: string, claim: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, claim), "");
    return true;
  } catch (error) {
    if (codeOf(error) === "ENOENT") return false;
    throw error;
  }
}

function ignoreFailure(tidy: () => void): void {
  try {
    tidy();
  } catch {
    // Whatever is left is stale to the next process, and a lost claim shows at the next write.
  }
}
