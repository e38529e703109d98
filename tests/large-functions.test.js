// Functions that would pass a limit of the WebAssembly JS API if they were compiled as small ones are.
import assert from "node:assert/strict";
import { it } from "node:test";
import { jitscope } from "./support/command.js";

const list = (length, item, separator = "") => Array.from({ length }, (_, index) => item(index)).join(separator);

/** Each `f(1)` gives 7. */
const FUNCTIONS = {
  "a jump table of over 65,520 entries": `function f(a) {
    switch (a) { ${list(8200, (index) => `case ${index * 8 + 1}:`)} case 2: case 3: return 7; } }`,
  "over 1,000 parameters": `function f(${list(1500, (index) => `p${index}`, ",")}) { return p0 + 6; }`,
  "a call with over 1,000 arguments": `const g = (...all) => all.length - 1493;
    function f(a) { return g(${list(1500, () => "a", ",")}); }`,
  "over 50,000 variables": `function f(a) { var ${list(51_000, (index) => `v${index}`, ",")}; return a + 6; }`,
  "a name of over 100,000 bytes": `const f = function ${"名".repeat(40_000)}(a) { return a + 6; };`,
};

for (const [what, declaration] of Object.entries(FUNCTIONS)) {
  it(`runs a function with ${what} in every tier that takes it`, async () => {
    const input = `${declaration}
      const results = [f(1), f(1)];
      %CompileBaseline(f);
      results.push(f(1));
      %OptimizeFunctionOnNextCall(f);
      console.log(...results, f(1));`;
    const result = await jitscope(["--allow-natives-syntax", "-"], { input });
    assert.deepEqual(result, { status: 0, stdout: "7 7 7 7\n", stderr: "" });
  });
}
