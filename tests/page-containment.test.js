// What a stranger's link can do to the page.
import assert from "node:assert/strict";
import { it } from "node:test";
import { linkTo, newVisitor, openTab, SITE } from "./support/page.js";

const MARKUP = "\"'></script></svg><img src=planted class=planted onerror=alert(1)>";
const source = `const text = ${JSON.stringify(MARKUP)};
  const { [text]: read } = { [text](point) { return point[${JSON.stringify(MARKUP)}] + point.x; } };
  function plain(point) { return read(point) + text.length; } // ${MARKUP}
  for (let i = 0; i < 5000; i++) plain({ [text]: 1, x: i });
  for (const key of "abcde") plain({ [text + key]: text, [text]: text, x: Symbol(text).description });
  for (let i = 0; i < 2000; i++) new RegExp(text).test(text);
  console.log(text, { [text]: text }, read);
  throw Object.assign(new Error(text), { name: text });`;

it("shows a link's text as text in every pane, asks no other site for anything, and ends its workers", async (test) => {
  const context = await newVisitor(test);
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  await context.addInitScript(() => {
    const look = () => (globalThis.wasPlanted ||= document.querySelector(".planted") !== null);
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
  });
  const flags = ["--trace-opt", "--trace-deopt", "--trace-ic", "--trace-maps", `--print-bytecode-filter=${MARKUP}`];
  const link = { source, flags: [...flags, MARKUP], second: { source, flags }, lesson: MARKUP, event: 1e9 };
  const tab = await openTab(context, linkTo(link));
  await tab.status("error");
  await tab.alert(MARKUP);

  const panel = tab.page.getByRole("tabpanel");
  for (const pane of await tab.page.getByRole("tab").allTextContents()) {
    await tab.open(pane);
    // Lessons show nothing of the program.
    if (pane !== "Lessons") await panel.getByText("class=planted").first().waitFor({ state: "attached" });
  }
  await tab.open("Code");
  await tab.run("console.log(1);");
  await tab.status("Finished");

  assert.equal(await tab.page.evaluate(() => globalThis.wasPlanted), false);
  assert.deepEqual(
    requests.filter((url) => !url.startsWith(SITE) || url.includes("planted")),
    [],
  );
  // One waits for the next run, and one is the Code pane's.
  await tab.untilWorkers(2);
});
