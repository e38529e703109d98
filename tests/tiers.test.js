// The flags choose the tiers that they say, no pass changes a result, and a program's log never varies.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../scripts/lib/project.ts";
import { Session, describeFlags, refuseImport } from "../web/engine/session.ts";
import { readCorpus } from "./support/corpus.js";

const engine = new WebAssembly.Module(readFileSync(inProject("build/engine.wasm")));

async function run(name, text, flags, format) {
  let output = "";
  const write = (lines, isError) => (output += isError ? "" : lines);
  const session = new Session(engine, flags, format, { write, loadModule: refuseImport });
  assert.equal(await session.run({ name, text }, name.slice(-2)), "finished", `${name} with ${flags}`);
  return output;
}

const HOT = `function square(n) { return n * n; }
  let sum = 0;
  for (let i = 0; i < 30000; i++) sum = (sum + square(i & 255)) | 0;
  console.log(sum);`;

const TIERS = [
  [[], ["baseline-compiled", "compile-finished"]],
  [["--jitless"], []],
  [["--no-opt"], ["baseline-compiled"]],
  [["--always-sparkplug", "--no-opt"], ["baseline-compiled"]],
  [["--no-sparkplug"], ["compile-finished"]],
  [["--eager-jit"], ["compile-finished"]],
];

for (const [flags, expected] of TIERS) {
  test(`${flags.join(" ") || "by default, a program"} reaches ${expected.join(" and ") || "no compiler"}`, async () => {
    const lines = (await run("hot.js", HOT, flags, "json")).trim().split("\n");
    const events = lines.map((line) => JSON.parse(line));
    const compiled = new Set(
      events.map(({ event }) => event).filter((event) => /compiled|compile-finished/.test(event)),
    );
    assert.deepEqual([...compiled], expected);
    assert.equal(events.find(({ event }) => event === "console").text, "650518280");
  });
}

const quick = readCorpus("programs", ".out").filter(({ name }) => name.startsWith("jit-"));
const passes = describeFlags(engine).flatMap(([usage]) => /^--(?:no-)?(turbo-(?!verify)[\w-]+)/.exec(usage)?.[1] ?? []);
assert.ok(passes.includes("turbo-escape"));

for (const pass of passes) {
  test(`--no-${pass} changes no result`, async () => {
    assert.notEqual(quick.length, 0);
    for (const { name, path, recorded } of quick) {
      assert.equal(
        await run(name, readFileSync(path, "utf8"), [`--no-${pass}`, "--turbo-verify"], "text"),
        recorded,
        name,
      );
    }
  });
}

test("a log is the same on every run, timings aside", async () => {
  const flags = ["--trace-opt", "--trace-deopt", "--trace-ic", "--trace-maps", "--trace-elements-transitions"];
  for (const { name, path } of quick) {
    const log = async () => (await run(name, readFileSync(path, "utf8"), flags, "text")).replaceAll(/took .* ms/g, "");
    assert.equal(await log(), await log(), name);
  }
});
