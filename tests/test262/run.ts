// `npm run test262`.
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, relative } from "node:path";
import { Worker } from "node:worker_threads";
import { splitArguments } from "../../scripts/lib/arguments.ts";
import { buildEngine } from "../../scripts/lib/engine.ts";
import { fail, fromUser, inProject } from "../../scripts/lib/project.ts";
import { KnownFailures } from "../support/known-failures.ts";
import type { Setup } from "./case.ts";

const USAGE = `Usage: npm run test262 -- DIR... [options] [engine flags]

DIR is a test262 checkout, or a folder or case in one.

  --timeout=SECONDS  For each case. The default is 120.
  --jobs=N           How many cases run at once. The default is one for each core.
  --update           Rewrite the known failures among these cases.
  --no-build         Test the engine that is in build/, such as a quick build.`;

const { values, positionals, flags } = splitArguments(USAGE, {
  timeout: { type: "string", default: "120" },
  jobs: { type: "string", default: String(availableParallelism()) },
  update: { type: "boolean" },
  "no-build": { type: "boolean" },
});

function findCheckout(path: string): string {
  if (existsSync(join(path, "harness/sta.js")) && existsSync(join(path, "test"))) return path;
  return dirname(path) === path ? fail(`That is not in a test262 checkout.\n\n${USAGE}`) : findCheckout(dirname(path));
}

function findCases(path: string): string[] {
  if (!existsSync(path)) fail(`There is no ${path}.`);
  if (statSync(path).isFile()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".js") && !name.includes("_FIXTURE")).map((name) => join(path, name));
}

const total = { called: 0, optimized: 0 };

/** Runs cases from the queue until it is empty. Only ending its thread stops a case that hangs. */
async function drain(queue: string[], setup: Setup, record: (path: string, failure?: string) => void): Promise<void> {
  const start = () => new Worker(inProject("tests/test262/worker.ts"), { workerData: setup });
  let worker = start();
  for (let path; (path = queue.pop()) !== undefined;) {
    worker.postMessage(path);
    try {
      const [{ failure, tally }] = await once(worker, "message", {
        signal: AbortSignal.timeout(Number(values.timeout) * 1000),
      });
      record(path, failure);
      total.called += tally.called;
      total.optimized += tally.optimized;
    } catch (error) {
      record(path, (error as Error).name === "AbortError" ? "timed out" : String(error));
      await worker.terminate();
      worker = start();
    }
  }
  await worker.terminate();
}

function printRates(failures: Map<string, string | undefined>): void {
  const folders = Map.groupBy(failures.keys(), (name) => dirname(name).split("/").slice(0, 2).join("/"));
  for (const [folder, names] of [...folders, ["total", [...failures.keys()]] as const]) {
    const passed = names.filter((name) => failures.get(name) === undefined).length;
    const rate = (Math.floor((10_000 * passed) / names.length) / 100).toFixed(2);
    console.log(`${folder.padEnd(44)}${`${passed} / ${names.length}`.padStart(16)}${rate.padStart(9)}%`);
  }
}

const paths = positionals.map(fromUser);
const checkout = findCheckout(paths[0] ?? fail(USAGE));
const nameOf = (path: string) => relative(join(checkout, "test"), path);
const cases = paths.flatMap((path) => findCases(path === checkout ? join(path, "test") : path)).toSorted();
if (cases.length === 0) fail("There are no cases there.");

if (!values["no-build"]) await buildEngine(false);
const engine = new WebAssembly.Module(readFileSync(inProject("build/engine.wasm")));
const { checkFlags } = await import("../../web/engine/session.ts");
try {
  checkFlags(engine, flags);
} catch (error) {
  fail((error as Error).message);
}

const known = new KnownFailures("test262");
const failures = new Map(cases.map((path) => [nameOf(path), undefined as string | undefined]));
const [queue, setup] = [cases.toReversed(), { engine, flags, harness: join(checkout, "harness") }];
const record = (path: string, failure?: string) => {
  const reason = failure?.replaceAll(`${checkout}/`, "").slice(0, 200);
  failures.set(nameOf(path), reason);
  if (reason !== undefined && !known.has(nameOf(path))) console.log(`FAIL ${nameOf(path)}  ${reason}`);
};
await Promise.all(Array.from({ length: Number(values.jobs) }, () => drain(queue, setup, record)));

printRates(failures);
if (total.called > 0)
  console.log(`Of the ${total.called} functions that were called, ${total.optimized} ran optimized.`);
const broken = [...failures].filter(([name, reason]) => reason !== undefined && !known.has(name));
const mended = [...failures].filter(([name, reason]) => reason === undefined && known.has(name));
console.log(`New failures: ${broken.length}. Known failures that now pass: ${mended.length}.`);
if (values.update) {
  for (const [name, reason] of failures) known.record(name, reason);
  known.save();
} else if (broken.length > 0) {
  process.exitCode = 1;
}
