// Each lesson shows one optimization: a function where it acts, and a twin where it must not.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { graphOf, optimized, run } from "./support/optimizer.js";

const LESSONS = [
  {
    name: "inlining removes the call, unless the callee is never optimized",
    flag: "--no-turbo-inlining",
    source: "const twice = (x) => x * 2; function f(x) { return twice(x) + 1; }",
    twin: "const twice = (x) => x * 2; %NeverOptimizeFunction(twice); function f(x) { return twice(x) + 1; }",
    call: "f(3)",
    counts: [/Call\(/, 0, 1],
  },
  {
    name: "constant folding multiplies two constants, but not a parameter",
    flag: "--no-turbo-constant-folding",
    source: "function f(x) { let n = 6; return x - n * 7; }",
    twin: "function f(x) { let n = x; return x - n * 7; }",
    call: "f(3)",
    counts: [/Arithmetic\(Mul/, 0, 1],
  },
  {
    name: "dead code elimination removes a load, unless its result is used",
    flag: "--no-turbo-dead-code-elimination",
    source: "function f(p) { const x = p.x; return 1; }",
    twin: "function f(p) { const x = p.x; return x; }",
    call: "f({ x: 1 })",
    counts: [/Load\(\.x/, 0, 1],
  },
  {
    name: "value numbering computes a difference once, unless an operand changes",
    flag: "--no-turbo-value-numbering",
    source: "function f(a, b) { return (a - b) * (a - b); }",
    twin: "function f(a, b) { return (a - b) * (++a - b); }",
    call: "f(5, 2)",
    counts: [/Arithmetic\(Sub/, 1, 2],
  },
  {
    name: "load elimination reads a field once, unless a store may have changed it",
    flag: "--no-turbo-load-elimination",
    source: "function f(p, q) { const x = p.x; q.y = 1; return x + p.x; }",
    twin: "function f(p, q) { const x = p.x; q.x = 1; return x + p.x; }",
    call: "f({ x: 1, y: 2 }, { x: 3, y: 4 })",
    counts: [/Load\(\.x/, 1, 2],
  },
  {
    name: "hoisting checks a shape before the loop, unless only some turns need it",
    flag: "--no-turbo-hoisting",
    source: "function f(p, n) { let s = 0; for (let i = 0; i < n; i++) s += p.x; return s; }",
    twin: "function f(p, n) { let s = 0; for (let i = 0; i < n; i++) if (i & 1) s += p.x; return s; }",
    call: "f({ x: 1 }, 4)",
    counts: [/CheckShape/, 0, 1],
    inLoop: true,
  },
  {
    name: "escape analysis removes an object, unless it is returned",
    flag: "--no-turbo-escape",
    source: "function f(a, b) { const p = { x: a, y: 0 }; if (b) p.y = b; return p.x + p.y; }",
    twin: "function f(a, b) { const p = { x: a, y: 0 }; if (b) p.y = b; return p; }",
    call: "f(1, 2)",
    counts: [/Allocate/, 0, 1],
  },
  {
    name: "truncation drops an overflow check, unless the whole sum is seen",
    flag: "--no-turbo-truncation",
    source: "function f(a, b) { return (a + b) | 0; }",
    twin: "function f(a, b) { return a + b; }",
    call: "f(1, 2)",
    counts: [/overflow/, 0, 1],
  },
  {
    name: "range analysis drops a bounds check, unless the loop has another limit",
    flag: "--no-turbo-range-analysis",
    source: "function f(a, n) { let s = 0; for (let i = 0; i < a.length; i++) s ^= a[i]; return s; }",
    twin: "function f(a, n) { let s = 0; for (let i = 0; i < n; i++) s ^= a[i]; return s; }",
    call: "f([1, 2, 3], 3)",
    counts: [/CheckBounds/, 0, 1],
  },
  {
    name: "store elimination writes a new object's shape once, unless a call could see it half made",
    flag: "--no-turbo-store-elimination",
    source: "function P(x) { this.x = x; this.y = x; } function f() { return new P(1); }",
    twin: "function P(x) { this.x = x; Date.now(); this.y = x; } function f() { return new P(1); }",
    call: "f()",
    counts: [/Store\(shape/, 1, 2, 3],
  },
  {
    name: "a loop's variable is an int32, unless it has held a fraction",
    source: "function f(n) { while (n > 0) n -= 2; return n; }",
    twin: "function f(n) { while (n > 0) n -= 0.5; return n; }",
    call: "f(5)",
    counts: [/Phi .* : int32/, 1, 0],
  },
  {
    name: "a store needs no barrier in a new object, but does in an older one",
    flag: "--no-turbo-barrier-elimination",
    source: "function f(o, v) { return { next: v }; }",
    twin: "function f(o, v) { o.next = v; return o; }",
    call: "f({ next: null }, 'text')",
    counts: [/WriteBarrier/, 0, 1],
  },
];

describe("the optimizer's passes", () => {
  for (const { name, flag, source, twin, call, counts, inLoop } of LESSONS) {
    it(name, async () => {
      const [pattern, acted, declined, whenOff = declined] = counts;
      const count = async (...args) => {
        const { lines, loop } = await graphOf(...args);
        return (inLoop ? loop : lines).filter((line) => pattern.test(line)).length;
      };
      assert.equal(await count(source, call), acted);
      assert.equal(await count(twin, call), declined);
      if (flag) assert.equal(await count(source, call, [flag]), whenOff);
    });
  }

  it("compiles a field's area to one guard, two loads and a product", async () => {
    const { lines } = await graphOf("function f(r) { return r.w * r.h; }", "f({ w: 2, h: 3 })");
    assert.deepEqual(lines, [
      "b0:",
      "  v0 = Parameter(3) : any",
      "  v1 = CheckShape({w, h}) v0 : object  (exits to @0)",
      "  v2 = Load(.w +16) v1 : int32",
      "  v3 = Load(.h +24) v1 : int32",
      "  v4 = Arithmetic(Mul, overflow, minus zero) v2, v3 : int32  (exits to @0)",
      "  Return v4",
    ]);
  });

  it("lowers that to tests of bits, loads at offsets and explicit boxing", async () => {
    const { low } = await graphOf("function f(r) { return r.w * r.h; }", "f({ w: 2, h: 3 })");
    assert.deepEqual(
      low.map((line) => line.replace(", saving x3  (exits to @0)", "")),
      [
        "b0:",
        "  exit 0 (wrong map) if tag(x3) is not object",
        "  w4 = Payload(x3)",
        "  exit 1 (wrong map) if i32[w4] != &{w, h}",
        "  w5 = i32[w4 + 16]",
        "  w6 = i32[w4 + 24]",
        "  x7 = SignExtend(w5) * SignExtend(w6)",
        "  w4 = LowHalf(x7)",
        "  exit 2 (overflow) if SignExtend(w4) != x7",
        "  if IsZero(w4)",
        "    exit 3 (minus zero) if (w5 | w6) < 0",
        "  end",
        "  return BoxSmi(w4)",
      ],
    );
  });

  it("gives each map the elements kind that its own results need", async () => {
    const kinds = "[%HasSmiElements(a), %HasDoubleElements(a), %HasObjectElements(a)].indexOf(true)";
    const source = `const kind = (a) => ${kinds};
      function f(list, any) {
        return [(x) => x + 1, (x) => x + 0.5, (x) => ({ x })].map((g) => kind(list.map(g)))
          .concat(kind(list.map((x) => x)), kind(list.map(() => any)), kind(list.map((x) => (x > 1 ? "text" : x / 4))));
      }
      for (let i = 0; i < 20; i++) f([1, 2], 0.5);`;
    const { output } = await run(`${optimized(source, "f([1, 2], 0.5).join()")} console.log(f([1, 2], 7).join());`);
    assert.deepEqual(output, ["0,1,2,0,1,2", "0,1,2,0,0,2"]);
  });

  it("still rounds a quotient that was always whole, under a truncation", async () => {
    const bodies = [
      "return Math.ROUND(a / b) | 0;",
      "let q = a / b; if (a > 99) q = a; return Math.ROUND(q) | 0;",
      "const o = { q: 0 }; o.q = a / b; return Math.ROUND(o.q) >> 0;",
    ];
    for (const [round, expected] of Object.entries({ floor: "3 -4", ceil: "4 -3", round: "4 -4", trunc: "3 -3" })) {
      for (const body of bodies) {
        const source = `function f(a, b) { ${body.replace("ROUND", round)} } f(100, 1);`;
        const late = (call) => run(`${optimized(source, "f(8, 4)")} console.log(${call});`);
        const results = [await late("f(15, 4)"), await late("f(-15, 4)")];
        assert.equal(results.map(({ output }) => output[1]).join(" "), expected, source);
      }
    }
  });

  it("joins a surrogate pair in codePointAt, and leaves a lone half as it is", async () => {
    const source = `const text = "a\\ud83d\\ude00\\ud800b\\ud83d"; function f(i) { return text.codePointAt(i); }`;
    const { output, all } = await run(
      `${optimized(source, "f(0)")} console.log([0, 1, 2, 3, 5].map((i) => f(i)).join());`,
    );
    assert.deepEqual([output[1], all("deoptimized", "f")], ["97,128512,56832,55296,55357", []]);
  });

  it("leaves nothing of forEach but a loop", async () => {
    const source = "function f(list) { let sum = 0; list.forEach((x) => { sum += x; }); return sum; }";
    const { lines } = await graphOf(source, "f([1, 2, 3])");
    assert.deepEqual(
      lines.filter((line) => /Call\(|Allocate/.test(line)),
      [],
    );
  });
});

describe("deoptimization", () => {
  it("rebuilds inlined frames and removed objects, and repeats no side effect", async () => {
    const source = `
      let made = 0;
      class Box { constructor(x) { made++; this.first = "kept"; this.value = x * 2; } }
      function f(x) { const box = new Box(x); return box.first + box.value; }`;
    const { all, output } = await run(`${optimized(source, "f(1)")} console.log(f(2 ** 30), made);`);
    assert.deepEqual(output, ["kept2", "kept2147483648 22"]);
    const [{ reason, stack, expected, actual }, ...others] = all("deoptimized", "f");
    assert.deepEqual(others, []);
    assert.deepEqual(
      [reason, stack.map(({ line }) => line), expected, actual],
      ["overflow", [3, 4], "a result that is a Smi", "1073741824 * 2 = 2147483648"],
    );
  });

  it("blames the store that widened an array", async () => {
    const source = "const list = [1, 2]; function f(a) { return a[0]; }";
    const { all } = await run(`${optimized(source, "f(list)")}\nlist[1] = "two";\nf(list);`);
    const [{ reason, expected, actual, actual_origin }] = all("deoptimized", "f");
    assert.equal(reason, "wrong map");
    assert.match(`${expected} / ${actual}`, /PACKED_SMI_ELEMENTS.* \/ .*PACKED_ELEMENTS/);
    assert.equal(actual_origin.line, 5);
  });

  it("names a broken assumption and the statement that broke it", async () => {
    const source = "const settings = { zoom: 2 }; function f(x) { return x * settings.zoom; }";
    const { all } = await run(`${optimized(source, "f(1)")}\nsettings.zoom = 3;`);
    const [{ assumed, location }] = all("code-invalidated", "f");
    assert.deepEqual([assumed, location.line], ["the field zoom is never reassigned", 5]);
  });

  it("stops guessing where a failure teaches the feedback nothing", async () => {
    const source = `function f(x) { return Math.sqrt(x); }
      let sum = 0;
      for (let round = 0; round < 5; round++) { f(4); %OptimizeFunctionOnNextCall(f); f(4); sum += f("9"); }
      console.log(sum, %ActiveTierIsTurbofan(f));`;
    const { all, output } = await run(source);
    assert.deepEqual([output, all("deoptimized", "f").length], [["15 true"], 1]);
  });

  it("reports each step as %GetOptimizationStatus does in Node 26", async () => {
    const steps = ["", "%PrepareFunctionForOptimization(f)", "f(1)", "%OptimizeFunctionOnNextCall(f)", "f(2)", "f('')"];
    const lines = steps.map((step) => `${step}; console.log(%GetOptimizationStatus(f));`);
    const { output } = await run(`function f(a) { return a + 1; }\n${lines.join("\n")}`);
    assert.deepEqual(output, ["131073", "65", "65", "193", "41", "65"]);
  });

  it("gives up after --max-deopts", async () => {
    const source = `function f(a, b) { return a - b; }
      for (const surprise of [1, 0.5, "1", 1]) { f(1, 1); %OptimizeFunctionOnNextCall(f); f(1, 1); f(surprise, 1); }
      console.log(%ActiveTierIsTurbofan(f));`;
    const { all, output } = await run(source, ["--max-deopts=2"]);
    assert.deepEqual([output, all("optimization-disabled").length], [["false"], 1]);
  });

  it("enters a long inner loop once, and goes on through the outer one", async () => {
    const source = `function f() { let s = 0; for (let i = 0; i < 40; i++) for (let j = 0; j < 1e5; j++) s = (s + j) | 0; return s; }
      console.log(f());`;
    const { all, output } = await run(source);
    assert.deepEqual(output, [String((40 * 4999950000) | 0)]);
    assert.ok(all("osr-entered", "f").length >= 1);
    assert.ok(all("deoptimized", "f").every(({ reason }) => reason.startsWith("Insufficient")));
  });
});
