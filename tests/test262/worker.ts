import { parentPort, workerData } from "node:worker_threads";
import { runCase } from "./case.ts";

parentPort?.on("message", async (path: string) => {
  const tally = { called: 0, optimized: 0 };
  parentPort?.postMessage({ failure: await runCase(workerData, path, tally), tally });
});
