// What `--profile` counts, and the cause that each deopt carries.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { run } from "../build/node.js";
import { folderWith, jitscope } from "./support/command.js";
import { readCorpus, TIMEOUT } from "./support/corpus.js";

const FLAGS = ["--allow-natives-syntax", "--random-seed=1"];
const eventsOf = async (source, flags = []) =>
  (await run(source, { flags: [...FLAGS, ...flags], timeLimit: TIMEOUT })).events;
const profileOf = async (source, flags = []) => (await eventsOf(source, ["--profile", ...flags])).findLast(isProfile);
const isProfile = ({ event }) => event === "profiled";
const isDeopt = ({ event, code }) => event === "deoptimized" && code.function.name !== "";
const textAt = (source, { line }) => source.split("\n")[line - 1].trim();
const pathsOf = (site) => Object.fromEntries(site.costs.map(({ path, count }) => [path, count]));

describe("--profile", () => {
  const shapes = `function read(o) { return o.x; }
    const all = [{ x: 1 }, { a: 1, x: 2 }, { a: 1, x: 2 }, { a: 1, x: 2 }];
    for (let i = 0; i < 40000; i++) read(all[0]) + read(all[i & 3]);`;
  for (const flags of [["--jitless"], ["--no-opt"], []]) {
    it(`counts calls and shapes exactly, with [${flags}]`, async () => {
      const { functions, sites, is_final } = await profileOf(shapes, flags);
      assert.ok(is_final);
      const read = functions.find((row) => row.function.name === "read");
      assert.equal(read.calls, 80000);
      assert.equal(
        read.operations.indexOf(Math.max(...read.operations)),
        { "--jitless": 0, "--no-opt": 1 }[flags] ?? 2,
      );
      const { seen, states, count } = sites.find(({ name }) => name === "x");
      assert.equal(count, 80000);
      assert.equal(states.at(-1)[1], "POLYMORPHIC");
      const counts = seen.map((row) => [row.value.shape.shape.description, row.handler, row.count]);
      assert.deepEqual(counts, [
        ["{x}", "field", 50000],
        ["{a, x}", "field", 30000],
      ]);
    });
  }

  it("changes neither output nor tiering", async () => {
    const essence = ({ event, code, reason, text }) => [event, code?.id, code?.function.name, reason, text].join();
    const isKept = ({ event }) => /console|failed|compile-finished|deoptimized|invalidated|baseline/.test(event);
    for (const { name, path } of readCorpus("programs", ".out").filter((file) =>
      /^jit-(a|deopt|e|g|l|osr|p)/.test(file.name),
    )) {
      const runs = [[], ["--profile", "--turbo-verify"]].map((flags) => eventsOf(readFileSync(path, "utf8"), flags));
      const [plain, profiled] = (await Promise.all(runs)).map((events) => events.filter(isKept).map(essence));
      assert.deepEqual(profiled, plain, name);
    }
  });

  it("counts allocations exactly, and none that escape analysis has removed", async () => {
    const source = (count, body) => `let kept; function f(i) { const p = { x: i, y: 1 }; ${body} }
      for (let i = 0; i < ${count}; i++) f(i);`;
    const growth = async (body) => {
      const [few, many] = await Promise.all([100_000, 600_000].map((count) => profileOf(source(count, body))));
      return ["allocations", "allocated_bytes", "collections"].map((key) => many.totals[key] - few.totals[key]);
    };
    const [cells, bytes, collections] = await growth("kept = p;");
    assert.deepEqual([cells, bytes], [500_000, 500_000 * 32]);
    assert.ok(collections > 0);
    assert.deepEqual(await growth("return p.x;"), [0, 0, 0]);
  });

  it("has totals that agree with the log", async () => {
    const events = await eventsOf(
      `let step = 1; function f(a) { return a + step; }
      for (const a of [1, 0.5, "a"]) for (let i = 0; i < 20000; i++) f(a);
      step = 2;`,
      ["--profile"],
    );
    const count = (name, kind) => events.filter((event) => event.event === name && event.kind === kind).length;
    const { totals } = events.findLast(isProfile);
    assert.deepEqual(
      [totals.eager_deopts, totals.lazy_deopts, totals.optimized_compiles, totals.baseline_compiles],
      [count("deoptimized", "Eager"), count("code-invalidated"), count("compile-finished"), count("baseline-compiled")],
    );
    for (const key of Object.keys(totals).filter((name) => /deopts|compiles|_bytes/.test(name)))
      assert.ok(totals[key] > 0, key);
  });

  const paths = {
    Megamorphic: [`[..."abcdef"].map((key) => ({ [key]: 1, x: 1 }))`, "item.x"],
    ManyKeys: [`["x", "y"]`, "point[item]"],
    Dictionary: [`[Object.assign(Object.create(null), point)]`, "item.x"],
    HoleyElements: ["[[1, , 2]]", "item[0]"],
    WidenedElements: [`[[1, 2]].map((array) => ((array[1] = "a"), array))`, "item[0]"],
    SparseElements: ["[[1]].map((array) => ((array[50000] = 1), array))", "item[0]"],
    MissingElement: ["[[1]]", "item[1]"],
    MixedTypes: [`["12"]`, "item * 2"],
    ManyTargets: ["[() => 1, () => 2]", "item()"],
  };
  for (const [path, [items, body]] of Object.entries(paths)) {
    it(`sees the slow path ${path} in every tier`, async () => {
      const { sites } = await profileOf(`const point = { x: 1, y: 2 }, items = ${items};
        const f = (item) => ${body};
        for (let i = 0; i < 30000; i++) f(items[i % items.length]);`);
      const found = sites
        .filter(({ location }) => location.line === 2)
        .map(pathsOf)
        .find((costs) => path in costs);
      // A cache needs a few accesses to reach its state.
      assert.ok(found?.[path] >= 29990 && found[path] <= 30001, JSON.stringify(found));
    });
  }

  it("reports while a program runs, in loops, recursion and timers, and after an error", async () => {
    const endless = ["for (;;);", "const f = (n) => n && f(n - 1) + f(n - 1); f(99);", "setInterval(() => {}, 5);"];
    for (const source of endless) {
      const stop = new Error("reported twice");
      let reports = 0;
      const onEvent = (event) => assert.ok(!isProfile(event) || (!event.is_final && ++reports < 2), stop);
      await assert.rejects(run(source, { flags: ["--profile"], timeLimit: TIMEOUT, onEvent }), stop);
      assert.equal(reports, 2);
    }
    const { is_final, functions } = await profileOf("for (let i = 0; i < 7; i++); null.x;");
    assert.deepEqual([is_final, functions[0].loop_turns], [true, 7]);
  });

  it("prints the built-in that takes the time", async (test) => {
    const source = `const seen = [];\nfor (let i = 0; i < 30000; i++) if (!seen.includes("" + i)) seen.push("" + i);`;
    const { stdout } = await jitscope(["--profile", "a.js"], { cwd: folderWith(test, { "a.js": source }) });
    assert.match(stdout, /slow path\n +\d\d+% +3000\d {2}Runtime: Array\.prototype\.includes at \S*a\.js:2:43\n/);
  });
});

describe("a deopt's cause", () => {
  it("is whole for every reason", async () => {
    for (const { name, path } of readCorpus("verdicts", ".json").filter((file) => file.name.startsWith("deopt-"))) {
      const events = (await eventsOf(readFileSync(path, "utf8"))).filter(
        ({ code }) => code?.function.name === "target",
      );
      const causes = events.filter(({ event }) => event === "deoptimized" || event === "code-invalidated");
      assert.ok(causes.length > 0, name);
      for (const { event, kind, reason, guard, stack, frames, called_from, ...rest } of causes) {
        const broken = rest.invalidation ?? rest;
        if (event === "deoptimized")
          assert.ok(stack[0] && called_from && frames.at(-1).function.name === "target", name);
        if (kind !== "Eager") assert.ok(broken.assumption && broken.location, name);
        else if (!reason.startsWith("Insufficient")) assert.ok(guard.arrived.type && guard.learned_at, name);
      }
    }
  });

  const blames = [
    ["Widened", `data[2] = "x";`, '[2] = "x"'],
    ["Widened", "data.push(0.5);", "[4] = 0.5"],
    ["Widened", "data.length = 9;", null],
    ["Created", "data = [0.5];", null],
    ["Widened", "make()[0] = null; data = make();", null],
    ["Deleted", "delete (data = { length: 0, a: 1 }).a;", null],
  ];
  for (const [change, statement, element] of blames) {
    it(`blames ${statement}`, async () => {
      const source = `function sum(a) { let s = 0; for (let i = 0; i < a.length; i++) s += a[i]; return s; }
        const make = () => [1, 2, 3, 4];
        let data = make(), other = { length: 0, b: 1 };
        delete other.b;
        sum(data); %OptimizeFunctionOnNextCall(sum); sum(data);
        ${statement}
        sum(data);`;
      const { guard, actual_origin } = (await eventsOf(source)).find(isDeopt);
      assert.equal(textAt(source, actual_origin), statement);
      assert.deepEqual([guard.arrived.origin.change, guard.arrived.origin.element], [change, element]);
      assert.equal(guard.shapes[0].root.elements_kind, "PACKED_SMI_ELEMENTS");
    });
  }

  it("has the rebuilt frames, with inlined calls, captured variables and removed objects", async (test) => {
    const source = `let calls = 0;
function inner(point, scale) { calls++; return scale * 2 + point.x; }
function outer(n, scale) {
  let captured = n + 1;
  const point = { x: n, y: 2 }, read = () => captured;
  return inner(point, scale) + captured + read();
}
for (let i = 0; i < 100; i++) outer(i, 2);
%OptimizeFunctionOnNextCall(outer);
outer(1, 2);
outer(5, "3");`;
    const cwd = folderWith(test, { "a.js": source });
    const { stdout } = await jitscope(["--allow-natives-syntax", "--trace-deopt", "a.js"], { cwd });
    assert.deepEqual(
      stdout
        .replaceAll(/<\S*a\.js:/g, "<")
        .split(/\s+;;; /)
        .slice(1),
      [
        "deoptimize at <2:54> inlined at <6:10>",
        "expected a Smi (a 32-bit integer)",
        'got "3"',
        "learned from the type feedback at <2:54>",
        'rebuilt inner at <2:54>: point = {x: 5, y: 2} (materialized), scale = "3"',
        "rebuilt outer at <6:10>: n = (optimized out), scale = (optimized out), captured = 6, point = (optimized out), read = function read (materialized)",
        "called from <11:1>\n",
      ],
    );
  });
});
