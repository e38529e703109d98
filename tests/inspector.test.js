// The inspector, on recordings of real runs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { readCorpus } from "./support/corpus.js";
import { record } from "./support/inspector.js";

const LAYERS = ["javascript", "syntax", "bytecode", "stubs", "graph", "wasm"];
const labels = (picker) => picker.groups.flatMap(([, options]) => options.map(([, label]) => label));
const indexOf = ({ events }, kind) => events.findIndex(({ event }) => event === kind);

const AREA = `// 面积 😀
interface Rect { w: number; h: number }
function area(r: Rect): number {
  return r.w * r.h;
}
function never(a: string) { return a.length; }
for (let i = 0; i < 20; i++) area({ w: i, h: 2 });
%CompileBaseline(area);
%OptimizeFunctionOnNextCall(area);
area({ w: 1, h: 2 });
area({ h: 1, w: 2 });
`;

const MODES = {
  "as programs run": [],
  "with every function optimized": ["--optimization-threshold=3", "--baseline-threshold=1"],
};
for (const [mode, flags] of Object.entries(MODES)) {
  it(`makes again the very modules that the engine ran, and lists them, ${mode}`, async () => {
    let count = 0;
    for (const { name, path } of readCorpus("programs", ".out").filter((one) => /^(jit|ts|async)-/.test(one.name))) {
      const run = await record(readFileSync(path, "utf8"), { language: path.slice(-2), flags });
      for (const [index, { event, code, function: subject = code?.function }] of run.events.entries()) {
        if (!/^(compile-finished|baseline-compiled)$/.test(event) || !subject.location.file.startsWith("app."))
          continue;
        const { listings } = run.ask({ Event: index }, LAYERS);
        const module = run.module();
        assert(
          run.modules.some((ran) => ran.equals(module)),
          `${name}: ${subject.name}`,
        );
        assert.match(listings.wasm.text, /^\(module/);
        count++;
      }
    }
    assert(count > 100, `only ${count} versions`);
  });
}

it("shows the graph that --print-ir prints", async () => {
  for (const { name, path } of readCorpus("programs", ".out").filter((one) => one.name.startsWith("jit-"))) {
    const run = await record(readFileSync(path, "utf8"), { flags: ["--print-ir"] });
    const printed = run.events.filter(({ event, pass }) => event === "graph-printed" && pass === "graph building");
    for (const { code, listing } of printed.filter((one) => one.code.function.location.file === "app.js")) {
      const index = run.events.findIndex((one) => one.event === "compile-finished" && one.code.id === code.id);
      run.ask({ Event: index });
      const lines = listing.split("\n").filter((line) => !line.startsWith(";"));
      const expected = lines.map((line) => line.replace(/ +\(exits to @\d+\)$/, "").trim());
      assert.deepEqual(run.ask({ Stage: 0 }, ["graph"]).listings.graph.text.split("\n"), expected, name);
    }
  }
});

it("lists functions by tier, and each one's versions", async () => {
  const run = await record(AREA, { language: "ts" });
  const { functions, versions, module } = run.ask("Refresh");
  assert.deepEqual(functions.groups, [
    ["Optimized", [[1, "area, line 3"]]],
    ["Interpreted", [[0, "(top level)"]]],
    ["Not called", [[2, "never, line 6"]]],
  ]);
  assert.deepEqual(labels(versions), ["Interpreter", "Baseline 1", "Optimized 1 ✗ wrong map"]);
  assert.deepEqual([functions.selected, versions.selected, module], [1, 2, "area-2-optimized.wasm"]);
  assert.deepEqual(labels(run.ask("Refresh", [], { filter: "NEV" }).functions), ["area, line 3", "never, line 6"]);
});

it("finds one selection in every layer, from any of them", async () => {
  const run = await record(AREA, { language: "ts" });
  run.ask("Refresh", LAYERS);
  const starts = { javascript: "h;", bytecode: '[1:"h"]', graph: "Load(.h", stubs: '[1:"h"]' };
  for (const [layer, piece] of [[null, "h;\n}"], ...Object.entries(starts)]) {
    const { selected, details } = run.select(layer, piece, LAYERS);
    assert.deepEqual(selected.source, ["r.h"], layer);
    assert.deepEqual(selected.javascript, selected.source);
    assert.match(selected.syntax.join(), /^ +StaticMemberExpression$/);
    assert.match(selected.bytecode.join(), /^GetNamedProperty r1, a0, \[1:"h"\], FBV\[7\] {2}; \{w, h\}$/);
    assert.match(selected.stubs.join(), /"h".*\n {2}\{w, h\} → field at \+24\n {2}otherwise → the runtime/);
    assert.match(selected.graph.join(), /^v\d+ = Load\(\.h \+24\) v\d+ : int32$/);
    assert.match(selected.wasm.join(), /i32\.load offset=24/);
    assert.match(details.title, /"h"|\.h /);
  }
  assert.deepEqual(run.select("wasm", "offset=16", LAYERS).selected.source, ["r.w"]);
  assert.equal(run.select("syntax", "BinaryExpression", LAYERS).selected.bytecode[0].split("\n").length, 3);
});

it("opens a deopt on its guard, with the feedback that the guard was made from", async () => {
  const run = await record(AREA, { language: "ts" });
  const { selected, facts } = run.ask({ Event: indexOf(run, "deoptimized") }, LAYERS);
  assert.match(selected.graph.join(), /^v\d+ = CheckShape\(\{w, h\}\)/);
  assert.deepEqual(selected.source, ["r.w"]);
  assert.equal(facts["Made from this feedback"], "monomorphic\n{w, h} → field at +16");
  assert.equal(facts.Deoptimized, "“wrong map”");
  assert.match(run.ask("Refresh", LAYERS, { is_chinese: true }).facts["依据的反馈"], /^单态\n/);
});

it("shows what each pass changed, and why", async () => {
  const run = await record(`function f(n) { const point = { x: n, y: 1 }; return point.x + point.y; }
    for (let i = 0; i < 20; i++) f(i);
    %OptimizeFunctionOnNextCall(f); f(1);`);
  const { count } = run.ask("Refresh", ["graph"]).stage;
  const names = Array.from({ length: count }, (_, index) => run.ask({ Stage: index }, ["graph"]).stage.name);
  const { stage, listings } = run.ask({ Stage: names.indexOf("escape analysis") }, ["graph"]);
  const removed = listings.graph.text.split("\n").filter((_, line) => listings.graph.gutter[line] === "−");
  assert.match(removed[0], /Allocate/);
  assert.match(stage.changes, new RegExp(`^${removed.length} removed`));
  assert.deepEqual([stage.remarks[0].acted, stage.remarks[0].reason], [true, "nothing else sees it"]);
  assert.deepEqual(run.ask({ Remark: 0 }, ["graph"]).selected.graph, [removed[0]]);
});

it("follows the caret into an inlined function, and to another one", async () => {
  const run = await record(`const twice = (n) => n * 2;
    function sum(list) { return list.reduce((all, n) => all + twice(n), 0); }
    const idle = (point) => point.x;
    idle({ x: 1 }); idle({ y: 1, x: 2 });
    for (let i = 0; i < 20; i++) sum([1, 2, 3]);
    %OptimizeFunctionOnNextCall(sum); sum([1]);`);
  const opened = run.ask({ Event: indexOf(run, "compile-finished") }, LAYERS);
  assert.match(opened.listings.bytecode.text, /^twice, inlined at @\d+ of \(anonymous\)$/m);
  const inlined = run.select(null, "* 2", LAYERS);
  assert.equal(inlined.functions.selected, opened.functions.selected);
  assert.match(inlined.selected.graph.join(), /Mul|Add/);
  assert.match(inlined.facts["Inlined at"], /list\.reduce/);
  assert.match(run.select(null, "twice(n)", LAYERS).selected.bytecode.join(), /^LoadGlobal.*; constant$/m);

  const interpreted = run.select(null, "x;", LAYERS);
  assert.deepEqual(labels(interpreted.versions), ["Interpreter"]);
  assert.match(interpreted.selected.bytecode.join(), /; \{x\} \| \{y, x\}$/);
  assert.deepEqual(
    interpreted.empty.map(([layer]) => layer),
    ["stubs", "graph", "wasm"],
  );
});

it("shows what a measuring run saw, for a function that was only interpreted", async () => {
  const source = `const join = (a, b) => a + b; join(1, 2); join(3, 4); join("a", "b");`;
  const [run, measured] = [await record(source), await record(source, { flags: ["--profile"] })];
  run.measure(measured.events.findLast(({ event }) => event === "profiled"));
  const { selected, facts } = run.select(null, "+ b", ["bytecode"]);
  assert.match(selected.bytecode.join(), /^Add .*; Smi \| String$/);
  assert.match(facts.Feedback, /Smi × 2\nString × 1$/);
});

it("links each case of a baseline stub to its own wasm", async () => {
  const run = await record(`const add = (a, b) => a + b; add(1, 2); add(1.5, 2); %CompileBaseline(add);`);
  const { listings } = run.ask("Refresh", LAYERS);
  assert.match(listings.stubs.text, /Add .*\n {2}Smis → .*\n {2}numbers → .*\n {2}otherwise → the interpreter\n/);
  assert.doesNotMatch(run.select("stubs", "Smis", LAYERS).selected.wasm.join(), /f64\.add/);
  assert.match(run.select("stubs", "numbers", LAYERS).selected.wasm.join(), /f64\.add/);
});

it("stops recording at its cap, and says so", async () => {
  const text = JSON.stringify("汉".repeat(1_000_000));
  const functions = Array.from(
    { length: 6 },
    (_, n) => `function f${n}() { return ${text}; } f${n}(); %CompileBaseline(f${n});`,
  );
  const run = await record(functions.join("\n"));
  assert.equal(run.events.filter(({ event }) => event === "compile-recorded").length, 5);
  assert.equal(run.ask({ Function: 5 }, ["wasm"]).empty.length, 0);
  const { empty, listings } = run.ask({ Function: 6 }, ["bytecode", "wasm"]);
  assert.match(empty[0][1], /not recorded.*16 MB/);
  assert.match(listings.bytecode.text, /^LoadConstant.{100,200}…\nReturn/);
});

it("has only the error to show for a source that does not parse", async () => {
  assert.match((await record("let x = ;")).ask("Refresh", LAYERS).problem, /^SyntaxError: .* \(1:9\)$/);
});
