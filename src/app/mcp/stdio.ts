// `mcp`: one client, on stdin and stdout.
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { withoutOversizedFrames } from "./frames.js";
import type { ServerView, WorkerOptions } from "./messages.js";
import { ClientRoots, findProject } from "./project.js";
import { createServer } from "./protocol.js";
import { WorkerProcess } from "./worker-process.js";

export interface StdioOptions extends Omit<WorkerOptions, "idPrefix"> {
  workspace?: string;
  view: ServerView;
  feedback: boolean;
  deadlineMs?: number;
}

/** Serves until stdin ends. */
export async function serve(options: StdioOptions, onError: (error: Error) => void): Promise<void> {
  const { workspace, view, feedback, deadlineMs, ...rest } = options;
  const worker = new WorkerProcess({ ...rest, idPrefix: "r-" });
  const roots = new ClientRoots();
  const input = process.stdin.pipe(withoutOversizedFrames((error) => void transport.send(error)));
  const transport: StdioServerTransport = new StdioServerTransport(input, process.stdout, { maxBufferSize: 2 ** 31 });
  const ended = new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve));
  const connection = serveStdio(
    ({ era }) =>
      createServer({
        view,
        deadlineMs,
        prepare: workspace === undefined ? (server, context) => roots.learn(server, context, era) : undefined,
        run(call, hooks) {
          const caller = { id: "", workspace: workspace ?? findProject(roots.folders), feedback };
          return worker.run({ type: "call", caller, call }, hooks);
        },
      }),
    { transport, onerror: onError },
  );
  await ended;
  await connection.close();
  worker.close();
}
