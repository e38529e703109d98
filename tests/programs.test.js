// Every program prints what Node prints, whichever tier runs it and whichever pass is off.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { jitscope } from "./support/command.js";
import { assertSameOutput, describeCases, limitsFor, readCorpus } from "./support/corpus.js";
import { passSwitches } from "./support/passes.ts";
import { engine, runInThread } from "./support/threads.js";

const [BASELINE, OPTIMIZED] = ["baseline-compiled", "compile-finished"];

/** For each mode: its flags, the events that a `jit-*` program's run must have, and those that it must not. */
const MODES = {
  default: [() => [], [OPTIMIZED]],
  jitless: [() => ["--jitless"], [], [BASELINE, OPTIMIZED]],
  baseline: [() => ["--always-sparkplug", "--no-opt"], [BASELINE], [OPTIMIZED]],
  // Stubs cover the feedback that a site has when it is compiled, and `--always-sparkplug` compiles before any.
  "warm-baseline": [() => ["--baseline-threshold=1", "--no-opt"], [BASELINE], [OPTIMIZED]],
  "eager-jit": [() => ["--eager-jit"], [OPTIMIZED], [BASELINE]],
  "forced-deopts": [() => ["--deopt-every-n-times=7", "--turbo-verify"], ["deoptimized"]],
  "gc-stress": [(name) => [`--gc-interval=${/^(gc|scale)-/.test(name) ? 200_003 : 997}`], ["collected"]],
};

const switches = passSwitches(engine);
assert.ok(switches.includes("--no-turbo-escape"));
for (const flag of switches) MODES[flag.slice(2)] = [() => [flag, "--turbo-verify"], [OPTIMIZED]];

/** By default, a program is run as users run it. */
async function run(mode, name, path, flags, format) {
  if (mode !== "default") return runInThread(name, readFileSync(path, "utf8"), flags, format);
  const { status, stdout, stderr } = await jitscope([...(format === "json" ? ["--json"] : []), ...flags, path]);
  return { outcome: status === 0 ? "finished" : `ended with ${status}: ${stderr}`, output: stdout };
}

const cases = Object.entries(MODES).flatMap(([mode, [flagsFor, wanted, unwanted = []]]) =>
  readCorpus("programs", ".out").map(({ name, path, recorded }) => [
    `${mode} ${name}`,
    async () => {
      // These all get hot. For the long-running others, writing out every event would take longer than the program.
      const isWatched = name.startsWith("jit-");
      const flags = [...flagsFor(name), ...limitsFor(name), ...(isWatched ? ["--trace-gc"] : [])];
      const { outcome, output } = await run(mode, name, path, flags, isWatched ? "json" : "text");
      assert.equal(outcome, "finished", `${outcome}: ${output.slice(-1000)}`);
      if (!isWatched) return assertSameOutput(output, recorded);

      const events = JSON.parse(`[${output.trim().split("\n")}]`);
      const printed = events.filter(({ event }) => event === "console");
      assertSameOutput(printed.map(({ text }) => `${text}\n`).join(""), recorded);
      const kinds = new Set(events.map(({ event }) => event));
      for (const kind of wanted) assert.ok(kinds.has(kind), `there was no ${kind} event`);
      for (const kind of unwanted) assert.ok(!kinds.has(kind), `there was a ${kind} event`);
    },
  ]),
);
describeCases("programs", cases);
