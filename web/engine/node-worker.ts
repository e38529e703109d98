import { parentPort } from "node:worker_threads";
import { awaitRequest } from "./request.ts";

const handle = awaitRequest((reply) => parentPort?.postMessage(reply));
parentPort?.on("message", handle);
