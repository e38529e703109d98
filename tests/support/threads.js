// Runs programs in Node's worker threads. They share one compiled engine, which a process for each could not.
import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { inProject } from "../../scripts/lib/project.ts";
import { TIMEOUT } from "./corpus.js";

export const engine = new WebAssembly.Module(readFileSync(inProject("build/engine.wasm")));

/** Starting a thread takes longer than most programs do. Each run still gets an engine of its own. */
const idle = [];

function start() {
  const options = { execArgv: [] };
  return new Worker(inProject("build/node-worker.js"), options);
}

/** Gives how the run ended, and all that it wrote to either stream. */
export async function runInThread(name, text, flags, format = "text") {
  const worker = idle.pop() ?? start();
  let [output, timer] = ["", undefined];
  const outcome = await new Promise((resolve) => {
    timer = setTimeout(() => resolve("timed out"), TIMEOUT);
    worker.on("error", (error) => resolve(String(error)));
    worker.on("message", (reply) =>
      "lines" in reply ? (output += reply.lines) : resolve(reply.outcome ?? reply.error),
    );
    worker.postMessage({ engine, source: { name, text }, language: name.slice(-2), flags, format });
  });
  clearTimeout(timer);
  worker.removeAllListeners("message").removeAllListeners("error").unref();
  if (outcome === "finished") idle.push(worker);
  else await worker.terminate();
  return { outcome, output };
}
