// What a link carries beside the program, and the embedded page.
import assert from "node:assert/strict";
import { it } from "node:test";
import { linkTo, readLink, SITE, visit } from "./support/page.js";

async function copied(tab, button, toast) {
  await tab.button(button).click();
  await tab.page.getByText(toast).waitFor();
  return tab.page.evaluate(() => navigator.clipboard.readText());
}

it("gives the reader of a link the same random numbers, pane and event", async (test) => {
  const source = "function f(x) { return x + 1; }\nfor (let i = 0; i < 1e4; i++) f(i);\nconsole.log(Math.random());";
  const author = await visit(test, linkTo({ source, flags: [], pane: "timeline", event: 1 }));
  await author.status("Finished");
  const link = await copied(author, "Share", "Link copied");
  assert.partialDeepStrictEqual(readLink(link), { source, flags: [], pane: "timeline", event: 1 });

  const reader = await visit(test, link.slice(SITE.length));
  await reader.status("Finished");
  assert.equal(await reader.page.getByRole("tab", { selected: true }).innerText(), "Timeline");
  const [theirs] = await author.page.locator(".console samp").allTextContents();
  await reader.open("Console");
  assert.deepEqual(await reader.lines(), [theirs]);

  await reader.button("Run").click();
  await reader.log.locator("samp", { hasNotText: theirs }).waitFor();
});

it("leaves the seed and the event out of a link once the program has been edited", async (test) => {
  const tab = await visit(test, linkTo({ source: "1", seed: 5, event: 0 }));
  await tab.status("Finished");
  await tab.write("2");
  const { source, seed, event } = readLink(await copied(tab, "Share", "Link copied"));
  assert.deepEqual([source, seed, event], ["2", undefined, undefined]);
});

it("moves between the panes with the arrow keys", async (test) => {
  const { page } = await visit(test);
  await page.getByRole("tab", { selected: true }).press("ArrowRight");
  assert.equal(await page.locator("[role=tab][aria-selected=true]:focus").innerText(), "Timeline");
  await page.keyboard.press("ArrowLeft");
  await page.getByRole("log").waitFor();
});

it("runs compactly in another page, and opens whole from there", async (test) => {
  const author = await visit(test, linkTo({ source: "console.log('嵌入')" }));
  const html = await copied(author, "Embed", "HTML copied");
  const blog = await author.page.context().newPage();
  await blog.route(`${SITE}blog`, (route) =>
    route.fulfill({ contentType: "text/html", body: `<link rel="icon" href="data:,">${html}` }),
  );
  await blog.goto(`${SITE}blog`);
  const frame = blog.frameLocator("iframe");
  await frame.getByRole("log").getByText("嵌入").waitFor();
  assert.deepEqual(await frame.locator(".toolbar button").allInnerTexts(), ["Run", "Stop", "Open in jitscope"]);

  const opened = blog.context().waitForEvent("page");
  await frame.getByRole("button", { name: "Open in jitscope" }).click();
  const whole = await opened;
  await whole.getByRole("button", { name: "Share" }).waitFor();
  assert.equal(readLink(whole.url()).source, "console.log('嵌入')");
});
