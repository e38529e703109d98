// A program's log is the same on every run and on every host, timings aside.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertSameOutput, describeCases, readCorpus } from "./support/corpus.js";
import { runInThread } from "./support/threads.js";
import { startWorkers } from "./support/workers.js";

const TRACES = ["opt", "deopt", "ic", "osr", "maps", "elements-transitions", "turbo-inlining", "gc"];
const FLAGS = ["--allow-natives-syntax", ...TRACES.map((what) => `--trace-${what}`)];

const runInChromium = await startWorkers("chromium");
const programs = [
  ...readCorpus("programs", ".out").filter(({ name }) => name.startsWith("jit-")),
  ...readCorpus("verdicts", ".json").filter((_, index) => index % 4 === 0),
];

const cases = programs.map(({ name, path }) => [
  name,
  async () => {
    const log = async (run) => {
      const { outcome, output } = await run(name, readFileSync(path, "utf8"), FLAGS);
      assert.equal(outcome, "finished");
      return output.replaceAll(/[\d.]+(, [\d.]+)* ms/g, "ms");
    };
    const first = await log(runInThread);
    assert.match(first, /^\[/m, "nothing was logged");
    assertSameOutput(await log(runInThread), first);
    assertSameOutput(await log(runInChromium), first);
  },
]);
describeCases("same-log", cases);
