// `npm run footprint`: what a visitor downloads and waits for, and the memory that programs take.
import { readFileSync } from "node:fs";
import { deflateRawSync, gzipSync } from "node:zlib";
import type { Browser, Page } from "playwright-core";
import createBindings from "../build/bindings.js";
import { splitArguments } from "../scripts/lib/arguments.ts";
import { launchChromium } from "../scripts/lib/browser.ts";
import { buildEngine } from "../scripts/lib/engine.ts";
import { fail, inProject } from "../scripts/lib/project.ts";
import { buildSite } from "../scripts/lib/site.ts";
import type { EngineEvent } from "../web/api/types.d.ts";
import { serve } from "../web/cli/server.ts";
import { refuseImport, Session } from "../web/engine/session.ts";
import { callOnNewStack } from "../web/engine/stacks.ts";
import { browserHost } from "./hosts.ts";
import { PROGRAMS } from "./programs.ts";

const USAGE = `Usage: npm run footprint -- [PART...] [--no-build]

  download  Gzipped sizes of the engine and of the page's first screen.
  latency   Starting the engine, and from Run to the first output.
  watching  The speed of the libraries in the page, against a worker that nobody watches.
  heap      Peak memory against live data, on Octane and the libraries.`;

const SAMPLES = 21;
const megabytes = (bytes: number) => (bytes / 1e6).toFixed(bytes < 1e7 ? 2 : 0);
const median = (samples: number[]) => samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? NaN;
const readEngine = () => readFileSync(inProject("build/engine.wasm"));

async function sample(count: number, measure: () => Promise<number>): Promise<number[]> {
  const samples = [];
  while (samples.length < count) samples.push(await measure());
  return samples;
}

async function withSite(use: (browser: Browser, url: string) => Promise<void>): Promise<void> {
  const [{ url, server }, browser] = await Promise.all([serve(inProject("dist")), launchChromium()]);
  await use(browser, url);
  await Promise.all([browser.close(), server.close()]);
}

async function finished(page: Page): Promise<number> {
  const status = page.getByText(/^Finished in \d+ ms$/);
  return Number(/\d+/.exec(await status.innerText({ timeout: 120_000 })));
}

async function open(browser: Browser, url: string, source: string): Promise<Page> {
  const page = await browser.newPage({ serviceWorkers: "block", locale: "en-US" });
  await page.goto(`${url}#v1.${deflateRawSync(JSON.stringify({ source })).toString("base64url")}`);
  return page;
}

const download = () =>
  withSite(async (browser, url) => {
    const page = await browser.newPage({ serviceWorkers: "block", locale: "en-US" });
    const files = new Set<string>();
    page.context().on("request", (request) => files.add(new URL(request.url()).pathname.slice(1) || "index.html"));
    await page.goto(url);
    await finished(page);
    const zipped = (content: Buffer) => gzipSync(content, { level: 9 }).length;
    const sizes = [...files].map((file) => zipped(readFileSync(inProject("dist", file))));
    console.log(`Engine: ${megabytes(zipped(readEngine()))} MB gzipped`);
    console.log(`First screen: ${megabytes(sizes.reduce((sum, size) => sum + size))} MB in ${files.size} files`);
  });

/** Runs in the page. */
function timeToOutput(): Promise<number> {
  const log = document.querySelector("[role=log]") as HTMLElement;
  const [start, earlier] = [performance.now(), log.querySelector("samp")];
  (document.querySelector(".icon-run") as HTMLElement).click();
  return new Promise((resolve) => {
    const check = () => ![null, earlier].includes(log.querySelector("samp")) && resolve(performance.now() - start);
    new MutationObserver(check).observe(log, { childList: true, subtree: true });
  });
}

async function latency(): Promise<void> {
  const engine = new WebAssembly.Module(readEngine());
  const starts = await sample(SAMPLES, async () => {
    let elapsed = NaN;
    const start = performance.now();
    const write = () => void (elapsed = performance.now() - start);
    const session = new Session(engine, [], "text", { write, loadModule: refuseImport });
    await session.run({ name: "start.js", text: "print(1)" }, "js");
    return elapsed;
  });
  // The host compiles each of the engine's functions at its first call.
  console.log(
    `Start to the first statement: ${median(starts).toFixed(1)} ms (${starts[0]?.toFixed(1)} the first time)`,
  );
  await withSite(async (browser, url) => {
    // The program goes on running, so its end is not what delivers the line.
    const page = await open(browser, url, "console.log(1); for (const end = Date.now() + 200; Date.now() < end; );");
    const waits = await sample(SAMPLES, async () => {
      await finished(page);
      await page.waitForTimeout(500);
      return page.evaluate(timeToOutput);
    });
    console.log(`Run to first output: ${median(waits).toFixed(0)} ms (at most ${Math.max(...waits).toFixed(0)})`);
  });
}

/** Loading the page and highlighting the source are over when the run starts. */
async function pasteAndRun(browser: Browser, url: string, source: string): Promise<number> {
  const page = await open(browser, url, "");
  await finished(page);
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.querySelector(".cm-content")?.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, source);
  await page.waitForTimeout(1500);
  await page.evaluate(() => (document.querySelector(".icon-run") as HTMLElement).click());
  // Waiting for the text would search the page at every frame.
  await page.waitForTimeout(4000);
  const milliseconds = await finished(page);
  await page.close();
  return milliseconds;
}

const watching = () =>
  withSite(async (browser, url) => {
    const host = await browserHost("chromium");
    for (const program of PROGRAMS.filter(({ suite }) => suite === "libraries")) {
      const source = program.source();
      const [alone, watched]: [number[], number[]] = [[], []];
      while (alone.length < 5) {
        alone.push((await host.run({ engine: "jitscope", source, flags: [] })).milliseconds);
        watched.push(await pasteAndRun(browser, url, source));
      }
      const [without, within] = [median(alone), median(watched)];
      const ratio = (within / without).toFixed(2);
      console.log(`${program.name}: ${without.toFixed(0)} ms alone, ${within} ms in the page (${ratio}x)`);
    }
    await host.close();
  });

/** Wasm memory never shrinks, so its last size is the peak. Live data is the most that a full collection kept. */
function memoryOf(engine: WebAssembly.Module, source: string) {
  const bindings = createBindings();
  const { memory } = bindings.initSync({ module: engine });
  let [live, trees] = [0, 0];
  const write = (lines: string) => {
    for (const event of lines
      .trimEnd()
      .split("\n")
      .map((line): EngineEvent => JSON.parse(line))) {
      if (event.event === "failed") fail(event.text);
      if (event.event !== "collected" || !event.full) continue;
      live = Math.max(live, event.bytes_after - event.syntax_bytes);
      trees = Math.max(trees, event.syntax_bytes);
    }
  };
  const session = new bindings.Session(["--trace-gc", "--expose-gc"], "json", {
    write,
    loadModule: refuseImport,
    callOnNewStack,
  });
  session.run("heap.js", `${source}\n;gc();`, false);
  return { live, trees, total: memory.buffer.byteLength };
}

function heap(): void {
  const engine = new WebAssembly.Module(readEngine());
  const fixed = memoryOf(engine, "").total;
  console.log(`In MB. An empty program takes ${megabytes(fixed)}, nearly all of it stacks; peaks are beyond that.`);
  const print = (name: string, cells: string[]) =>
    console.log(name.padEnd(16) + cells.map((cell) => cell.padStart(15)).join(""));
  print("", ["syntax trees", "live data", "peak", "3 x live + 32"]);
  for (const program of PROGRAMS) {
    const { live, trees, total } = memoryOf(engine, program.source());
    print(program.name, [trees, live, total - fixed - trees, 3 * live + 32e6].map(megabytes));
  }
}

const PARTS: Record<string, () => unknown> = { download, latency, watching, heap };
const { values, positionals } = splitArguments(USAGE, { "no-build": { type: "boolean" } });
if (!values["no-build"]) {
  await buildEngine(false);
  await buildSite(false);
}
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) await (PARTS[name] ?? fail(USAGE))();
