// The places where a job can run, each with their default flags.
import { fork } from "node:child_process";
import { copyFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { BROWSERS } from "../scripts/lib/browser.ts";
import { inProject } from "../scripts/lib/project.ts";
import { serve } from "../web/cli/server.ts";
import type { Job, Report } from "./job.ts";

export interface Host {
  name: string;
  run(job: Job): Promise<Report>;
  close(): Promise<void>;
}

export function nodeHost(): Host {
  return {
    name: `Node ${process.versions.node}`,
    run: (job) =>
      new Promise((resolve) => {
        const child = fork(inProject("bench/node-child.ts"));
        let report: Report = { output: "", milliseconds: NaN, error: "the process died" };
        child.on("message", (message: Report) => (report = message)).on("close", () => resolve(report));
        child.send(job);
      }),
    close: async () => {},
  };
}

export async function browserHost(name: keyof typeof BROWSERS): Promise<Host> {
  const folder = inProject("build/bench");
  await build({ entryPoints: [inProject("bench/browser-worker.ts")], outdir: folder, bundle: true, format: "esm" });
  const quickjs = fileURLToPath(import.meta.resolve("@jitl/quickjs-wasmfile-release-sync/wasm"));
  copyFileSync(quickjs, `${folder}/emscripten-module.wasm`);
  copyFileSync(inProject("build/engine.wasm"), `${folder}/engine.wasm`);
  const { url, server } = await serve(folder, 0, { "/": () => "<!doctype html>" });
  const browser = await BROWSERS[name]();
  return {
    name: `a worker of ${name} ${(await browser.version()).replace(/^.*\//, "")}`,
    async run(job) {
      const page = await browser.newPage();
      await page.goto(url);
      const report = await page.evaluate(
        (message) =>
          new Promise<Report>((resolve) => {
            const worker = new Worker("browser-worker.js", { type: "module" });
            worker.addEventListener("message", ({ data }) => resolve(data));
            worker.addEventListener("error", (event) =>
              resolve({ output: "", milliseconds: NaN, error: event.message }),
            );
            worker.postMessage(message);
          }),
        job,
      );
      await page.close();
      return report;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
