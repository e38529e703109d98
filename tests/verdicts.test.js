// Each program's function `target` deoptimizes as it does in V8. record-verdicts.mjs records what V8 does.
import assert from "node:assert/strict";
import { jitscope } from "./support/command.js";
import { assertSameOutput, describeCases, readCorpus } from "./support/corpus.js";

function verdictOf({ event, kind, reason, code }) {
  if (code?.function.name !== "target") return [];
  if (event === "code-invalidated") return "lazy";
  return event === "deoptimized" && kind === "Eager" ? reason : [];
}

const cases = readCorpus("verdicts", ".json").map(({ name, path, recorded }) => [
  name,
  async () => {
    const { status, stdout } = await jitscope(["--allow-natives-syntax", "--json", path]);
    const events = JSON.parse(`[${stdout.trim().split("\n")}]`);
    assert.equal(status, 0, `ended with ${status}: ${events.at(-1)?.text}`);
    const [expected, deopts] = [JSON.parse(recorded), events.flatMap(verdictOf)];
    assert.deepEqual(deopts, expected.deopts, `the deopts are [${deopts}], not [${expected.deopts}]`);
    const output = events.filter(({ event }) => event === "console").map(({ text }) => `${text}\n`);
    assertSameOutput(output.join(""), expected.stdout);
  },
]);
describeCases("verdicts", cases);
