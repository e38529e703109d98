import { readFile } from "node:fs/promises";
import { inProject } from "../scripts/lib/project.ts";
import { execute } from "./engines.ts";
import type { Job } from "./job.ts";

process.once("message", async (job: Job) => {
  const report = await execute(job, () => readFile(inProject("build/engine.wasm")));
  process.send?.(report, () => process.exit());
});
