import { downloadEngine } from "../engine/download.ts";
import { createRun } from "./run.ts";

// Bundlers find the files by these very expressions.
export const run = createRun({
  compileEngine: () => downloadEngine(new URL("./engine.wasm", import.meta.url)),
  compileInspector: () => downloadEngine(new URL("./inspector.wasm", import.meta.url)),
  startWorker(onReply, onError) {
    const worker = new Worker(new URL("./worker.js", import.meta.url));
    worker.addEventListener("message", ({ data }) => onReply(data));
    worker.addEventListener("error", () => onError(new Error("jitscope's worker did not load")));
    return worker;
  },
});
