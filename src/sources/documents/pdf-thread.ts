// PDF.js runs on a thread of its own, so that a file which never ends, or fills the memory, costs only itself.
import { once } from "node:events";
import { createRequire } from "node:module";
import { type MessagePort, Worker } from "node:worker_threads";
import { codeOf, messageOf } from "../../base/errors.js";

export interface PdfLimits {
  milliseconds: number;
  megabytes: number;
  pages: number;
}

interface PdfPages {
  title: unknown;
  pageCount: number;
  /** Null for a page that cannot be read. */
  pages: (string | null)[];
}

type PdfReply = PdfPages | { failure: "encrypted" | "damaged" | "time" | "memory" | "crash"; detail?: string };

const POLL_MS = 50;
/** The thread is kept this long for the next file, since starting one takes longer than reading most. */
const IDLE_MS = 1000;

/** Its source is the thread's program, so it can use nothing outside itself. */
async function serve(unpdf: typeof import("unpdf"), port: MessagePort): Promise<void> {
  await unpdf.getResolvedPDFJS();
  port.on("message", async ({ bytes, limit }: { bytes: Uint8Array; limit: number }) => {
    try {
      const pdf = await unpdf.getDocumentProxy(bytes, { verbosity: 0 });
      const pages: (string | null)[] = [];
      for (let number = 1; number <= Math.min(limit, pdf.numPages); number++) {
        const content = await pdf
          .getPage(number)
          .then((page) => page.getTextContent())
          .catch(() => undefined);
        let [text, above, height] = ["", 0, 0];
        for (const item of content?.items ?? []) {
          if (!("str" in item)) continue;
          const y = item.transform[5] as number;
          // A wide gap, or a change of size, between two lines ends a paragraph or a heading.
          const isApart = above - y > 1.8 * item.height || height > 1.15 * item.height;
          if (item.str.trim() && text.endsWith("\n") && isApart) text += "\n";
          if (item.str.trim()) [above, height] = [y, item.height];
          text += item.str + (item.hasEOL ? "\n" : "");
        }
        pages.push(content ? text : null);
      }
      const metadata = await pdf.getMetadata().catch(() => undefined);
      const reply = {
        title: (metadata?.info as { Title?: unknown } | undefined)?.Title,
        pageCount: pdf.numPages,
        pages,
      };
      await pdf.loadingTask.destroy();
      port.postMessage(reply);
    } catch (error) {
      const { name, message } = error as Error;
      port.postMessage({ failure: name === "PasswordException" ? "encrypted" : "damaged", detail: message });
    }
  });
}

let idle: { worker: Worker; timer: NodeJS.Timeout } | undefined;
/** Files are read one at a time. */
let reading: Promise<unknown> = Promise.resolve();

export function extractPages(bytes: Uint8Array, limits: PdfLimits): Promise<PdfReply> {
  const reply = reading.then(() => ask(bytes, limits));
  reading = reply.catch(() => {});
  return reply;
}

function start(megabytes: number): Worker {
  const library = JSON.stringify(createRequire(import.meta.url).resolve("unpdf"));
  const program = `(${serve})(require(${library}), require("node:worker_threads").parentPort)`;
  // What the library prints must not reach standard output, which may be a protocol's.
  const options = { eval: true, execArgv: [], stdout: true, resourceLimits: { maxOldGenerationSizeMb: megabytes } };
  return new Worker(program, options).on("error", () => {});
}

async function ask(bytes: Uint8Array, { milliseconds, megabytes, pages }: PdfLimits): Promise<PdfReply> {
  clearTimeout(idle?.timer);
  const worker = idle?.worker ?? start(megabytes);
  idle = undefined;
  const stop = new AbortController();
  const [deadline, ceiling] = [Date.now() + milliseconds, process.memoryUsage.rss() + megabytes * 2 ** 20];
  // Inflated streams lie outside the heap, where the thread's own limit does not reach.
  const watch = setInterval(() => {
    if (Date.now() > deadline) stop.abort("time");
    else if (process.memoryUsage.rss() > ceiling) stop.abort("memory");
  }, POLL_MS);
  try {
    worker.postMessage({ bytes: new Uint8Array(bytes), limit: pages });
    const [reply] = await once(worker, "message", { signal: stop.signal });
    worker.unref();
    const timer = setTimeout(() => {
      idle = undefined;
      void worker.terminate();
    }, IDLE_MS);
    idle = { worker, timer: timer.unref() };
    return reply;
  } catch (error) {
    await worker.terminate();
    if (stop.signal.aborted) return { failure: stop.signal.reason };
    return { failure: codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY" ? "memory" : "crash", detail: messageOf(error) };
  } finally {
    clearInterval(watch);
  }
}
