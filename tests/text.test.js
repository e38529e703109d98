// What recorded programs cannot show about strings and regular expressions: tiering, limits and refusals.
import assert from "node:assert/strict";
import { test } from "node:test";
import { COMMAND, execute, folderWith } from "./support/command.js";

async function run(context, source, ...flags) {
  const cwd = folderWith(context, { "main.js": source });
  return (await execute(process.execPath, [COMMAND, ...flags, "main.js"], { cwd })).stdout;
}

const compiled = (log) =>
  [...log.matchAll(/^\[compiled regexp (.*) for (\S+) subjects/gm)].map((line) => line.slice(1));

test("a hot pattern is compiled once for each width of subject, and a cold one is not", async (context) => {
  const source = `/cold/.test("a"); for (let i = 0; i < 5000; i++) /ho+t/i.test(i < 2500 ? "hot" : "ħot");`;
  assert.deepEqual(compiled(await run(context, source, "--trace-opt")), [
    ["/ho+t/i", "one-byte"],
    ["/ho+t/i", "two-byte"],
  ]);
  assert.deepEqual(compiled(await run(context, source, "--trace-opt", "--jitless")), []);
});

test("patterns keep their own code while others are collected and their slots are reused", async (context) => {
  const source = `
    const kept = /^kept[a-f0-3_]$/;
    let right = 0;
    for (let i = 0; i < 3000; i++) {
      right += new RegExp("^n" + i + "[a-f0-3_]$").test("n" + i + "_") && kept.test("kept_") && !kept.test("n" + i + "_");
      if (i % 500 === 0) gc();
    }
    console.log(right);`;
  assert.equal(await run(context, source, "--eager-jit", "--expose-gc"), "3000\n");
});

test("a replacer function recurses thousands deep", async (context) => {
  const source = `
    const nest = (depth) => (depth === 0 ? "" : "a".replace(/a/, () => nest(depth - 1) + "b"));
    console.log(nest(1500).length);`;
  assert.equal(await run(context, source), "1500\n");
});

for (const [what, expression, expected] of [
  ["nests too deeply", `new RegExp("(".repeat(5000) + ")".repeat(5000))`, /^SyntaxError.*too large\n$/],
  ["backtracks over too much", `/(?:(a)|(b)|(c))*d/y.test("a".repeat(2e7))`, /^RangeError: Maximum call stack/],
  ["grows without end", `JSON.stringify(0, () => [0])`, /^RangeError: Maximum call stack/],
  ["needs another locale", `"å".localeCompare("z", "sv")`, /^RangeError: .*cannot sort for the locale 'sv'/],
]) {
  test(`input that ${what} is a catchable error`, async (context) => {
    assert.match(await run(context, `try { ${expression} } catch (error) { console.log(String(error)) }`), expected);
  });
}
