// The programs also run in the page's own worker, whose stack is half the size of Node's.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { launchChromium } from "../scripts/lib/browser.ts";
import { inProject } from "../scripts/lib/project.ts";
import { serve } from "../web/cli/server.ts";
import { assertSameOutput, describeCases, limitsFor, readCorpus, TIMEOUT } from "./support/corpus.js";

const { url, server } = await serve(inProject("build"), 0, { "/": () => "<!doctype html>" });
const browser = await launchChromium();
after(() => Promise.all([browser.close(), server.close()]));
const page = await browser.newPage();
await page.goto(url);
const engine = await page.evaluateHandle(() => WebAssembly.compileStreaming(fetch("engine.wasm")));

function runInWorker({ timeout, ...request }) {
  const worker = new Worker("worker.js");
  let output = "";
  return new Promise((resolve) => {
    setTimeout(() => resolve({ outcome: "timed out", output }), timeout);
    worker.addEventListener("message", ({ data }) => {
      if ("lines" in data) output += data.lines;
      else resolve({ outcome: data.outcome ?? data.error, output });
    });
    worker.postMessage(request);
  }).finally(() => worker.terminate());
}

const cases = Object.entries({ default: [], "eager-jit": ["--eager-jit"] }).flatMap(([mode, flags]) =>
  readCorpus("programs", ".out").map(({ name, path, recorded }) => [
    `${mode} ${name}`,
    async () => {
      const { outcome, output } = await page.evaluate(runInWorker, {
        engine,
        source: { name, text: readFileSync(path, "utf8") },
        language: name.slice(-2),
        flags: [...flags, ...limitsFor(name)],
        format: "text",
        timeout: TIMEOUT,
      });
      assert.equal(outcome, "finished", `${outcome}: ${output.split("\n\n").at(-1)}`);
      assertSameOutput(output, recorded);
    },
  ]),
);
describeCases("chromium", cases);
