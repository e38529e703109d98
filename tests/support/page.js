// Drives the built site as a visitor would. It is served from a sub-path, with no special headers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { launchChromium } from "../../scripts/lib/browser.ts";
import { inProject } from "../../scripts/lib/project.ts";
import { serve } from "../../web/cli/server.ts";

const { url, server } = await serve(inProject());
const browser = await launchChromium();
after(() => Promise.all([browser.close(), server.close()]));

export const SITE = `${url}dist/`;

export { linkTo, readLink } from "./links.js";

/** A browser profile with nothing stored. The test fails if a page throws or breaks its security policy. */
export async function newVisitor(test, options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ serviceWorkers: "block", locale: "en-US", permissions, ...options });
  context.setDefaultTimeout(60_000);
  const problems = [];
  context.on("weberror", (error) => problems.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  return context;
}

export async function openTab(context, fragment = "", site = SITE) {
  const page = await context.newPage();
  await page.goto(site + fragment);
  const editor = page.locator("main > .editor .cm-content");
  await editor.waitFor();
  const tab = {
    page,
    editor,
    log: page.getByRole("log"),
    button: (name) => page.getByRole("button", { name, exact: true }),
    open: (name) => page.getByRole("tab", { name, exact: true }).click(),
    status: (text) => page.locator(".tabs").getByRole("status").filter({ hasText: text }).waitFor(),
    alert: (text) => page.getByRole("alert").filter({ hasText: text }).waitFor(),
    logged: (text) => tab.log.getByText(text, { exact: true }).waitFor({ state: "attached" }),
    lines: () => tab.log.locator("samp").allTextContents(),
    selection: () => page.evaluate(() => getSelection().toString()),
    async source() {
      await editor.waitFor();
      return (await editor.locator(".cm-line").allTextContents()).join("\n");
    },
    /** The page fits its window, and axe finds no serious fault. */
    async checkLayout() {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
      await page.evaluate(readFileSync(inProject("node_modules/axe-core/axe.min.js"), "utf8"));
      // Making selectors fails if a node goes away meanwhile, as it does while the program is measured.
      const { violations } = await page.evaluate(() => globalThis.axe.run({ selectors: false }));
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.deepEqual(
        serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        [],
      );
    },
    /** Ended workers take a moment to go. One always stays, ready for the next run. */
    async untilWorkers(most) {
      for (let waits = 0; page.workers().length > most && waits < 1200; waits++) await page.waitForTimeout(50);
      assert.ok(page.workers().length <= most, `${page.workers().map((worker) => worker.url())} are left`);
    },
    async write(source) {
      await editor.press("ControlOrMeta+a");
      await page.keyboard.insertText(source);
    },
    async run(source) {
      await tab.write(source);
      await tab.button("Run").click();
    },
  };
  return tab;
}

export async function visit(test, fragment, options) {
  return openTab(await newVisitor(test, options), fragment);
}
