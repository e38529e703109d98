// Each flag and native that steers or shows the tiers does what its name says in V8.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInThread } from "./support/threads.js";

async function run(text, flags = [], format = "text") {
  const { outcome, output } = await runInThread("app.js", text, ["--allow-natives-syntax", ...flags], format);
  assert.equal(outcome, "finished", output);
  return output.trim();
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
    const lines = (await run(HOT, flags, "json")).split("\n");
    const events = lines.map((line) => JSON.parse(line));
    const compiled = new Set(
      events.map(({ event }) => event).filter((event) => /compiled|compile-finished/.test(event)),
    );
    assert.deepEqual([...compiled], expected);
    assert.equal(events.find(({ event }) => event === "console").text, "650518280");
  });
}

const SHAPES = "const get = (o) => o.x; get({ x: 1 }); get({ y: 1, x: 1 }); get({ z: 1, x: 1 });";

/** A program, flags under which its output has the pattern, and flags under which it has not. */
const FLAGS = [
  [HOT, /OSR - entry/, ["--trace-osr"], ["--trace-osr", "--no-use-osr"]],
  [HOT, /^Inlining .*square/m, ["--trace-turbo-inlining"], ["--trace-turbo-inlining", "--no-turbo-inlining"]],
  [HOT, /reason: forced/, ["--trace-deopt", "--deopt-every-n-times=50"], ["--trace-deopt"]],
  [HOT, /completed optimizing/, ["--trace-opt"], ["--trace-opt", "--optimization-threshold=1000000"]],
  [HOT, /reason: warm/, ["--trace-opt", "--no-opt"], ["--trace-opt", "--no-opt", "--baseline-threshold=1000000"]],
  [SHAPES, /-> MEGAMORPHIC/, ["--trace-ic", "--max-valid-polymorphic-map-count=2"], ["--trace-ic"]],
  [SHAPES, /\{z, x\}/, ["--trace-maps"], []],
  ["[1][0] = 0.5;", /PACKED_SMI_ELEMENTS -> PACKED_DOUBLE_ELEMENTS/, ["--trace-elements-transitions"], []],
  ["globalThis.gc?.();", /\d ms/, ["--trace-gc", "--expose-gc"], ["--trace-gc"]],
  ["%CollectGarbage(0);", /\d ms/, ["--trace-gc"], []],
];

for (const [program, pattern, on, off] of FLAGS) {
  test(`${on.join(" ")} shows ${pattern}, unlike ${off.join(" ") || "no flag"}`, async () => {
    assert.match(await run(program, on), pattern);
    assert.doesNotMatch(await run(program, off), pattern);
  });
}

test("--random-seed fixes Math.random, in optimized code too", async () => {
  const program = "let sum = 0; for (let i = 0; i < 1e5; i++) sum += Math.random(); console.log(sum);";
  const first = await run(program, ["--random-seed=7"]);
  assert.equal(await run(program, ["--random-seed=7", "--jitless"]), first);
  assert.notEqual(await run(program, ["--random-seed=8"]), first);
});

const optimize = (native) => `f(1); %${native}(f); f(1);`;
const OPTIMIZE = optimize("OptimizeFunctionOnNextCall");

/** Statements, an expression, and what it prints after them. */
const NATIVES = [
  [`%PrepareFunctionForOptimization(f); ${OPTIMIZE}`, "%ActiveTierIsTurbofan(f)", "true"],
  [OPTIMIZE, "%GetOptimizationStatus(f)", "41"],
  [optimize("OptimizeMaglevOnNextCall"), "%ActiveTierIsTurbofan(f)", "true"],
  [`%NeverOptimizeFunction(f); ${OPTIMIZE}`, "%ActiveTierIsTurbofan(f)", "false"],
  [`${OPTIMIZE} %DeoptimizeFunction(f);`, "%ActiveTierIsTurbofan(f)", "false"],
  ["%CompileBaseline(f);", "%GetOptimizationStatus(f)", String(1 | (1 << 14))],
  ["", "%HaveSameMap({ a: 1 }, { a: 2 }), %HaveSameMap({ a: 1 }, { b: 1 })", "true false"],
  ["const o = { a: 1, b: 2 }; delete o.a;", "%HasFastProperties({ a: 1 }), %HasFastProperties(o)", "true false"],
  ["", "%HasSmiElements([1]), %HasSmiElements([0.5])", "true false"],
  ["", "%HasDoubleElements([0.5]), %HasDoubleElements([1])", "true false"],
  ["", "%HasObjectElements([null]), %HasObjectElements([1])", "true false"],
  ["", "%HasHoleyElements([1, , 2]), %HasHoleyElements([1])", "true false"],
  ["const a = []; a[1e6] = 1;", "%HasDictionaryElements(a), %HasDictionaryElements([1])", "true false"],
  ["", "%IsSmi(2 ** 31 - 1), %IsSmi(2 ** 31), %IsSmi(0.5)", "true false false"],
];

for (const [statements, expression, printed] of NATIVES) {
  test(`${statements} ${expression} is ${printed}`.trim(), async () => {
    assert.equal(await run(`function f(x) { return x + 1; } ${statements} console.log(${expression});`), printed);
  });
}

test("%OptimizeOsr enters the running loop", async () => {
  const loop = (call) => `(function f() { for (let i = 0; i < 9; i++) if (i === 3) ${call}; })();`;
  assert.match(await run(loop("%OptimizeOsr()"), ["--trace-osr"]), /OSR - entry/);
  assert.equal(await run(loop(""), ["--trace-osr"]), "");
});

test("%DebugPrint shows an array's elements kind", async () => {
  assert.match(await run("%DebugPrint([1.5]);"), /PACKED_DOUBLE_ELEMENTS/);
});

test("an unknown native is an error that names it", async () => {
  const { outcome, output } = await runInThread("app.js", "%OptimiseIt(1);", ["--allow-natives-syntax"]);
  assert.equal(outcome, "failed");
  assert.match(output, /SyntaxError.*OptimiseIt/);
});

test("baseline code stores into a field as its shape now has it, not as a stale cache had it", async () => {
  const output = await run(`function Point(y) { this.y = y; }
    const store = (point, y) => { point.y = y; }, half = (point) => point.y / 2;
    const old = new Point(1);
    store(old, 2);
    store(old, 3);
    const point = new Point(1.5);
    %CompileBaseline(store);
    half(point);
    %OptimizeFunctionOnNextCall(half);
    half(point);
    store(point, 5);
    console.log(half(point));`);
  assert.equal(output, "2.5");
});
