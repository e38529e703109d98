// The package's `run`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { run } from "jitscope";
import { inProject } from "../scripts/lib/project.ts";

it("lets a test see whether a function deoptimized", async () => {
  const source = readFileSync(inProject("web/examples/types.ts"), "utf8");
  const streamed = [];
  const { outcome, output, events } = await run(source, { language: "ts", onEvent: (event) => streamed.push(event) });
  const deopts = events.filter(({ event, code }) => event === "deoptimized" && code.function.name === "sum");
  assert.deepEqual([outcome, output], ["finished", "integers: 450000\nstrings: deopt\n"]);
  assert.deepEqual(
    deopts.map(({ reason }) => reason),
    ["not a Smi"],
  );
  assert.deepEqual(streamed, events);
});

it("prints optimized code, which takes the inspector", async () => {
  const source = "const add = (a, b) => a + b; for (let i = 0; i < 1e4; i++) add(i, 1);";
  const { events } = await run(source, { flags: ["--print_opt_code"] });
  assert.match(events.find(({ event }) => event === "code-printed").wat, /^\(module.*i(32|64)\.add/s);
});

it("ends a program at the time limit, and keeps its output", async () => {
  const { outcome, output } = await run("console.log('so far'); for (;;) {}", { timeLimit: 2000 });
  assert.deepEqual([outcome, output], ["timed out", "so far\n"]);
});

it("ends a program at the heap limit", async () => {
  const { outcome, error } = await run("for (let list; ; ) list = { list };", { heapLimit: 16, timeLimit: Infinity });
  assert.equal(outcome, "failed");
  assert.match(error, /heap|memory/i);
});

it("lets no flag raise the heap limit, and no built-in run far past it", async () => {
  const options = { heapLimit: 16, timeLimit: Infinity, flags: ["--max-heap-size=2000"] };
  for (const source of ["new ArrayBuffer(1e8);", "Array(4e9).fill(0);", "JSON.stringify(Array(9e7).fill('abc'));"]) {
    const { outcome, error, output } = await run(`console.log("so far"); ${source}`, options);
    assert.deepEqual([outcome, output], ["failed", "so far\n"]);
    assert.match(error, /the limit is 16 MB/);
  }
});

it("refuses a source of more than 64 MB", async () => {
  assert.match((await run(" ".repeat(2 ** 26 + 1), { timeLimit: Infinity })).error, /too large: the limit is 64 MB/);
});

it("rejects a wrong option", async () => {
  await assert.rejects(run("", { flags: ["--trace-depot"] }), /did you mean --trace-deopt/);
  await assert.rejects(run("", { timeLimit: NaN }), /timeLimit/);
  for (const heapLimit of [0, 0.5, 4096, Infinity]) await assert.rejects(run("", { heapLimit }), /heapLimit/);
});

it("gives a program nothing of the host's", async () => {
  const names = ["process", "fetch", "postMessage", "importScripts", "WebAssembly"];
  const { output } = await run(`console.log(${JSON.stringify(names)}.filter((name) => name in globalThis).length)`);
  assert.equal(output, "0\n");
  assert.match((await run("import './package.json';")).error, /Cannot import/);
});

it("has an engine that imports only these functions", () => {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(inProject("build/engine.wasm"))));
  const names = new Set(imports.map(({ name }) => name.replace(/^(__wbg_)?(__wbindgen_)?|_[\da-f]{16}$/g, "")));
  const allowed = readFileSync(inProject("tests/fixtures/engine-imports.txt"), "utf8").trim().split("\n");
  assert.deepEqual([...names].toSorted(), allowed);
});
