import { execute } from "./engines.ts";
import type { Job } from "./job.ts";

const reply = postMessage.bind(globalThis);
addEventListener("message", async ({ data }: MessageEvent<Job>) => {
  reply(await execute(data, async () => (await fetch("engine.wasm")).arrayBuffer()));
});
