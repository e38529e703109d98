// Every program prints what Node prints, whichever tier runs it.
import assert from "node:assert/strict";
import { jitscope } from "./support/command.js";
import { assertSameOutput, describeCases, limitsFor, readCorpus } from "./support/corpus.js";

const MODES = {
  default: () => [],
  jitless: () => ["--jitless"],
  baseline: () => ["--always-sparkplug", "--no-opt"],
  "forced-deopts": () => ["--deopt-every-n-times=7", "--turbo-verify"],
  "eager-jit": () => ["--eager-jit"],
  // Stubs cover the feedback that a site has when it is compiled, and `--always-sparkplug` compiles before any.
  "warm-baseline": () => ["--baseline-threshold=1", "--no-opt"],
  "gc-stress": (name) => [`--gc-interval=${/^(gc|scale)-/.test(name) ? 200_003 : 997}`],
};

const cases = Object.entries(MODES).flatMap(([mode, flagsFor]) =>
  readCorpus("programs", ".out").map(({ name, path, recorded }) => [
    `${mode} ${name}`,
    async () => {
      const { status, stdout, stderr } = await jitscope([...flagsFor(name), ...limitsFor(name), path]);
      assert.equal(status, 0, `ended with ${status}: ${stderr.split("\n\n").at(-1)}`);
      assertSameOutput(stdout, recorded);
    },
  ]),
);
describeCases("programs", cases);
