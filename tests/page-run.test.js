// Running programs in the page.
import assert from "node:assert/strict";
import { it } from "node:test";
import { assertInOrder, CLAIMS } from "./support/examples.js";
import { linkTo, visit } from "./support/page.js";

it("opens on an example that has already deoptimized, and explains why", async (test) => {
  const { page, status, log, editor, selection } = await visit(test);
  await status("Finished");
  assert.match(await page.locator(".findings article").first().textContent(), /sum was deoptimized.*not a Smi/);
  assert.equal(await editor.locator('.note[data-note="not a Smi"]').count(), 1);

  // Positions follow the edits made since the run.
  await editor.press("ControlOrMeta+Home");
  await page.keyboard.insertText("// 新的一行\n");
  await log.getByText("reason: not a Smi").first().click();
  assert.match(await selection(), /\+/);
  assert.match(
    await page.evaluate(() => getSelection().anchorNode.parentElement.closest(".cm-line").textContent),
    /return a \+ b/,
  );
});

it("has examples that do what they say", async (test) => {
  const { page, status, lines } = await visit(test);
  const menu = page.getByLabel("Examples");
  const files = await menu.locator("option:enabled").evaluateAll((options) => options.map(({ value }) => value));
  assert.deepEqual(files, Object.keys(CLAIMS));
  for (const file of files) {
    await test.test(file, async () => {
      await menu.selectOption(file);
      await status(/Finished|error/);
      assertInOrder((await lines()).join("\n"), CLAIMS[file]);
    });
  }
});

it("runs on Ctrl+Enter without adding a line, and shows output as text", async (test) => {
  const tab = await visit(test);
  const source = 'console.log("<img src=x onerror=alert(1)> 你好");';
  await tab.write(source);
  await tab.page.keyboard.press("Control+Enter");
  await tab.logged("<img src=x onerror=alert(1)> 你好");
  assert.equal(await tab.source(), source);
});

it("underlines a syntax error, which the TS switch cures", async (test) => {
  const tab = await visit(test, linkTo({ source: "const 文字 = '🌏'; let n: number = 2;\nconsole.log(n);" }));
  await tab.status("error");
  assert.match((await tab.lines()).join(), /SyntaxError/);
  assert.match(
    await tab.page
      .locator(".cm-lintRange-error, .cm-lintPoint-error")
      .first()
      .evaluate((mark) => mark.closest(".cm-line").textContent),
    /let n/,
  );
  await tab.button("TS").click();
  await tab.button("Run").click();
  await tab.logged("2");
  assert.equal(await tab.page.locator(".cm-lintRange-error, .cm-lintPoint-error").count(), 0);
});

it("underlines exactly the wrong token, after wide characters", async (test) => {
  const { page, status } = await visit(test, linkTo({ source: "// 注释\r\nf('🌏 汉字', * 2);" }));
  await status("error");
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "*");
});

it("shows an uncaught error after the output, and explains an import", async (test) => {
  const tab = await visit(test, linkTo({ source: "console.log(1);\nnull.x;" }));
  await tab.status("error");
  assertInOrder((await tab.lines()).join("\n"), [/^1$/m, /TypeError: Cannot read properties of null/]);
  await tab.run("import 'lodash';");
  await tab.log.getByText("Cannot import 'lodash'").waitFor();
});

const ENDLESS = {
  loop: "for (;;) {}",
  "promise chain": "(function again() { Promise.resolve().then(again); })();",
  timer: "setInterval(() => {}, 5);",
  "regular expression": "/^(a+)+\\1b$/.test('a'.repeat(60));",
};
for (const [name, endless] of Object.entries(ENDLESS)) {
  it(`streams output before an endless ${name}, stops it, and runs again`, async (test) => {
    const tab = await visit(test, linkTo({ source: `console.log("one"); console.log("two"); ${endless}` }));
    await tab.logged("two");
    await tab.button("Stop").click();
    await tab.status("Stopped");
    assert.ok(await tab.button("Stop").isDisabled());
    await tab.run("console.log(6 * 7);");
    await tab.status("Finished");
    assert.deepEqual(await tab.lines(), ["42"]);
  });
}

it("does not restart a hung program on a reload", async (test) => {
  const tab = await visit(test, linkTo({ source: "console.log('started'); for (;;) {}" }));
  await tab.logged("started");
  await tab.page.reload();
  await tab.alert("did not finish last time");
  assert.ok(await tab.button("Stop").isDisabled());
});

it("stops an endless flood", async (test) => {
  const tab = await visit(test, linkTo({ source: "for (;;) console.log('x'.repeat(1000));" }));
  await tab.log.locator(".omitted").first().waitFor({ state: "attached" });
  await tab.button("Stop").click();
  await tab.status("Stopped");
  assert.ok((await tab.log.locator("samp").count()) < 1000);
});

it("runs 200 levels of nesting and 2,000 terms, and refuses far more by name", async (test) => {
  const nested = (depth) => `${"(".repeat(depth)}7${")".repeat(depth)}`;
  const source = `const a = 1; console.log(${nested(200)}, ${Array(2000).fill("a").join("+")});`;
  const tab = await visit(test, linkTo({ source }));
  await tab.logged("7 2000");
  await tab.page.evaluate((link) => (location.hash = link), linkTo({ source: nested(100_000) }));
  await tab.log.getByText("nests too deeply").waitFor();
  await tab.run("console.log('recovered');");
  await tab.logged("recovered");
});

it("applies options at once, and can run as one types", async (test) => {
  const tab = await visit(test, linkTo({ source: "console.log(typeof gc);" }));
  await tab.logged("undefined");
  await tab.button("Options").click();
  await tab.page.getByLabel("--expose-gc").check();
  await tab.logged("function");
  await tab.page.getByLabel("Run as I type").check();
  await tab.page.keyboard.press("Escape");
  await tab.write("console.log('typed');");
  await tab.logged("typed");
  assert.deepEqual(await tab.lines(), ["typed"]);
});

it("leaves no workers behind", async (test) => {
  const tab = await visit(test, linkTo({ source: "console.log('done');" }));
  for (let run = 0; run < 10; run++) await tab.button("Run").click();
  await tab.status("Finished");
  // Ended workers take a moment to go. One stays, ready for the next run.
  while (tab.page.workers().length > 1) await tab.page.workers()[0].waitForEvent("close");
  assert.deepEqual(await tab.lines(), ["done"]);
});

it("follows the browser's language, and remembers a change", async (test) => {
  const tab = await visit(test, "", { locale: "zh-CN" });
  await tab.status("已完成");
  assert.match(await tab.source(), /^\/\/ JIT 看不到/);
  assert.equal(await tab.page.locator("html").getAttribute("lang"), "zh-CN");
  await tab.button("English").click();
  await tab.page.reload();
  await tab.button("Run").waitFor();
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 390],
]) {
  it(`fits ${width} pixels and has no serious accessibility fault, in the ${colorScheme} theme`, async (test) => {
    const tab = await visit(test, "", { colorScheme, viewport: { width, height: 800 } });
    await tab.status("Finished");
    await tab.checkLayout();
  });
}
