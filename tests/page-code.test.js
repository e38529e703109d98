// The Code pane, on real runs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { inProject } from "../scripts/lib/project.ts";
import { linkTo, newVisitor, openTab, visit } from "./support/page.js";

const source = `interface Rect { w: number; h: number }
function total(rects: Rect[]): number {
  let sum = 0;
  for (const r of rects) sum += r.w * r.h;
  return sum;
}
const once = (text: string) => text.length;
for (let i = 0; i < 20; i++) total([{ w: i, h: 2 }, { w: 1, h: i }]);
%CompileBaseline(total);
%OptimizeFunctionOnNextCall(total);
total([{ w: 1, h: 2 }]);
total([{ h: 1, w: once("ab") }]);
`;
const LINK = linkTo({ source, language: "ts", pane: "code" });

function partsOf({ page }) {
  const layer = (name) => page.locator(`.${name}-layer`);
  return {
    layer,
    toggle: (name) => page.locator(".code .choices").getByRole("button", { name, exact: true }).click(),
    /** Waits until the selection in a layer, or else in the editor, has this text. */
    linked: (name, text) =>
      (name ? layer(name) : page.locator("main > .editor"))
        .locator(".linked:visible", { hasText: text })
        .first()
        .waitFor(),
    says: (text) => page.locator(".code .details", { hasText: text }).waitFor(),
    version: (label) =>
      page.locator('[aria-label="Version"] option:checked', { hasText: label }).waitFor({ state: "attached" }),
  };
}

it("loads nothing until it is opened", async (test) => {
  const context = await newVisitor(test);
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  const tab = await openTab(context);
  await tab.status("Finished");
  assert.deepEqual(
    requests.filter((url) => url.includes("inspector")),
    [],
  );
  await tab.open("Code");
  await partsOf(tab).version("Optimized");
  assert(requests.some((url) => /inspector-\w+\.wasm$/.test(url)));
});

it("links one selection across the editor and every layer", async (test) => {
  const tab = await visit(test, LINK, { viewport: { width: 1600, height: 1000 } });
  const { layer, toggle, linked, says, version } = partsOf(tab);
  await version("Optimized 1 ✗ wrong map");
  for (const name of ["JavaScript", "AST", "Stubs", "Wasm"]) await toggle(name);

  await tab.editor.getByText("*", { exact: true }).or(tab.editor.locator(".cm-line").nth(3)).first().click();
  await tab.page.keyboard.press("End");
  for (let count = 0; count < 2; count++) await tab.page.keyboard.press("ArrowLeft");
  await linked("bytecode", '"h"');
  await linked("javascript", "h");
  await linked("syntax", "StaticMemberExpression");
  await linked("stubs", "{w, h} → field at +24");
  await linked("graph", "Load(.h +24)");
  await linked("wasm", "offset=24");
  await says("inline cache");

  await layer("graph")
    .getByRole("option", { name: /CheckShape\(\{w, h\}\)/ })
    .click();
  await linked(null, "r.w");
  await says(/wrong map.*Made from this feedbackmonomorphic\s+\{w, h\} → field at \+16/s);
  await tab.checkLayout();

  // Positions follow the edits made since the run.
  await tab.editor.press("ControlOrMeta+Home");
  await tab.page.keyboard.insertText("// 新的一行\n");
  await version("Interpreter");
  await tab.editor.getByText("length").click();
  await linked("bytecode", /"length".*; string/i);
  await layer("graph").getByText("never optimized").waitFor();
});

it("steps through the passes and the graph by keyboard, and downloads the module", async (test) => {
  const tab = await visit(test, LINK);
  const { layer, toggle, linked, version } = partsOf(tab);
  await version("Optimized 1");
  const [slider, caption] = [tab.page.getByRole("slider"), layer("graph").locator(".caption")];
  await slider.press("Home");
  await caption.getByText("graph building").waitFor();
  assert((await layer("graph").locator(".block").count()) > 2);
  assert.equal(await layer("graph").locator("path.back").count(), 1);
  await slider.press("ArrowRight");
  await caption.getByText(/\d+ changed/).waitFor();
  await layer("graph").locator(".changed:visible").first().waitFor();
  await layer("graph").locator(".remarks button").first().press("Enter");
  await linked("graph", "Phi");
  await tab.checkLayout();

  await layer("graph").getByRole("listbox").press("Home");
  await layer("graph").getByRole("listbox").press("ArrowDown");
  await linked("graph", "Parameter");
  await tab.button("As text").click();
  await layer("graph").locator(".cm-line.linked", { hasText: "Parameter" }).waitFor();
  await layer("bytecode").getByRole("textbox").press("ControlOrMeta+Home");
  await layer("bytecode").getByRole("textbox").press("ArrowDown");
  await linked(null, /\w/);

  await toggle("Wasm");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.button("Download .wasm").click()]);
  assert.equal(download.suggestedFilename(), "total-2-optimized.wasm");
  assert(WebAssembly.validate(readFileSync(await download.path())));
});

it("opens the timeline's deopt on the guard that failed, also from a link", async (test) => {
  const tab = await visit(test, linkTo({ source, language: "ts", pane: "timeline" }));
  await tab.status("Finished");
  await tab.button("Next deopt").click();
  await tab.open("Code");
  await partsOf(tab).linked("graph", "CheckShape({w, h})");
  await tab.button("Share").click();
  const link = await tab.page.evaluate(() => navigator.clipboard.readText());
  await partsOf(tab).says(/Expected.*the shape \{w, h\}.*Got.*of the shape \{h, w\}/i);
  const other = await visit(test, link.slice(link.indexOf("#")), { locale: "zh-CN" });
  await partsOf(other).says(/预期.*形状 \{w, h\}.*实际.*形状是 \{h, w\}/);
});

it("works after Stop, after an error, and says why when it cannot", async (test) => {
  const endless = "const next = (n) => (n * Date.now()) % 7;\nfor (let n = 1; ; ) n = next(n) + 1;";
  const tab = await visit(test, linkTo({ source: endless, pane: "code" }));
  const { layer, version } = partsOf(tab);
  await version("Optimized");
  await tab.button("Stop").click();
  await tab.editor.getByText("for").click();
  await tab.page.getByLabel("Function", { exact: true }).selectOption({ label: "(top level)" });
  await version("(OSR)");
  await layer("bytecode").getByText("next, inlined at").waitFor();

  await tab.run("function f(o) { return o.a.b; }\nf({});");
  await tab.status("error");
  await tab.page.getByLabel("Function", { exact: true }).selectOption({ label: "f, line 1" });
  await layer("bytecode").getByText('"b"').waitFor();
  await layer("bytecode").getByText('"a"').click();
  await partsOf(tab).says("{} × 1");
  await tab.run("let = = 1");
  await tab.page.locator(".code").getByText("SyntaxError").waitFor();
  await tab.checkLayout();
});

it("shows one layer at a time on a phone, in Chinese and in the dark", async (test) => {
  const options = { viewport: { width: 390, height: 800 }, locale: "zh-CN", colorScheme: "dark", hasTouch: true };
  const tab = await visit(test, LINK, options);
  const { layer, toggle, linked, says } = partsOf(tab);
  await tab.status("完");
  await layer("bytecode").getByText("LoadSmi").first().tap();
  await says("载入一个小整数");
  for (const [name, label] of Object.entries({
    javascript: "JavaScript",
    syntax: "语法树",
    stubs: "基线桩",
    bytecode: "字节码",
  })) {
    await toggle(label);
    await linked(name, /\w/);
    assert.equal(await tab.page.locator(".layer:visible").count(), 1);
    await tab.checkLayout();
  }
});

it("draws only what is in view of a large library, and finds a function in it", async (test) => {
  const library = readFileSync(inProject("node_modules/lodash/lodash.js"), "utf8");
  const program = `${library}\n${library}\nfor (let i = 0; i < 3000; i++) _.chunk([1, 2, 3], 2);`;
  const tab = await visit(test, linkTo({ source: program, pane: "code" }));
  const { layer, toggle, linked, version } = partsOf(tab);
  await tab.status("Finished");
  await toggle("AST");
  await tab.page.getByLabel("Filter functions").fill("runInContext");
  const picker = tab.page.getByLabel("Function", { exact: true });
  await picker.locator("option").nth(4).waitFor({ state: "detached" });
  await picker.selectOption(await picker.locator("option", { hasText: "runInContext" }).last().getAttribute("value"));
  await version("Interpreter");
  await layer("bytecode").getByRole("textbox").press("ControlOrMeta+End");
  await linked(null, /\S/);
  assert((await tab.page.locator(".code *").count()) < 5000);
});

it("prints wasm in the console with --print-opt-code", async (test) => {
  const tab = await visit(test, linkTo({ source, language: "ts", flags: ["--print-opt-code"] }));
  await tab.log.getByText(/\(func \$total/).waitFor();
});
