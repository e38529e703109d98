// Findings and the marks on the source, on real runs.
import assert from "node:assert/strict";
import { it } from "node:test";
import { linkTo, visit } from "./support/page.js";

const PATIENCE = { timeout: 120_000 };

/** Waits for the run, and for the one that measures it. */
async function measuredAtFirst({ page }) {
  await page.locator(".tabs .status", { hasText: /Finished|error|Stopped|完成/ }).waitFor(PATIENCE);
  await page.locator('.findings[aria-busy="false"]').waitFor({ state: "attached", ...PATIENCE });
}

/** On a slow machine the first measurement may not reach the program's end. */
async function measured(tab) {
  await measuredAtFirst(tab);
  const longer = tab.page.locator(".findings .partial button");
  if ((await longer.count()) === 0) return;
  await longer.dispatchEvent("click");
  await longer.waitFor({ state: "detached" });
  await measuredAtFirst(tab);
}

async function findingsOf(test, source, options, flags = []) {
  const tab = await visit(test, linkTo({ source, flags }), options);
  await measured(tab);
  const top = tab.page.locator(".findings article").first();
  return {
    ...tab,
    top,
    headlines: () => tab.page.locator(".findings h3").allTextContents(),
    row: (label) => top.locator(`dt:text-is("${label}") + dd`).innerText(),
    notes: () => tab.editor.locator(".note").evaluateAll((notes) => notes.map(({ dataset }) => dataset.note)),
    async hover(token, index = 0) {
      await tab.page.mouse.move(0, 0);
      await tab.page.locator(".explanation").waitFor({ state: "detached" });
      await tab.editor.locator(".mark:not(:has(.mark))", { hasText: token }).nth(index).hover();
      return (await tab.page.locator(".explanation").innerText()).replaceAll(/\s+/g, " ").trim();
    },
  };
}

const SUMMED = `function sum(arr) {
  let total = 0;
  for (let i = 0; i < arr.length; i++) total += arr[i];
  return total;
}
const data = [];
for (let i = 0; i < 100; i++) data.push(i);
for (let i = 0; i < 2000; i++) sum(data);
data[50] = "x";
for (let i = 0; i < 500; i++) sum(data);`;

it("blames the store that put a string in a summed array, and shows the frame", async (test) => {
  const { page, top, row, headlines, selection, checkLayout } = await findingsOf(test, SUMMED);
  const [first, ...others] = await headlines();
  assert.equal(first, "A store widens an array that sum reads");
  assert.ok(!others.some((headline) => /sum/.test(headline)), String(others));
  assert.match(await row("Cause"), /data\[50\] = "x";\s+This changed the array to PACKED_ELEMENTS.*\[50\] = "x"/);
  assert.match(await row("Expected"), /Array\(PACKED_SMI_ELEMENTS\)/);
  assert.match(await row("Cost"), /≈ [\d.]+ ms/);
  assert.match(await top.locator(".share").textContent(), /^\d\d%$/);

  await top.getByRole("button", { name: "Frames rebuilt" }).press("Enter");
  assert.match(await top.locator(".frame").innerText(), /sum\s+arr = Array\(100\) \[0, 1, 2, 3, \.\.\.\]\s+total = 0/);
  await page.locator(".actions .fold:focus").waitFor();
  await checkLayout();
  await top.locator("header .place").click();
  assert.match(await selection(), /= "x"/);

  await top.getByRole("button", { name: "Shapes" }).click();
  await page.getByRole("tab", { name: "Shapes", selected: true }).waitFor();
  await page.locator(".deep").getByText("PACKED_ELEMENTS").first().waitFor();
});

it("words a deopt in Chinese, and fits a phone", async (test) => {
  const options = { locale: "zh-CN", colorScheme: "dark", viewport: { width: 390, height: 844 } };
  const source = `const area = (r) => r.w * r.h;
    for (let i = 0; i < 5000; i++) area({ w: 1, h: 2 });
    area({ h: 1, w: 2 });`;
  const { open, top, row, checkLayout } = await findingsOf(test, source, options);
  await open("发现");
  assert.match(await row("预期"), /^形状 \{w, h\}/);
  assert.match(await row("实际"), /^\{h: 1, w: 2\}，形状是 \{h, w\}/);
  const prose = await top.locator(".why, dl").evaluateAll((parts) => {
    const copies = parts.map((part) => part.cloneNode(true));
    for (const copy of copies) copy.querySelectorAll("code").forEach((code) => code.remove());
    return copies.map((copy) => copy.textContent).join("");
  });
  assert.deepEqual(prose.match(/[a-z]{4,}/gi), null);
  await checkLayout();
});

const loop = (items, body) => `const items = ${items};
  function hot(item) { return ${body}; }
  for (let i = 0; i < 200000; i++) hot(items[i % items.length]);`;

const CAUSES = [
  [
    "hot meets the same properties in different orders",
    loop(
      `["abc", "acb", "bac", "bca", "cab"].map((keys) => Object.fromEntries([...keys].map((k) => [k, 1])))`,
      "item.a + item.b",
    ),
  ],
  [
    "hot meets objects that each have their own prototype",
    loop("[1, 2, 3, 4, 5, 6].map(() => new (class Point { x = 1; })())", "item.x"),
  ],
  ["hot meets objects of many shapes", loop(`[..."abcde"].map((key) => ({ x: 1, [key]: 1 }))`, "item.x")],
  ["A delete slows down the objects that hot uses", loop("[{ x: 1, y: 2 }].filter((o) => delete o.y)", "item.x")],
  ["A property access in hot has changing keys", `const p = { x: 1, y: 2 }; ${loop(`["x", "y"]`, "p[item]")}`],
  ["hot uses a sparse array", loop("[[1]].filter((a) => (a[50000] = 1))", "item[0]")],
  ["Arithmetic in hot meets values that are not numbers", loop(`["1", "2"]`, "item * 2")],
  ["A call in hot goes to many functions", loop("[() => 1, () => 2, () => 3]", "item()")],
  [
    "hot spends its time in Array.prototype.includes",
    `const list = Array.from({ length: 1000 }, (_, i) => i); ${loop("[-1]", "list.includes(item)")}`,
  ],
  [
    "hot is deoptimized again and again",
    `function hot(a) { return [${Array.from({ length: 12 }, (_, i) => `a[${i}] * 2`)}]; }
    const a = [..."x".repeat(12)].fill(1);
    for (let round = 0; round < 13; round++) {
      for (let i = 0; i < 45000; i++) hot(a);
      a[round] = 0.5;
    }`,
  ],
  [
    "hot is too large to optimize",
    `function hot(x) { ${"x = (x * 3) ^ 1;".repeat(21_000)} return x; }
    %PrepareFunctionForOptimization(hot); hot(1); %OptimizeFunctionOnNextCall(hot);
    for (let i = 0; i < 20; i++) hot(i);`,
  ],
  [
    "hot is busy but never optimized",
    `function hot() { let s = 0; for (let i = 0; i < 3e6; i++) s = (s + i) ^ 1; return s; }
    %NeverOptimizeFunction(hot); hot();`,
  ],
  [
    "hot spends its time in Array.prototype.sort",
    `const list = Array.from({ length: 500 }, (_, i) => (i * 7919) % 501);
    const hot = () => list.slice().sort((a, b) => b - a)[0];
    for (let i = 0; i < 1000; i++) hot();`,
  ],
  [
    "hot reads elements that are not there",
    `const hot = (grid, x, y) => grid[y]?.[x] ?? 0;
    let grid = Array.from({ length: 20 }, () => Array(20).fill(1));
    for (let i = 0; i < 1500; i++) grid = grid.map((row, y) => row.map((_, x) => hot(grid, x - 1, y - 1)));`,
  ],
  [
    "hot allocates a lot of memory",
    `const kept = [], hot = (i) => ({ a: [i, i], b: { i } });
    for (let i = 0; i < 2e6; i++) kept[i & 7] = hot(i);`,
  ],
  ["fib does most of the work", "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } fib(37);"],
];

it("puts the true cause first", async (test) => {
  const tab = await visit(test);
  for (const [headline, source] of CAUSES) {
    await test.test(headline, async () => {
      await tab.run(source);
      await measured(tab);
      assert.equal(await tab.page.locator(".findings h3").first().textContent(), headline);
    });
  }
});

it("ranks by cost, and not by tier, order or count of sites", async (test) => {
  const source = (few, many) => `const items = [..."abcde"].map((key) => ({ x: 1, [key]: 1 }));
    const table = { y: 1, z: 2 };
    delete table.z;
    const shapes = (i) => items[i % 5].x, lookup = (o) => o.y;
    for (let i = 0; i < ${few}; i++) shapes(i);
    for (let i = 0; i < ${many}; i++) lookup(table);`;
  const tops = [];
  for (const counts of [
    [20000, 200000],
    [400000, 20000],
  ]) {
    tops.push((await (await findingsOf(test, source(...counts))).headlines())[0]);
  }
  assert.deepEqual(tops, ["A delete slows down the objects that lookup uses", "shapes meets objects of many shapes"]);
});

it("names the statement behind a lazy deopt, and calls warming up harmless", async (test) => {
  const source = `class Dog { speak() { return 1; } }
    function hot(dog, rare) { return rare ? dog.speak() * 2 : dog.speak(); }
    const dog = new Dog(), run = (rare) => { for (let i = 0; i < 300; i++) hot(dog, rare); };
    %NeverOptimizeFunction(run);
    for (let i = 0; i < 40; i++) run(i > 20);
    Dog.prototype.speak = () => 2;`;
  const { page, row, headlines } = await findingsOf(test, source);
  assert.deepEqual(await headlines(), ["A statement threw away the optimized code of hot", "hot was deoptimized"]);
  assert.equal(await row("Assumed"), "speak on the prototype is never replaced.");
  assert.match(await row("Cause"), /^Dog\.prototype\.speak = \(\) => 2;/);
  assert.equal(await page.locator(".findings article.harmless .badge").textContent(), "harmless");
});

it("has costs after Stop and after an error", async (test) => {
  const body = "const o = { x: 1, y: 2 }; delete o.y; const read = (o) => o.x; console.log('ready');";
  const tab = await visit(test, linkTo({ source: `${body} for (;;) read(o);` }));
  await tab.logged("ready");
  await tab.button("Stop").click();
  await measuredAtFirst(tab);
  const top = tab.page.locator(".findings article").first();
  assert.match(await top.textContent(), /^A delete slows down the objects that read uses.*\d\d%/);
  await tab.button("Measure for a minute").click();
  await tab.page.getByText("Measuring costs…").waitFor();

  await tab.run(`${body} for (let i = 0; i < 123456; i++) read(o); throw new Error("late");`);
  await tab.status("error");
  await measured(tab);
  assert.match(await top.textContent(), /123,456 hash table lookups/);
  assert.equal(await tab.button("Measure for a minute").count(), 0);
});

const FEEDBACK = `function read(point) { return point.east; }
function twice(n) { return n * 2; }
for (let i = 0; i < 3000; i++) twice(read({ east: 1 }));
for (let i = 0; i < 10; i++) read({ up: 1, east: 1 });
twice(0.5);`;

it("shows tiers, caches and types on the source, with how often", async (test) => {
  const { page, editor, hover, notes, checkLayout } = await findingsOf(test, FEEDBACK);
  assert.match(await hover("east"), /LoadIC POLYMORPHIC \{east\} field 3,000 \{up, east\} field 10$/);
  await checkLayout();
  assert.match(
    await hover("*"),
    /Type feedback Number None → SignedSmall → \[Number\].* Smi, Smi 3,000 Double, Smi 1$/,
  );
  assert.match(await hover("twice"), /^twice deoptimized \S+% of the run\. Calls: 3,001\./);
  assert.ok((await notes()).includes("not a Smi"));

  await page.mouse.move(0, 0);
  await editor.press("ControlOrMeta+Home");
  for (let step = 0; step < 10; step++) await page.keyboard.press("ArrowRight");
  await page.keyboard.press("F2");
  await page.locator(".explanation", { hasText: "Calls: 3,010" }).waitFor();
});

it("shows the marks as they were at the selected event", async (test) => {
  const { page, hover, notes, open } = await findingsOf(test, FEEDBACK);
  await open("Timeline");
  const scrubber = page.locator(".deep").getByRole("slider");
  await scrubber.press("Home");
  assert.deepEqual(await notes(), []);
  while (!(await notes()).includes("optimized")) await scrubber.press("ArrowRight");
  assert.ok(!(await notes()).includes("not a Smi"));
  assert.equal(await hover("east"), "LoadIC MONOMORPHIC {east} field");
  assert.match(await hover("*"), /^Type feedback SignedSmall .* Smi, Smi$/);
});

it("finds the slow function in a library of a megabyte", async (test) => {
  const unit = (i) =>
    `function f${i}(point, scale) {\n  const moved = { x: point.x + ${i}, y: point.y * scale };\n  return moved.x > moved.y ? moved.x : moved.y;\n}\nf${i}({ x: 1, y: 2 }, 3);\n`;
  const library = Array.from({ length: 6500 }, (_, i) => unit(i)).join("");
  assert.ok(library.length > 1e6);
  const { top, headlines } = await findingsOf(test, `${library}(() => {${CAUSES[3][1]}})();`);
  assert.equal((await headlines())[0], CAUSES[3][0]);
  assert.match(await top.textContent(), /200,000 hash table lookups/);
});
