// The Shapes pane, on real runs.
import assert from "node:assert/strict";
import { it } from "node:test";
import { linkTo, visit } from "./support/page.js";

async function openShapes(test, source, options) {
  const tab = await visit(test, linkTo({ source, pane: "shapes" }), options);
  const words = (row) => [...row.querySelectorAll(".node")].map((node) => node.innerText.replaceAll(/\s+/g, " "));
  return Object.assign(tab, {
    details: tab.page.locator(".details"),
    node: (text) => tab.page.locator(".node").filter({ hasText: text }),
    rows: async () =>
      Promise.all((await tab.page.locator(".graph .rows > div").all()).map((row) => row.evaluate(words))),
  });
}

const TREES = `class Point { constructor(x) { this.x = x; } }
const a = new Point(1);
a.tag = "a";
new Point(1.5);
const b = {};
b.key = 1;
b.key = "one";
b.more = 2;
delete b.key;
[1].push(0.5);
Object.freeze({ ice: 1 });`;

it("draws the program's own trees, with lines, representations, deprecations and moves", async (test) => {
  const { page, status, rows, node, details, selection } = await openShapes(test, TREES);
  await status("Finished");
  assert.deepEqual(await rows(), [
    ["Point empty line 2", "x Smi line 1 deprecated", "tag HeapObject line 3 deprecated"],
    ["x Double line 1"],
    ["Object slots: 4", "key Tagged line 6", "more Smi line 8", "dictionary mode line 9"],
    ["Array PACKED_SMI", "PACKED_DOUBLE line 10"],
    ["Object slots: 1 line 11", "ice Smi line 11", "not extensible line 11"],
  ]);
  await node("more").click();
  await details.getByRole("heading", { name: "{key, more}" }).waitFor();
  assert.match(await details.textContent(), /key: Tagged.*was Smi until.*more: Smi/);
  await details.getByRole("button", { name: /^7:/ }).click();
  assert.match(await selection(), /"one"/);

  await page.getByLabel("Filter by property").fill("TAG");
  assert.deepEqual((await rows()).flat().length, 3);
  await node("tag").click();
  await page.keyboard.press("ArrowLeft");
  await details.getByRole("heading", { name: "Point {x}" }).waitFor();
  assert.match(await details.textContent(), /given a fraction/);
});

const WRONG_MAPS = [
  ["({ x: 1, y: 2 })", "({ x: 1, y: 2, z: 3 })", "The object also has z."],
  ["({ x: 1, y: 2 })", "({ y: 2, x: 1 })", "Its properties were added in another order: y, x."],
  ["({ x: 1, y: 2 })", "({ x: 1.5, y: 2 })", "It stores x in another representation."],
  ["({ x: 1, y: 2 })", "Object.assign({}, { x: 1, y: 2 })", "began with different room"],
  ["({ x: 1, y: 2 })", "Object.freeze({ x: 1, y: 2 })", "is frozen"],
  ["({ x: 1, y: 2 })", "((o) => (delete o.w, o))({ w: 0, x: 1, y: 2 })", "is in dictionary mode"],
  ["new (make())", "new (make())", "Its prototype is another object, though also of Box."],
  ["[1]", "[0.5]", "Its elements are of another kind: PACKED_DOUBLE_ELEMENTS."],
];

const deopting = (expected, actual) => `const make = () => class Box { x = 1; };
function read(o) { return ${expected === "[1]" ? "o[0]" : "o.x"}; }
const usual = ${expected};
%PrepareFunctionForOptimization(read); read(usual); read(usual);
%OptimizeFunctionOnNextCall(read); read(usual);
read(${actual});`;

it("says how the two shapes of a wrong map differ", async (test) => {
  const tab = await openShapes(test, "");
  for (const [expected, actual, verdict] of WRONG_MAPS) {
    await tab.run(deopting(expected, actual));
    await tab.details.locator(".verdict").filter({ hasText: verdict }).waitFor();
    await tab.status("Finished");
    assert.equal(await tab.details.locator(".verdict").count(), 1, actual);
    assert.ok(await tab.details.locator("tr.differs").count(), actual);
    assert.deepEqual([await tab.node("Expected").count(), await tab.node("Got").count()], [1, 1], actual);
  }
});

it("goes back to a wrong map, during a run, after Stop and after an error", async (test) => {
  const source = `${deopting(...WRONG_MAPS[0])}\nglobalThis.kept = { afterwards: "<b>1</b>", "<i>名字": 2 };`;
  const tab = await openShapes(test, `${source} for (;;);`);
  await tab.node("<i>名字").waitFor();
  await tab.button("Stop").click();
  await tab.status("Stopped");
  await tab.page.getByLabel("Deopts caused by a wrong map").selectOption({ index: 1 });
  await tab.node("afterwards").waitFor({ state: "detached" });
  const cells = await tab.details.locator("tr.differs").first().locator("th, td").allTextContents();
  assert.deepEqual(cells, ["Field 3", "—", "z: Smi"]);
  await tab.button("Back to the end").click();
  await tab.node("afterwards").waitFor();

  await tab.run("const o = { broken: 1 }; o.broken();");
  await tab.status("error");
  assert.deepEqual((await tab.rows())[0], ["Object slots: 1 line 1", "broken Smi line 1"]);
  await tab.run("1 + 1");
  await tab.page.getByText("no shapes of its own").waitFor();
});

for (const [colorScheme, width, locale] of [
  ["dark", 1440, "en-US"],
  ["light", 390, "zh-CN"],
]) {
  it(`fits ${width} pixels and passes axe, ${colorScheme} and in ${locale}`, async (test) => {
    const source = `${deopting(...WRONG_MAPS[0])}\n${TREES}`;
    const tab = await openShapes(test, source, { colorScheme, locale, viewport: { width, height: 800 } });
    await tab.status(/Finished|已完成/);
    await tab.details.locator(".diff").waitFor();
    await tab.checkLayout();
    await tab.node("more").click();
    await tab.checkLayout();
  });
}
