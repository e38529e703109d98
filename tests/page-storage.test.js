// Links and drafts.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { inProject } from "../scripts/lib/project.ts";
import { linkTo, newVisitor, openTab, readLink, SITE, visit } from "./support/page.js";

const paste = ({ page }, fragment) => page.evaluate((hash) => (location.hash = hash), fragment);

async function draftTitles({ page, button }) {
  await button("Drafts").click();
  await page.locator(".draft").first().waitFor();
  return page.locator(".draft code").allTextContents();
}

it("shares a link that another visitor can open", async (test) => {
  const source = "const 问候: string = '你好，世界 🌏';\nconsole.log(问候);";
  const author = await visit(test);
  await author.write(source);
  await author.button("Share").click();
  await author.page.getByText("Link copied").waitFor();
  const link = await author.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, author.page.url());
  assert.match(link, /#v1\.[\w-]+$/);
  assert.partialDeepStrictEqual(readLink(link), { source, language: "ts", flags: ["--trace-opt", "--trace-deopt"] });

  const reader = await visit(test, link.slice(SITE.length));
  await reader.logged("你好，世界 🌏");
  assert.equal(await reader.source(), source);
});

for (const { name, fragment, source, output } of JSON.parse(readFileSync(inProject("tests/fixtures/links.json")))) {
  it(`still opens ${name}`, async (test) => {
    const tab = await visit(test, fragment);
    await tab.status("Finished");
    assert.deepEqual([await tab.source(), await tab.lines()], [source, output]);
  });
}

it("keeps the draft through a reload, with its language", async (test) => {
  const tab = await visit(test);
  await tab.button("JS").click();
  await tab.write("console.log('草稿');");
  await tab.page.reload();
  await tab.logged("草稿");
  assert.equal(await tab.button("JS").getAttribute("aria-pressed"), "true");
});

it("opens a pasted link without harming the draft, and keeps an edit of it too", async (test) => {
  const tab = await visit(test);
  await tab.write("// mine");
  await paste(tab, linkTo({ source: "console.log('theirs');" }));
  await tab.logged("theirs");
  assert.equal(await (await openTab(tab.page.context())).source(), "// mine");

  await tab.write("// theirs, edited");
  assert.equal(await tab.page.evaluate(() => location.href), SITE);
  await tab.page.reload();
  assert.equal(await tab.source(), "// theirs, edited");
  assert.deepEqual(await draftTitles(tab), ["theirs, edited", "mine"]);
  await tab.page.locator(".draft").last().click();
  assert.equal(await tab.source(), "// mine");
});

it("explains a link that it cannot open, and leaves the editor alone", async (test) => {
  const tab = await visit(test, linkTo({ source: "console.log('cut short');" }).slice(0, -9));
  await tab.alert("damaged");
  await tab.write("// mine");
  await paste(tab, "#v2.abc");
  await tab.alert("newer release");
  await paste(tab, linkTo({ source: " ".repeat(17 << 20) }));
  await tab.alert("too large");
  assert.equal(await tab.source(), "// mine");
});

it("runs a link that has an unknown flag, and says so", async (test) => {
  const tab = await visit(test, linkTo({ source: "console.log(typeof gc);", flags: ["--warp-drive", "--expose-gc"] }));
  await tab.logged("function");
  await tab.alert("unknown flag --warp-drive");
  assert.deepEqual(await tab.lines(), ["function"]);
});

it("never lets two tabs overwrite each other", async (test) => {
  const first = await visit(test);
  await first.write("// first");
  const second = await openTab(first.page.context());
  assert.equal(await second.source(), "// first");
  await second.write("// second");
  await first.page.waitForFunction(() => localStorage.length === 2);
  await Promise.all([first.page.reload(), second.page.reload()]);
  assert.deepEqual([await first.source(), await second.source()], ["// first", "// second"]);
});

it("deletes a draft only when that is confirmed", async (test) => {
  const tab = await visit(test);
  await tab.write("// doomed");
  assert.deepEqual(await draftTitles(tab), ["doomed"]);
  for (const [answer, left] of [
    ["dismiss", 1],
    ["accept", 0],
  ]) {
    tab.page.once("dialog", (dialog) => dialog[answer]());
    await tab.button("Delete").click();
    assert.equal(await tab.page.evaluate(() => localStorage.length), left);
  }
});

const BROKEN_STORAGE = {
  blocked() {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  },
  full() {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  },
};
for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  it(`reports ${state} storage, and holds the draft while the tab lives`, async (test) => {
    const context = await newVisitor(test);
    await context.addInitScript(`(function ${breakStorage})()`);
    const tab = await openTab(context);
    await tab.run("console.log('still runs');");
    await tab.alert("cannot be saved");
    await tab.logged("still runs");
    await tab.page.getByLabel("Examples").selectOption("osr.js");
    assert.deepEqual(await draftTitles(tab), ["console.log('still runs');"]);
  });
}

it("opens a file as a new draft, saves it again, and refuses one that is not UTF-8", async (test) => {
  const tab = await visit(test, linkTo({ source: "" }));
  await tab.write("// mine");
  const choose = async (buffer) => {
    await tab.button("Drafts").click();
    await tab.page.getByLabel("Open a file").setInputFiles({ name: "程序.TS", mimeType: "text/plain", buffer });
  };
  await choose(Buffer.from("\ufeff// 文件\r\nconsole.log(<number>5);"));
  await tab.logged("5");
  await choose(Buffer.from("\ufeff1", "utf16le"));
  await tab.alert("must be UTF-8");
  assert.deepEqual(await draftTitles(tab), ["文件", "mine"]);
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.button("Save as a file").click()]);
  assert.equal(download.suggestedFilename(), "app.ts");
  assert.equal(readFileSync(await download.path(), "utf8"), "// 文件\nconsole.log(<number>5);");
});
