/** The longest that a timer can wait. Node fires a longer one at once. */
const MAX_DEADLINE_MS = 2 ** 31 - 1;

interface Deadline {
  /** Aborts when the time is up, when the caller's signal does, and at `release`. */
  signal: AbortSignal;
  release(): void;
}

/** Unlike `AbortSignal.timeout`, this keeps the process alive, so that work which hangs is still ended and answered. */
export function startDeadline(ms: number, caller?: AbortSignal): Deadline {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, Math.min(ms, MAX_DEADLINE_MS));
  caller?.addEventListener("abort", abort);
  if (caller?.aborted) abort();
  return {
    signal: controller.signal,
    release(): void {
      clearTimeout(timer);
      caller?.removeEventListener("abort", abort);
      abort();
    },
  };
}
