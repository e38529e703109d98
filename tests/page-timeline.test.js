// The Timeline pane, on real runs.
import assert from "node:assert/strict";
import { it } from "node:test";
import { linkTo, readLink, visit } from "./support/page.js";

const PROGRAM = `function cold() {}
function area(box) { return box.width * box.height; }
cold();
%PrepareFunctionForOptimization(area);
area({ width: 1, height: 2 });
%OptimizeFunctionOnNextCall(area);
area({ width: 1, height: 2 });
area({ height: 2, width: 1 });
const later = { afterwards: true };
gc();
for (let i = 0; i < 30000; i++) /a+b/.test("aab");`;

async function openTimeline(test, source = PROGRAM, options = {}, flags = ["--expose-gc"]) {
  const tab = await visit(test, linkTo({ source, flags, pane: "timeline" }), options);
  const { page } = tab;
  return Object.assign(tab, {
    lane: (name) => page.locator(".lane").filter({ has: page.locator(".label").getByText(name, { exact: true }) }),
    ruler: page.getByRole("slider"),
    details: page.locator(".details"),
    shows: (title) => page.locator(".details").getByRole("heading", { name: title }).waitFor(),
  });
}

const classes = (locator) => locator.evaluateAll((elements) => elements.map(({ className }) => className));

it("draws each function's tiers and events, regular expressions and collections", async (test) => {
  const { status, lane, button } = await openTimeline(test);
  await status("Finished");
  await button("Order").click();
  assert.deepEqual(await classes(lane("cold").locator("i")), ["bar interpreter"]);
  assert.deepEqual(await classes(lane("area").locator("i")), [
    "bar interpreter",
    "bar optimized",
    "bar interpreter",
    "mark compiled",
    "mark deopt",
  ]);
  assert.ok((await classes(lane("top-level code").locator("i"))).includes("bar loop"));
  assert.ok(await lane("top-level code").locator(".osr").count());
  assert.equal(await lane("Regular expressions").locator(".mark").getAttribute("title"), "/a+b/ was compiled");
  assert.equal(await lane("Garbage collector").locator(".full").count(), 1);
});

it("steps by keyboard, and leads to the source, the shapes and the code", async (test) => {
  const { page, status, ruler, details, shows, button, selection } = await openTimeline(test);
  await status("Finished");
  await ruler.press("Home");
  await shows("top-level code ran for the first time");
  await ruler.press("ArrowRight");
  await shows("cold ran for the first time");
  await ruler.press("Shift+ArrowRight");
  await shows("area was deoptimized");
  assert.match(await ruler.getAttribute("aria-valuetext"), /ms: area was deoptimized$/);
  assert.match(await details.textContent(), /wrong map.*another order: height, width/);
  await details.locator(".place").first().click();
  assert.match(await selection(), /width/);

  await button("Compare the shapes").click();
  await shows("area met another shape");
  assert.equal(await page.locator(".node").getByText("afterwards").count(), 0);
  await button("Show in timeline").click();
  await ruler.press("ArrowLeft");
  await shows("area was optimized");
  await button("Show code").click();
  await page.getByRole("tab", { name: "Code", selected: true }).waitFor();
});

it("rewinds the editor's marks, and shares the selected event", async (test) => {
  const { page, status, lane, ruler, shows, button, editor } = await openTimeline(test);
  await status("Finished");
  const note = editor.locator('[data-note*="wrong map"]');
  await note.waitFor();
  await button("Order").click();
  const { x, y } = await lane("area").locator(".compiled").boundingBox();
  await page.mouse.click(x, y);
  await shows("area was optimized");
  await note.waitFor({ state: "detached" });

  await button("Share").click();
  await page.waitForURL((url) => readLink(url.href).event !== undefined);
  const other = await visit(test, new URL(page.url()).hash);
  await other.page.getByRole("heading", { name: "area was optimized" }).waitFor();
  await ruler.press("Escape");
  await note.waitFor();
});

it("scrubs along the ruler, zooms and pans", async (test) => {
  const { page, status, lane, ruler, shows, button } = await openTimeline(test);
  await status("Finished");
  await button("Order").click();
  const mark = lane("area").locator(".deopt");
  const [{ x }, { y }] = [await mark.boundingBox(), await ruler.boundingBox()];
  await page.mouse.move(x - 150, y + 10);
  await page.mouse.down();
  await page.mouse.move(x, y + 10, { steps: 4 });
  await page.mouse.up();
  await shows("area was deoptimized");

  const gap = async () => (await mark.boundingBox()).x - (await lane("area").locator(".compiled").boundingBox()).x;
  const before = await gap();
  await ruler.press("+");
  await page.locator(".overview").waitFor();
  assert.ok((await gap()) > 1.5 * before);
  const start = await mark.boundingBox();
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x - 40, start.y, { steps: 4 });
  await page.mouse.up();
  assert.ok(Math.abs((await mark.boundingBox()).x - (start.x - 40)) < 2);
  await ruler.press("0");
  await page.locator(".overview").waitFor({ state: "detached" });
  assert.equal(await gap(), before);
});

it("works during a run, after Stop and after an error, and starts afresh", async (test) => {
  const tab = await openTimeline(test, "function spin(n) { return n + 1; }\nfor (let i = 0; ; i = spin(i) & 255);");
  await tab.lane("top-level code").locator(".loop").waitFor();
  await tab.page.locator(".step").getByText("in mid-loop").first().click();
  await tab.shows("switched to optimized code");
  await tab.button("Stop").click();
  await tab.status("Stopped");
  await tab.ruler.press("Home");
  await tab.shows("ran for the first time");

  await tab.run("(function fails() { null.x; })();");
  await tab.status("error");
  assert.deepEqual(await tab.page.locator(".label").allTextContents(), ["top-level code", "fails:1"]);
  await tab.run("syntax error");
  await tab.details.getByText("Run a program").waitFor();
});

for (const [colorScheme, width, locale, next] of [
  ["light", 1440, "en-US", "Next deopt"],
  ["dark", 390, "zh-CN", "下个去优化"],
]) {
  it(`fits ${width} pixels and passes axe, ${colorScheme} and in ${locale}`, async (test) => {
    const tab = await openTimeline(test, PROGRAM, { colorScheme, locale, viewport: { width, height: 800 } });
    await tab.status(/Finished|已完成/);
    await tab.checkLayout();
    await tab.button(next).click();
    await tab.shows(/area ?(was deoptimized|被去优化)/);
    await tab.checkLayout();
  });
}
