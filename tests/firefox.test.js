// The page's main flows in Firefox. Puppeteer drives it, so these cannot share the helpers of the other page tests.
import assert from "node:assert/strict";
import { after, it } from "node:test";
import { crc32 } from "node:zlib";
import { launchFirefox } from "../scripts/lib/browser.ts";
import { inProject } from "../scripts/lib/project.ts";
import { serve } from "../web/cli/server.ts";
import { linkTo, readLink } from "./support/links.js";
import { NESTINGS } from "./support/nesting.js";

const { url, server } = await serve(inProject("dist"));
const browser = await launchFirefox();
after(() => Promise.all([browser.close(), server.close()]));

/** Firefox may log this when a run's worker is ended as it starts. The page gets no event for it. */
const WORKER_ENDED = "uncaught exception: undefined";

async function visit(test, fragment = "", site = url) {
  const context = await browser.createBrowserContext();
  const [page, problems] = [await context.newPage(), []];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(
      problems.filter((problem) => problem !== WORKER_ENDED),
      [],
    );
  });
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(site + fragment);
  const texts = (selector) => page.$$eval(selector, (all) => all.map(({ textContent }) => textContent));
  async function until(selector, pattern) {
    const has = (css, source) => [...document.querySelectorAll(css)].some((node) => node.textContent.match(source));
    await page.waitForFunction(has, { polling: 50 }, selector, pattern);
  }
  const click = (name) => page.locator(`::-p-xpath(//button[normalize-space() = "${name}"])`).click();
  await page.waitForSelector(".cm-content");
  return {
    page,
    until,
    click,
    lines: () => texts("[role=log] samp"),
    logged: (line) => until("[role=log] samp", `^${line}$`),
    status: (pattern) => until(".tabs [role=status]", pattern),
    paste: (program) => page.evaluate((hash) => void (location.hash = hash), linkTo(program)),
    async run(source) {
      await page.locator(".cm-content").click();
      const modifier = process.platform === "darwin" ? "Meta" : "Control";
      await page.keyboard.down(modifier);
      await page.keyboard.press("a");
      await page.keyboard.up(modifier);
      await page.keyboard.type(source);
      await click("Run");
    },
  };
}

/** What each pane says of the first example. */
const PANES = { Timeline: "sum", Shapes: "[Ss]hape", Code: "sum", Compare: "\\S", Lessons: "\\S" };

it("explains the first example's deopt, and opens every pane", async (test) => {
  const tab = await visit(test);
  await tab.status("Finished");
  await tab.until(".findings article", "sum was deoptimized.*not a Smi");
  for (const [name, text] of Object.entries(PANES)) {
    await tab.click(name);
    await tab.until(".tabs [role=tab][aria-selected=true]", name);
    await tab.until("[role=tabpanel]", text);
  }
});

it("keeps a draft through a reload, and shares it", async (test) => {
  const source = "console.log('<b>你好</b>', 6 * 7)";
  const author = await visit(test);
  await author.run(source);
  await author.logged("<b>你好</b> 42");
  await author.page.reload();
  await author.logged("<b>你好</b> 42");
  await author.click("Share");
  await author.until("body", "Link copied");
  const fragment = await author.page.evaluate(() => location.hash);
  assert.equal(readLink(fragment).source, source);
  await (await visit(test, fragment)).logged("<b>你好</b> 42");
});

it("shares and opens as long a link as Share makes, and refuses a longer one", async (test) => {
  const noise = new Uint32Array(181_000).map((_, index) => crc32(String(index * index)));
  const comment = `// ${Buffer.from(noise.buffer).toString("base64")}`;
  const tab = await visit(test);
  await tab.paste({ source: `console.log("long");\n${comment}` });
  await tab.logged("long");
  await tab.click("TS");
  await tab.click("Share");
  await tab.until("body", "Link copied");
  const fragment = await tab.page.evaluate(() => location.hash);
  assert.ok(fragment.length > 950_000 && readLink(fragment).source.endsWith(comment));

  await tab.paste({
    source: `console.log("longer");\n${comment}${Buffer.from(noise.buffer, 0, 40_000).toReversed().toBase64()}`,
  });
  await tab.logged("longer");
  await tab.click("Share");
  await tab.until("[role=alert]", "too large for a link");
});

it("stops an endless loop, does not restart it on a reload, and runs again", async (test) => {
  const tab = await visit(test, linkTo({ source: "console.log('started'); for (;;) {}" }));
  await tab.logged("started");
  await tab.click("Stop");
  await tab.status("Stopped");
  await tab.page.reload();
  await tab.until("[role=alert]", "did not finish last time");
  await tab.run("console.log(6 * 7)");
  await tab.logged("42");
});

it("runs 200 levels of nesting, and names the limits that it reaches", async (test) => {
  const source = NESTINGS.map(([, nest]) => nest(200)).join("");
  const tab = await visit(test, linkTo({ source, language: "ts", flags: [] }));
  await tab.status("Finished|error");
  assert.deepEqual(
    await tab.lines(),
    NESTINGS.map(([kind]) => `${kind} 7`),
  );
  await tab.paste({ source: "(".repeat(100_000) });
  await tab.logged("RangeError: the source nests too deeply to be compiled");
  await tab.paste({ source: "Array(4e9).fill(0);", flags: ["--max-heap-size=16"] });
  await tab.logged("JavaScript heap out of memory.*");
});

it("runs 20,000 hot functions, which is more modules than Firefox holds", async (test) => {
  const source = `const all = Array.from({ length: 20000 }, (_, i) => new Function("a", "return a + " + i));
    let total = 0;
    for (const f of all) for (let a = 0; a < 1500; a++) total += f(a);
    console.log(total, %ActiveTierIsTurbofan(all[1000]), %ActiveTierIsTurbofan(all[19999]));`;
  const tab = await visit(test, linkTo({ source, flags: [] }));
  await tab.status("Finished|error");
  assert.deepEqual(await tab.lines(), ["322470000000 true false"]);
});

it("works without its server once it has been visited", async (test) => {
  const own = await serve(inProject("dist"));
  const tab = await visit(test, linkTo({ source: "console.log('here');" }), own.url);
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  own.server.close().closeAllConnections();
  await tab.page.reload();
  await tab.run("console.log('offline')");
  await tab.logged("offline");
});
