// The package's `run`, less what differs between Node and browsers.
import { printsWasm } from "../engine/download.ts";
import type { Reply, Request } from "../engine/request.ts";
import type { EngineEvent, run, RunResult } from "./types.js";

/** `setTimeout` takes a longer delay to mean none. */
const LONGEST_DELAY = 2 ** 31 - 1;
/** In megabytes. */
const [DEFAULT_HEAP, LARGEST_HEAP] = [512, 2048];

interface Platform {
  compileEngine(): Promise<WebAssembly.Module>;
  compileInspector(): Promise<WebAssembly.Module>;
  startWorker(
    onReply: (reply: Reply) => void,
    onError: (error: Error) => void,
  ): { postMessage(request: Request): void; terminate(): unknown };
}

function summarize(outcome: RunResult["outcome"], events: EngineEvent[]): RunResult {
  const output = events.map((event) => {
    if (event.event === "omitted") return `[${event.count} lines omitted]\n`;
    return event.event === "console" ? `${event.text}\n` : "";
  });
  const failure = events.find((event) => event.event === "failed");
  return { outcome, output: output.join(""), ...(failure && { error: failure.text }), events };
}

export function createRun(platform: Platform): typeof run {
  let compiled: WebAssembly.Module | undefined;
  return async (text, { language = "js", flags = [], timeLimit = 10_000, heapLimit, onEvent } = {}) => {
    if (typeof text !== "string") throw new TypeError("the source must be a string");
    if (language !== "js" && language !== "ts") throw new TypeError('language must be "js" or "ts"');
    if (!(timeLimit > 0)) throw new RangeError("timeLimit must be a positive number of milliseconds");
    if (heapLimit !== undefined && !(Number.isInteger(heapLimit) && heapLimit > 0 && heapLimit <= LARGEST_HEAP)) {
      throw new RangeError(`heapLimit must be a whole number of megabytes, from 1 to ${LARGEST_HEAP}`);
    }
    // The last flag wins, so none can raise a limit that the caller has set.
    const limit = `--max-heap-size=${heapLimit ?? DEFAULT_HEAP}`;
    const allFlags = heapLimit === undefined ? [limit, ...flags] : [...flags, limit];
    const engine = (compiled ??= await platform.compileEngine());
    const inspector = printsWasm(flags) ? await platform.compileInspector() : undefined;
    const events: EngineEvent[] = [];
    let timer: ReturnType<typeof setTimeout> | undefined;
    let worker: ReturnType<Platform["startWorker"]> | undefined;
    try {
      const outcome = await new Promise<RunResult["outcome"]>((resolve, reject) => {
        const receive = (reply: Reply) => {
          // The clock starts once the worker has loaded.
          timer ??= setTimeout(() => resolve("timed out"), Math.min(timeLimit, LONGEST_DELAY));
          if ("error" in reply) return reject(new Error(reply.error));
          if ("outcome" in reply) return resolve(reply.outcome);
          for (const line of reply.lines.split("\n").slice(0, -1)) {
            const event: EngineEvent = JSON.parse(line);
            events.push(event);
            onEvent?.(event);
          }
        };
        worker = platform.startWorker((reply) => {
          try {
            if (worker) receive(reply);
          } catch (error) {
            reject(error);
          }
        }, reject);
        const source = { name: `app.${language}`, text: text.replace(/^\ufeff/, "") };
        worker.postMessage({
          engine,
          inspector,
          source,
          language,
          flags: allFlags,
          format: "capped",
        });
      });
      return summarize(outcome, events);
    } finally {
      clearTimeout(timer);
      worker?.terminate();
      worker = undefined;
    }
  };
}
