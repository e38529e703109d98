// What each lesson says, as assertions about its program (`before`) and its fixed program (`after`).
//
// `both` must hold on jitscope and on V8, `here` on jitscope and `v8` on V8. Their third argument runs another source
// on the same engine. `shows` is what the reader is told to find in the console, under the lesson's own flags.
import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";

const [MONO, POLY, MEGA] = ["Monomorphic", "Polymorphic", "Megamorphic"];

const isOptimized = (run, name) => run.optimized(name).length > 0;
const eventsOf = (run, kind) => run.events.filter(({ event }) => event === kind);
const baselines = (run, name) => eventsOf(run, "baseline-compiled").filter((it) => it.function.name === name).length;
const handlers = (run, name, key) =>
  eventsOf(run, "cache-changed").flatMap((it) => (it.function.name === name && it.key === key ? it.handler : []));
const totals = (run) => eventsOf(run, "profiled").at(-1).totals;

/** The shape checks in a function's cleaned graph: how many stand before its loop, and how many from there on. */
function shapeChecks(run, name) {
  const { listing } = eventsOf(run, "graph-printed").findLast(
    ({ code, pass }) => code.function.name === name && pass === "dead code elimination",
  );
  return listing.split(/^b\d+: loop$/m).map((part) => part.match(/CheckShape/g)?.length ?? 0);
}

/** The site goes megamorphic, the fix keeps it monomorphic, and the answer stays. */
function curesSite(code, key, before, after) {
  deepEqual([before.states(code, key), after.states(code, key)], [[MONO, POLY, MEGA], [MONO]]);
  equal(before.output.at(-1), after.output.at(-1));
}

/** The function deoptimizes once, and after the fix nothing does. */
function curesDeopt(name, reason, before, after) {
  deepEqual([before.deopts(name), after.allDeopts], [[reason], 0]);
  ok(isOptimized(after, name));
}

const TWO_CALLS = "const read = (point) => point.east;\nread({ east: 1 }); read({ up: 1, east: 1 }); console.log(1);";

export const CLAIMS = {
  interpreter: {
    shows: [/bytecode for function: steps/, /LoadSmi r0, \[0\]/, /JumpIfStrictEqualSmi a0/, /JumpLoop/],
    both(before, after) {
      deepEqual([before.output, after.output], [["longest: 307"], ["longest: 307"]]);
      for (const name of ["steps", "longest"]) ok(!isOptimized(before, name) && isOptimized(after, name));
    },
    here: (before) => equal(eventsOf(before, "baseline-compiled").length, 0),
  },
  lazy: {
    shows: [/bytecode for function: toCsv/, /bytecode for function: toJson/],
    async both(before, after, run) {
      const compiled = (version) => ["toCsv", "toJson", "toHtml"].filter(version.hasBytecode);
      deepEqual([compiled(before), compiled(after)], [["toCsv", "toJson"], ["toCsv"]]);
      deepEqual(before.output, after.output);
      await rejects(run("function unused() { 1 +* 2; }"), /SyntaxError/);
    },
  },
  heat: {
    shows: [/<JSFunction scale .*BASELINE/, /<JSFunction scale .*BASELINE/],
    both(before, after) {
      deepEqual([before.optimized("scale"), after.optimized("scale")], [[], ["call"]]);
      deepEqual(before.output, after.output);
    },
    async here(before, after, run) {
      deepEqual([baselines(before, "scale"), baselines(after, "scale")], [200, 1]);
      const tiers = async (calls) => {
        const result = await run(
          `function f(n) { return n + 1; } for (let i = 0; i < ${calls}; i++) f(i);`,
          "--no-use-osr",
        );
        return baselines(result, "f") + result.optimized("f").length;
      };
      deepEqual(await Promise.all([70, 280, 900, 1600].map(tiers)), [0, 1, 1, 2]);
    },
    v8Defaults: [
      "--sparkplug",
      "--maglev",
      "--invocation-count-for-maglev=400",
      "--invocation-count-for-turbofan=3000",
    ],
  },
  feedback: {
    shows: [/Add r0, a0, a1, FBV\[0\]/, /reason: not a Smi/, /^11$/m, /reason: not a Number/],
    async both(before, after, run) {
      deepEqual(before.deopts("add"), ["not a Smi", "not a Number or Oddball"]);
      deepEqual(after.deopts("add"), ["not a Smi"]);
      deepEqual(before.output, after.output);
      const atAny = await run(`${before.source} attempt({}, 1); attempt(null, true); attempt(1n, 2n);`);
      equal(atAny.deopts("add").length, 2);
    },
    flags: ["--profile"],
    here(before, after) {
      const states = (run) =>
        eventsOf(run, "profiled")
          .at(-1)
          .sites.find(({ name, location }) => name === "Add" && location.line < 6)
          .states.map(([, state]) => state);
      deepEqual([states(before).slice(-3), states(after).at(-1)], [["SignedSmall", "Number", "Any"], "Number"]);
    },
    v8Defaults: ["--invocation-count-for-feedback-allocation=8"],
  },
  typescript: {
    shows: [/reason: not a Smi/, /^452$/m],
    both(before, after) {
      curesDeopt("withTip", "not a Smi", before, after);
      deepEqual([before.output[1], after.output[1]], ["452", "47"]);
    },
  },
  shapes: {
    shows: [/reason: wrong map/, /\{x, y\}/, /\{y, x\}/],
    async both(before, after, run) {
      curesDeopt("distance", "wrong map", before, after);
      deepEqual([before.output[0], after.output[0]], ["same shape: false", "same shape: true"]);
      const again = "%PrepareFunctionForOptimization(distance); %OptimizeFunctionOnNextCall(distance);";
      const later = await run(`${before.source} ${again} distance(click); distance(tap);`);
      deepEqual([later.optimized("distance").length, later.deopts("distance").length], [2, 1]);
    },
  },
  "inline-caches": {
    shows: [/totalSize .* -> MONOMORPHIC, key: size/, /-> POLYMORPHIC, key: size/, /-> MEGAMORPHIC, key: size/],
    async both(before, after, run) {
      curesSite("total += files[i].size", "size", before, after);
      ok(isOptimized(before, "totalSize") && before.allDeopts === 0);
      const four = await run(before.source.replace(', "font"', ""));
      deepEqual(four.states("total += files[i].size", "size"), [MONO, POLY]);
    },
    here: async (_before, _after, run) => deepEqual((await run(TWO_CALLS)).states("point", "east"), [MONO, POLY]),
    v8: async (_before, _after, run) => deepEqual((await run(TWO_CALLS)).states("point", "east"), []),
  },
  splitting: {
    shows: [/totalCost .* -> MEGAMORPHIC, key: cost/],
    async both(before, after, run) {
      deepEqual(before.states("items[i].cost", "cost"), [MONO, POLY, MEGA]);
      deepEqual(after.states("items[i].cost", "cost"), [MONO, POLY]);
      deepEqual(after.states("trips[i].cost", "cost"), [MONO]);
      deepEqual(before.output, after.output);
      const closures = await run(`const make = () => (item) => item.cost;
        for (const key of "abcde") {
          const [read, item] = [make(), { cost: 1, [key]: 2 }];
          for (let i = 0; i < 50; i++) read(item);
        }`);
      equal(closures.states("make", "cost").at(-1), MEGA);
    },
  },
  "optional-fields": {
    shows: [/^shapes: 8$/m, /countEmails .* -> MEGAMORPHIC, key: email/],
    both(before, after) {
      curesSite("users[i].email", "email", before, after);
      deepEqual([before.output[0], after.output[0]], ["shapes: 8", "shapes: 1"]);
    },
  },
  classes: {
    shows: [/totalAge .* -> MEGAMORPHIC, key: age/],
    both(before, after) {
      curesSite("pets[i].age", "age", before, after);
      deepEqual(before.output.slice(0, 2), ["factories: true", "classes: false"]);
      equal(after.output[1], "classes: true");
    },
  },
  delete: {
    shows: [/totalAge .* -> MONOMORPHIC, key: age, .*handler: dictionary/],
    async both(before, after, run) {
      deepEqual([before.output[0], after.output[0]], ["fast properties: false", "fast properties: true"]);
      for (const version of [before, after]) deepEqual(version.states("users[i].age", "age"), [MONO]);
      const last = await run("const it = { a: 1 }; it.b = 2; delete it.b; console.log(%HasFastProperties(it));");
      deepEqual(last.output, ["false"]);
    },
    flags: ["--profile"],
    here(before, after) {
      deepEqual([handlers(before, "totalAge", "age"), handlers(after, "totalAge", "age")], [["dictionary"], ["field"]]);
      ok(totals(before).dictionary_lookups >= 5_000_000 && totals(after).dictionary_lookups < 100);
    },
  },
  map: {
    shows: [/tally .* -> MEGAMORPHIC, key: word/],
    async both(before, after, run) {
      deepEqual(before.output, ["fast properties: false", "constructor: function Object() { [native code] }1"]);
      deepEqual(after.output, ["constructor: 1"]);
      equal(before.states("counts[word]", "word").at(-1), MEGA);
      deepEqual(after.states("counts", "word"), []);
      const others = await run(`const table = {};
        for (const key of "abcdef") table[key] = 1;
        console.log(%HasFastProperties(table), %HasFastProperties(Object.create(null)));`);
      deepEqual(others.output, ["true false"]);
    },
  },
  prototypes: {
    shows: [/marking dependent code .*checkOut.*property cell changed/],
    both(before, after) {
      deepEqual([before.deopts("checkOut"), before.lazyDeopts("checkOut").length, after.allDeopts], [[], 1, 0]);
      ok(isOptimized(after, "checkOut"));
      deepEqual([before.output, after.output], [["35"], ["35"]]);
    },
    here(before) {
      const { location } = eventsOf(before, "code-invalidated").find(({ code }) => code.function.name === "checkOut");
      match(before.source.split("\n")[location.line - 1], /Cart\.prototype\.total =/);
    },
    v8: (before) => deepEqual(before.lazyDeopts("checkOut"), ["dependent field type constness changed"]),
  },
  "argument-counts": {
    shows: [/^25 optimized: true\n25 optimized: true$/m, /reason: not a Smi/],
    both(before, after) {
      curesDeopt("price", "not a Smi", before, after);
      match(before.deoptPlaces("price")[0], /^- discount/);
      deepEqual(before.output, ["25 optimized: true", "25 optimized: true", "NaN optimized: false"]);
      equal(after.output[2], "30 optimized: true");
    },
  },
  "arguments-object": {
    shows: [/completed optimizing .* larger/, /Mark-Sweep/, /Mark-Sweep/],
    both(before, after) {
      ok(isOptimized(before, "larger") && isOptimized(after, "larger"));
      ok(before.collections > 5 && after.collections === 0, `${before.collections} and ${after.collections}`);
      deepEqual(before.output, after.output);
    },
    flags: ["--profile"],
    here: (before, after) => ok(totals(before).allocations >= 2_000_000 && totals(after).allocations < 50_000),
  },
  overflow: {
    shows: [/^114704$/m, /reason: overflow/],
    async both(before, after, run) {
      curesDeopt("hash", "overflow", before, after);
      equal(before.deopts("repeat")[0], "overflow");
      match(before.deoptPlaces("hash")[0], /^\* 31/);
      const exact = [..."a pot of jasmine tea, for two"].reduce(
        (hash, letter) => (hash * 31n + BigInt(letter.charCodeAt(0))) % 1_000_000_007n,
        0n,
      );
      deepEqual(before.output, [after.output[0], String(exact)]);
      ok(before.output[1] !== after.output[1]);
      deepEqual((await run("console.log(%IsSmi(2 ** 31 - 1), %IsSmi(2 ** 31));")).output, ["true false"]);
    },
  },
  doubles: {
    shows: [/^same shape: false$/m, /reason: wrong map/],
    async both(before, after, run) {
      curesDeopt("isLow", "wrong map", before, after);
      deepEqual([before.output[0], after.output[0]], ["same shape: false", "same shape: true"]);
      const later = await run(`${before.source} resting.height = 2; console.log(%HaveSameMap(resting, thrown));`);
      equal(later.output.at(-1), "true");
    },
  },
  bigint: {
    shows: [/completed optimizing .* checksum/, /Mark-Sweep/],
    both(before, after) {
      ok(isOptimized(before, "checksum") && before.allDeopts === 0);
      ok(before.collections > 2 && after.collections === 0, `${before.collections} and ${after.collections}`);
      deepEqual(before.output, after.output);
      equal(before.output[1], "9007199254740992 9007199254740993n");
    },
  },
  elements: {
    shows: [/PACKED_SMI_ELEMENTS -> PACKED_ELEMENTS/, /reason: wrong map/],
    async both(before, after, run) {
      curesDeopt("total", "wrong map", before, after);
      match(before.deoptPlaces("total")[0], /^length/);
      deepEqual(before.output, ["72", "1930185", "only Smis: false"]);
      deepEqual(after.output, ["72", "72", "only Smis: true"]);
      const kinds = await run(`const list = [1, 2];
        list[0] = 0.5;
        console.log(%HasDoubleElements(list), %HasHoleyElements(list), %HasHoleyElements(new Array(5)));`);
      deepEqual(kinds.output, ["true false true"]);
    },
  },
  hoisting: {
    shows: [/reason: wrong map/],
    both(before, after) {
      deepEqual([before.deopts("total"), after.deopts("total")], [["wrong map"], ["wrong map"]]);
      deepEqual(before.output, after.output);
    },
    flags: ["--print-ir"],
    async here(before, after, run) {
      deepEqual(shapeChecks(before, "total"), [1, 1]);
      deepEqual(shapeChecks(after, "total"), [2, 0]);
      const inlined = await run(before.source.replace("%NeverOptimizeFunction(progress);", ""), "--print-ir");
      deepEqual(shapeChecks(inlined, "total"), [2, 0]);
    },
    v8Defaults: ["--turbo-loop-peeling"],
  },
  inlining: {
    shows: [/Not inlining .* toPixels> into .* rowWidth>.*too large/],
    async both(before, after, run) {
      const decisions = (version) => [...new Set(version.inlined("toPixels"))];
      deepEqual([decisions(before), decisions(after)], [[false], [true]]);
      deepEqual(before.output, after.output);
      const wordy = await run(after.source.replace('if (unit === "px")', `/* ${"words ".repeat(500)} */ $&`));
      deepEqual(decisions(wordy), [true]);
      ok(!after.hasBytecode("convert"));
    },
    v8Defaults: [
      "--max-inlined-bytecode-size=460",
      "--max-inlined-bytecode-size-cumulative=920",
      `--max-optimized-bytecode-size=${60 * 1024}`,
    ],
  },
  osr: {
    shows: [/^148933$/m],
    both(before, after) {
      ok(!before.optimized("countPrimes").includes("loop") && before.allDeopts === 0);
      deepEqual(after.optimized("countPrimes"), ["loop", "loop"]);
      deepEqual(after.deopts("countPrimes"), ["Insufficient type feedback for unary operation"]);
      match(after.deoptPlaces("countPrimes")[0], /^n?\+\+\)/);
      deepEqual(before.output, after.output);
    },
    here: (before, after) =>
      deepEqual(
        [before, after].map((run) => eventsOf(run, "osr-entered").length),
        [0, 2],
      ),
    v8Defaults: ["--use-osr"],
  },
  "deopt-loops": {
    shows: [...Array(10).fill(/reason: not a Smi/), /disabled optimization for .* nudge/],
    both(before, after) {
      deepEqual([after.optimized("nudge"), after.allDeopts], [["call"], 0]);
      equal(new Set(before.deoptPlaces("nudge")).size, before.deopts("nudge").length);
      deepEqual(before.output, after.output);
    },
    async here(before, _after, run) {
      const later = await run(`${before.source} for (let i = 0; i < 20_000; i++) nudge(readings);`, "--no-use-osr");
      deepEqual(
        [later.deopts("nudge").length, later.optimized("nudge").length, baselines(later, "nudge")],
        [10, 10, 1],
      );
    },
    async v8(before, _after, run) {
      equal(before.deopts("nudge").length, 12);
      const unaided = before.source.replaceAll(/%\w+\(nudge\);/g, "").replace("turn < 20", "turn < 20_000");
      const later = await run(`${unaided} for (let i = 0; i < 20_000; i++) nudge(readings);`, "--no-use-osr");
      deepEqual([later.deopts("nudge").length, later.optimized("nudge").length], [12, 13]);
    },
  },
  history: {
    shows: [/completed optimizing .* total/],
    both(before, after) {
      for (const version of [before, after]) ok(isOptimized(version, "total") && version.allDeopts === 0);
      deepEqual(before.output, after.output);
    },
  },
};
