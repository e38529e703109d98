// However much a program logs or holds, the page draws only what is in view and says what it left out.
import assert from "node:assert/strict";
import { it } from "node:test";
import { linkTo, visit } from "./support/page.js";

const MOST_ELEMENTS = 3000;

async function assertSmall(page) {
  const count = await page.locator(".panes *").count();
  assert.ok(count < MOST_ELEMENTS, `${count} elements`);
}

const scrollTo = (scroller, share) =>
  scroller.evaluate((element, part) => element.scrollTo(0, element.scrollHeight * part), share);

it("keeps both ends of a million lines, and counts the rest", async (test) => {
  const tab = await visit(test, linkTo({ source: "for (let i = 1; i <= 1e6; i++) console.log(i);", flags: [] }));
  await tab.status("Finished");
  await tab.logged("1000000");
  assert.equal(await tab.log.locator(".omitted").textContent(), "989,980 lines omitted");
  await tab.page.getByText("10,020 of 1,000,000").waitFor();
  await assertSmall(tab.page);

  await scrollTo(tab.log, 0.5);
  await tab.logged("5010");
  await assertSmall(tab.page);
  await scrollTo(tab.log, 0);
  await tab.log.getByText("5010", { exact: true }).waitFor({ state: "detached" });
  assert.equal((await tab.lines())[0], "1");

  await tab.button("Copy all").click();
  await tab.page.getByText("lines were copied").waitFor();
  const copied = (await tab.page.evaluate(() => navigator.clipboard.readText())).trimEnd().split("\n");
  assert.deepEqual([copied.length, copied[9999], copied[10_000]], [10_021, "10000", "[989980 lines omitted]"]);
});

it("shows a megabyte of functions and shapes a screen at a time", async (test) => {
  const part = (n) =>
    `function part${n}(value) {\n  const record = { kind${n % 100}: value, field${n}: "${"x".repeat(80)}" };\n` +
    `  return record.field${n}.length;\n}\ntotal += part${n}(${n});\n`;
  const source = `let total = 0;\n${Array.from({ length: 6000 }, (_, n) => part(n)).join("")}console.log(total);`;
  assert.ok(source.length > 2 ** 20);
  const { page, status, open } = await visit(test, linkTo({ source, pane: "timeline" }));
  await status("Finished");
  await page.getByText("more events than the page keeps").waitFor();
  await scrollTo(page.locator(".lanes .scroller"), 1);
  await page.locator(".label").getByText("part4998").waitFor();
  await page.getByRole("slider").press("Home");
  await page.locator(".lane.selected").getByText("top-level code").waitFor();
  await assertSmall(page);

  await page.getByLabel("Filter by function").fill("part4321");
  await page.locator(".label").getByText("part4321").waitFor();
  assert.deepEqual([await page.locator(".lane").count(), await page.locator(".step").count()], [1, 1]);

  await page.getByRole("slider").press("End");
  await open("Shapes");
  await page.getByText("Only the first 5,000 changes").waitFor();
  await assertSmall(page);
  await page.getByLabel("Filter by property").fill("field4321");
  await page.locator(".node").getByText("field4321").waitFor();
  assert.deepEqual(await page.locator(".node .name").allTextContents(), ["Object", "kind21", "field4321"]);
});

it("scrolls along a long chain of shapes", async (test) => {
  const source = `const wide = { ${Array.from({ length: 120 }, (_, n) => `key${n}: ${n}`)} };`;
  const { page, status } = await visit(test, linkTo({ source, pane: "shapes" }));
  await status("Finished");
  await page.locator(".graph .scroller").evaluate((element) => element.scrollTo(element.scrollWidth, 0));
  await page.locator(".node").getByText("key119").waitFor();
  assert.ok((await page.locator(".node").count()) < 40);
});
