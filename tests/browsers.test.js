// The programs also run in the page's own worker, in each browser. Chromium's has half of Node's stack.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertSameOutput, describeCases, limitsFor, readCorpus } from "./support/corpus.js";
import { startWorkers } from "./support/workers.js";

const [chromium, firefox] = [await startWorkers("chromium"), await startWorkers("firefox")];
const MODES = {
  chromium: [chromium, []],
  "chromium eager-jit": [chromium, ["--eager-jit"]],
  firefox: [firefox, []],
};

const cases = Object.entries(MODES).flatMap(([mode, [runInWorker, flags]]) =>
  readCorpus("programs", ".out").map(({ name, path, recorded }) => [
    `${mode} ${name}`,
    async () => {
      const { outcome, output } = await runInWorker(name, readFileSync(path, "utf8"), [...flags, ...limitsFor(name)]);
      assert.equal(outcome, "finished", `${outcome}: ${output.split("\n\n").at(-1)}`);
      assertSameOutput(output, recorded);
    },
  ]),
);
describeCases("browsers", cases);
