import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { createRun } from "./run.ts";

export const run = createRun({
  compileEngine: async () => WebAssembly.compile(await readFile(new URL("engine.wasm", import.meta.url))),
  compileInspector: async () => WebAssembly.compile(await readFile(new URL("inspector.wasm", import.meta.url))),
  // The caller's own Node options, such as --input-type, are not for this worker.
  startWorker: (onReply, onError) =>
    new Worker(new URL("node-worker.js", import.meta.url), { execArgv: [] })
      .on("message", onReply)
      .on("error", onError),
});
