// Each pass says why it acted or declined: a function for each reason, and the remark that it must get.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { inProject } from "../scripts/lib/project.ts";
import { graphOf, optimized, run } from "./support/optimizer.js";

const table = readFileSync(inProject("crates/optimizer/src/remarks.rs"), "utf8");
const REASONS = new Map(
  [...table.matchAll(/(acted|declined) (\w+): "(.*)"/g)].map(([, verdict, name, text]) => [name, { verdict, text }]),
);

const OPAQUE = "function opaque(x) { return x; } %NeverOptimizeFunction(opaque);";
const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");
const loop = (body) => `let s = 0; for (let i = 0; i < n; i++) { ${body} } return s;`;

/** The reason, `f`'s body, what the remark is about, its cause, and other things that the script needs. */
const CASES = [
  ["Inlined", "return g(n);", /code of g/, null, { before: "const g = (x) => x;" }],
  ["InliningOff", "return g(n);", /code of g/, null, { before: "const g = (x) => x;", flags: ["--no-turbo-inlining"] }],
  ["NeverOptimized", "return opaque(n);", /code of opaque/],
  ["HardlyRun", "return ++c === 3 ? g(n) : 0;", /code of g/, null, { before: "let c = 0; const g = (x) => x;" }],
  ["TooLarge", "return g(n);", /code of g/, null, { before: `function g(x) { ${repeat(200, () => "x ^= 1;")} }` }],
  [
    "OverBudget",
    repeat(20, () => "g(n);"),
    /code of g/,
    null,
    { before: `function g(x) { ${repeat(50, () => "x ^= 1;")} }` },
  ],
  [
    "TooDeep",
    "return g0();",
    /code of g8/,
    null,
    { before: `${repeat(9, (i) => `const g${i} = () => g${i + 1}();`)} const g9 = () => 1;` },
  ],
  ["Recursive", "return n > 0 ? f(n - 1) : 0;", /code of f/],
  [
    "RareCall",
    "g(n); for (let i = 0; i < 50; i++) opaque(i);",
    /code of g/,
    null,
    { before: `function g(x) { ${repeat(30, () => "x ^= 1;")} }`, flags: ["--no-use-osr"] },
  ],
  ["Suspends", "return g(n);", /code of g/, null, { before: "async function g(x) { await x; }" }],

  ["HeldAsWord", loop("s += i;"), /Phi/],
  ["HeldAsFloat", loop("s += 0.5;"), /Phi/],
  ["CheckedOnEntry", "while (n > 0) n--; return n;", /Phi/, /CheckType/],
  ["StaysBoxed", "return n > c++ % 8 ? 'text' : 1;", /Phi/, /text/, { before: "let c = 0;" }],

  ["Computed", "let x = 6; return x * 7;", /Arithmetic\(Mul.* 6, 7/, /^42$/],
  ["AlwaysPasses", loop("s += i;"), /CheckType/, /Phi/],
  ["Simplified", "const o = { x: 1 }; o.x = 0; opaque(); return n + o.x;", /Arithmetic\(Add/, /CheckType/],
  ["BranchDecided", "const o = { on: false }; o.on = !0; opaque(); return o.on ? 1 : 2;", /./, /true/],
  ["TypeUnknown", "return n + 1;", /CheckType/, /Parameter/],

  ["Repeated", "return (n - 1) * (n - 1);", /Arithmetic\(Sub/, /Arithmetic\(Sub/],
  ["ComputedElsewhere", "if (n > 1) p.x = n * 3; return n * 3;", /Arithmetic\(Mul/, /Arithmetic\(Mul/],

  ["ValueKnown", "return p.x + p.x;", /Load\(\.x/, /Load\(\.x/],
  ["ShapeKnown", "return p.x + p.y;", /CheckShape/, /CheckShape/],
  ["StoreBetween", "const x = p.x; q.x = 1; return x + p.x;", /Load\(\.x/, /Store\(\.x/],
  ["CallBetween", "p.x = n; opaque(); return p.x;", /Load\(\.x/, /Call\(/],
  ["CallBetween", `p.x = n; ${loop("s += p.x; opaque();")}`, /Load\(\.x/, /Call\(/],
  ["KnownElsewhere", "if (n > 1) p.x = 2; return p.x;", /Load\(\.x/],
  [
    "TooManyFacts",
    `let s = 0; ${repeat(100, (i) => `s += long[${i}];`)} return s + long[0];`,
    /Load/,
    null,
    { before: "const long = Array(100).fill(1);" },
  ],

  ["Hoisted", loop("s += p.x;"), /CheckShape/],
  ["InputChanges", loop("s += a[i];"), /CheckBounds/, /Phi/],
  ["LoopWrites", loop("s += p.x; q.x = i;"), /Load\(\.x/, /Store\(\.x/],
  ["NotEveryTurn", loop("if (i & 1) s += p.x;"), /CheckShape/],
  [
    "FailedOutside",
    loop("s += p.x;"),
    /CheckShape/,
    null,
    { after: "for (let i = 0; i < 20; i++) f(2, { x: 1, y: 2 }); %OptimizeFunctionOnNextCall(f); f(0, {});" },
  ],

  ["Unused", "const x = p.x; return 1;", /Load\(\.x/],
  ["KeptForExit", "const x = p.x; opaque(); return n < 0 ? x.cold : 0;", /Load\(\.x/, /Check/],

  ["NeverEscapes", "const o = { x: n }; return o.x;", /Allocate/],
  ["Returned", "return { x: n };", /Allocate/],
  ["PassedToCall", "opaque({ x: n });", /Allocate/, /Call\(/],
  ["StoredOutside", "kept = { x: n };", /Allocate/, /Store/, { before: "let kept;" }],
  ["StorageStays", "return [n, 1, 2, 3][n & 3];", /Allocate/, /Store/],
  ["VariableIndex", "return [n, 1, 2, 3][n & 3];", /Allocate/, /Load\(element/],
  ["Merged", "return (c++ & 1 ? { x: n } : p).x;", /Allocate/, /Phi/, { before: "let c = 0;" }],
  ["NeedsAddress", "return { x: n } === p;", /Allocate/, /Same/],
  [
    "ReadBack",
    "const o = { inner: null }; o.inner = { x: n }; opaque(); return o.inner.x;",
    /Allocate/,
    /Load\(\.inner/,
  ],
  [
    "GaveUp",
    repeat(9, (i) => `const o${i} = { inner: null }; o${i}.inner = { x: n }; opaque(); n += o${i}.inner.x;`),
    /Allocate/,
  ],

  ["Wraps", "return (n + n) | 0;", /Arithmetic\(Add/],
  ["ZeroSignUnseen", "return n * p.x < 9;", /Arithmetic\(Mul/],
  ["BackToIntegers", "return (n + 2147483647) | 0;", /Float64\(Add/, /TruncateToInt32/],
  ["WholeResultUsed", "p.x = n + 1;", /Arithmetic\(Add/, /Store\(\.x/],
  ["ExitNeedsResult", "const sum = n + 1; opaque(); return (sum ^ p.x) | 0;", /Arithmetic\(Add/, /Check/],
  ["MayRound", "return (n * p.x) | 0;", /Arithmetic\(Mul/],

  ["CannotOverflow", loop("s ^= i;"), /Arithmetic\(Add/],
  ["NeverMinusZero", "return (n & 7) * (p.x & 7);", /Arithmetic\(Mul/],
  ["InBounds", "let s = 0; for (let i = 0; i < a.length; i++) s ^= a[i]; return s;", /CheckBounds/],
  ["MayOverflow", "return n + 1;", /Arithmetic\(Add/],
  ["MayBeMinusZero", "return n * p.x;", /Arithmetic\(Mul/],
  ["MayBeNegative", "return n < a.length ? a[n] : 0;", /CheckBounds/, /CheckType/],
  ["MayPassEnd", loop("s ^= a[i];"), /CheckBounds/, /Load\(length/],

  ["Overwritten", "p.x = 1; p.x = 2;", /Store\(\.x.* 1,/, /Store\(\.x.* 2,/],
  ["SeenFirst", "p.x = 1; opaque(); p.x = 2;", /Store\(\.x.* 1,/, /Call\(/],

  ["StillYoung", "return { next: p };", /WriteBarrier/, /Allocate/],
  ["MayBeOld", "kept = p;", /WriteBarrier/, /./, { before: "let kept;" }],
  ["NothingAllocated", loop("s ^= i;"), /Poll/],
  ["LoopAllocates", loop("kept = { i };"), /Poll/, /Allocate/, { before: "let kept;" }],
];

const CALL = "f(4, { x: 1, y: 2 }, { x: 3, y: 4 }, [1, 2, 3, 4, 5])";
const script = (body, { before = "", after = "" } = {}) =>
  `${OPAQUE} ${before}\nfunction f(n, p, q, a) { ${body} } ${after}`;

for (const [name, body, subject, cause, extras] of CASES) {
  const { verdict, text } = REASONS.get(name);
  it(`${name}: ${text}`, async () => {
    const { remarks } = await graphOf(script(body, extras), CALL, extras?.flags);
    const fits = (line) => {
      const [, said, about, why, through = ""] = /(acted|declined) on (.*) at <[^>]*>: (.*?)(?: \[(.*)\])?$/.exec(line);
      return said === verdict && why === text && subject.test(about) && (cause?.test(through) ?? true);
    };
    assert.ok(remarks.some(fits), remarks.join("\n"));
  });
}

it("has a case for each reason", () => {
  const untested = [...REASONS.keys()].filter((name) => !CASES.some((each) => each[0] === name));
  assert.deepEqual(untested, []);
});

it("names the line and column that a remark is about", async () => {
  const { remarks } = await graphOf("function f(n) {\n  return { x: n };\n}", "f(1)");
  assert.deepEqual(
    remarks.filter((line) => line.includes("escape")).map((line) => line.replace(/v\d+/, "v")),
    ["; escape analysis declined on v = Allocate(24) at <lesson.js:2:10>: it is returned"],
  );
});

it("makes the same code whether or not it is asked why", async () => {
  // Addresses and ids may move when the log takes memory.
  const code = async (source, flags) => {
    const { all } = await run(optimized(source, CALL), ["--print-opt-code", ...flags]);
    return all("code-printed").map(({ wat }) => wat.replaceAll(/\d{4,}/g, "N"));
  };
  for (const [name, body, , , extras] of CASES) {
    assert.deepEqual(await code(script(body, extras), ["--print-ir"]), await code(script(body, extras), []), name);
  }
});
