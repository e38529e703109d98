// Every program prints what Node prints, whichever tier runs it and whichever pass is off.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { jitscope } from "./support/command.js";
import { assertSameOutput, describeCases, limitsFor, readCorpus } from "./support/corpus.js";
import { passSwitches } from "./support/passes.ts";
import { engine, runInThread } from "./support/threads.js";

const [BASELINE, OPTIMIZED] = ["baseline-compiled", "compile-finished"];
const isHot = (name) => /^(jit|gc|scale)-/.test(name);
const ifHot = (name, ...events) => (name.startsWith("jit-") ? events : []);

/** For a program's name: the flags, the events that its run must have, and those that it must not. */
const MODES = {
  default: (name) => [[], ifHot(name, OPTIMIZED)],
  jitless: () => [["--jitless"], [], [BASELINE, OPTIMIZED]],
  baseline: () => [["--always-sparkplug", "--no-opt"], [BASELINE], [OPTIMIZED]],
  // Stubs cover the feedback that a site has when it is compiled, and `--always-sparkplug` compiles before any.
  "warm-baseline": (name) => [["--baseline-threshold=1", "--no-opt"], ifHot(name, BASELINE), [OPTIMIZED]],
  "eager-jit": () => [["--eager-jit", "--turbo-verify"], [OPTIMIZED], [BASELINE]],
  "forced-deopts": (name) => [["--deopt-every-n-times=7", "--turbo-verify"], ifHot(name, "deoptimized")],
  "gc-stress": (name) => [
    ["--trace-gc", `--gc-interval=${/^(gc|scale)-/.test(name) ? 200_003 : 997}`],
    /^(jit|gc)-/.test(name) ? ["collected"] : [],
  ],
};

const switches = passSwitches(engine);
assert.ok(switches.includes("--no-turbo-escape"));
for (const flag of switches) {
  // A short program would never meet the pass otherwise.
  const haste = (name) => (isHot(name) ? [] : ["--optimization-threshold=2"]);
  MODES[flag.slice(2)] = (name) => [[flag, "--turbo-verify", ...haste(name)], ifHot(name, OPTIMIZED)];
}

/** By default, a program is run as users run it. */
async function run(mode, name, path, flags) {
  if (mode !== "default") return runInThread(name, readFileSync(path, "utf8"), flags, "json");
  const { status, stdout } = await jitscope(["--json", ...flags, path]);
  return { outcome: status === 0 ? "finished" : `ended with ${status}`, output: stdout };
}

const cases = Object.entries(MODES).flatMap(([mode, describe]) =>
  readCorpus("programs", ".out").map(({ name, path, recorded }) => [
    `${mode} ${name}`,
    async () => {
      const [flags, wanted, unwanted = []] = describe(name);
      const { outcome, output } = await run(mode, name, path, [...flags, ...limitsFor(name)]);
      const events = JSON.parse(`[${output.trim().split("\n")}]`);
      assert.equal(outcome, "finished", `${outcome}: ${events.at(-1)?.text}`);
      const printed = events.filter(({ event, level }) => event === "console" && !/warn|error/i.test(level));
      assertSameOutput(printed.map(({ text }) => `${text}\n`).join(""), recorded);
      const kinds = new Set(events.map(({ event }) => event));
      for (const kind of wanted) assert.ok(kinds.has(kind), `there was no ${kind} event`);
      for (const kind of unwanted) assert.ok(!kinds.has(kind), `there was a ${kind} event`);
    },
  ]),
);
describeCases("programs", cases);
