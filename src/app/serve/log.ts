/** One event. It names a key, and never holds a key, a question or an answer. */
export type Log = (event: Record<string, string | number | undefined>) => void;

/** A line of JSON on stderr for each event. */
export const logToStderr: Log = (event) => {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), ...event })}\n`);
};
