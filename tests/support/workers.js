// Runs programs in the page's worker without the page, which is quicker.
import { after } from "node:test";
import { BROWSERS } from "../../scripts/lib/browser.ts";
import { inProject } from "../../scripts/lib/project.ts";
import { serve } from "../../web/cli/server.ts";
import { TIMEOUT } from "./corpus.js";

async function runInWorker({ timeout, ...request }) {
  const engine = await (globalThis.engine ??= WebAssembly.compileStreaming(fetch("engine.wasm")));
  const worker = new Worker("worker.js");
  let output = "";
  return new Promise((resolve) => {
    setTimeout(() => resolve({ outcome: "timed out", output }), timeout);
    worker.addEventListener("message", ({ data }) => {
      if ("lines" in data) output += data.lines;
      else resolve({ outcome: data.outcome ?? data.error, output });
    });
    worker.postMessage({ engine, ...request });
  }).finally(() => worker.terminate());
}

/** Launches a browser for this test file. Returns a function that runs one program there. */
export async function startWorkers(browserName) {
  const { url, server } = await serve(inProject("build"), 0, { "/": () => "<!doctype html>" });
  const browser = await BROWSERS[browserName]();
  after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage();
  await page.goto(url);
  return (name, text, flags = [], timeout = TIMEOUT) =>
    page.evaluate(runInWorker, { source: { name, text }, language: name.slice(-2), flags, format: "text", timeout });
}
