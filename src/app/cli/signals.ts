/** Aborts at the first of the signals, so that the work can end in good order. A second one ends the process. */
function abortOn(...signals: NodeJS.Signals[]): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    for (const signal of signals) process.off(signal, stop);
    controller.abort();
  };
  for (const signal of signals) process.on(signal, stop);
  return controller.signal;
}

/** Ctrl-C, for a command that someone is waiting for. */
export const interruption = (): AbortSignal => abortOn("SIGINT");

/** Ctrl-C or SIGTERM, for a job or a server. */
export const termination = (): AbortSignal => abortOn("SIGINT", "SIGTERM");
