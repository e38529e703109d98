import { parentPort, workerData } from "node:worker_threads";
import { runCase } from "./case.ts";

parentPort?.on("message", async (path: string) => parentPort?.postMessage(await runCase(workerData, path)));
