// The Lessons pane. tests/lessons.test.js checks what the lessons say.
import assert from "node:assert/strict";
import { it } from "node:test";
import { readLessons } from "../scripts/lib/lessons.ts";
import { linkTo, newVisitor, openTab, readLink, visit } from "./support/page.js";

const LESSONS = readLessons();

const title = (tab, name) => tab.page.getByRole("heading", { name, exact: true }).waitFor();

async function openLesson(tab, name, tabName = "Lessons") {
  await tab.open(tabName);
  await tab.button(name).click();
  await title(tab, name);
}

it("downloads the lessons only when they are asked for", async (test) => {
  const tab = await visit(test);
  const downloads = () =>
    tab.page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => /lessons/.test(name)).length);
  await tab.status("Finished");
  assert.equal(await downloads(), 0);
  await openLesson(tab, "The cost of delete");
  await tab.open("Console");
  await tab.open("Lessons");
  await title(tab, "The cost of delete");
  assert.equal(await downloads(), 1);
});

it("runs a lesson's program and its fix beside the text, and compares them", async (test) => {
  const tab = await visit(test);
  await openLesson(tab, "The cost of delete");
  await tab.logged("fast properties: false");
  assert.ok(await tab.log.isVisible());
  assert.deepEqual(await tab.page.locator(".fix :is(del, ins)").allTextContents(), [
    "  delete user.token;",
    "  user.token = undefined;",
  ]);

  await tab.button("Apply the fix").click();
  await tab.logged("fast properties: true");
  assert.match(await tab.source(), /^ {2}user\.token = undefined;$/m);

  await tab.button("Compare the two").click();
  await tab.page.getByText("The outputs differ, first at line 1.").waitFor({ timeout: 60_000 });
  const lookups = await tab.page.getByRole("row", { name: "Dictionary lookups" }).getByRole("cell").allTextContents();
  assert.match(lookups.join(" "), /^5,0\d\d,\d{3} \d+$/);
});

it("opens the pane that shows the point, and keeps the reader's place", async (test) => {
  const tab = await visit(test);
  await openLesson(tab, "Hidden classes and property order");
  const text = tab.page.getByRole("document", { name: "Hidden classes" });
  await text.press("End");
  await tab.page.waitForFunction(
    (box) => box.scrollHeight - box.scrollTop - box.clientHeight < 2,
    await text.elementHandle(),
  );
  await tab.button("See Shapes").click();
  await tab.page.locator(".shapes").getByText("{y, x}").first().waitFor();
  await tab.open("Lessons");
  await tab.page.waitForFunction((box) => box.scrollTop > 50, await text.elementHandle());
});

it("opens the Code pane on the lesson's function and layer", async (test) => {
  const tab = await visit(test);
  await openLesson(tab, "Interpreter and compiler");
  await tab.status("Finished");
  await tab.button("See Code").click();
  await tab.page.locator(".code").getByText("JumpIfStrictEqualSmi").first().waitFor();
});

it("goes through every lesson by keyboard, and each one runs", async (test) => {
  const tab = await visit(test);
  await openLesson(tab, LESSONS[0].title[0]);
  assert.equal(await tab.button("Previous").count(), 0);
  for (const [index, lesson] of LESSONS.entries()) {
    await title(tab, lesson.title[0]);
    await tab.status("Finished");
    const link = readLink(tab.page.url());
    assert.deepEqual([link.lesson, link.flags], [lesson.id, lesson.program.flags]);
    assert.doesNotMatch(link.source, /\p{Script=Han}|\/\/[-+]/u);
    assert.equal(await tab.page.getByRole("alert").count(), 0, lesson.id);
    await tab.page.locator(".lessons .scroller:focus").waitFor();
    if (index + 1 < LESSONS.length) await tab.button("Next").press("Enter");
  }
  assert.equal(await tab.button("Next").count(), 0);
  await tab.button("Previous").click();
  await title(tab, LESSONS.at(-2).title[0]);
});

it("leaves the reader's code in the editor until asked, and then keeps it as a draft", async (test) => {
  const tab = await visit(test);
  await tab.run("console.log('mine');");
  await openLesson(tab, "Optional fields");
  assert.equal(await tab.source(), "console.log('mine');");
  await tab.button("Run the program").click();
  await tab.page.getByText("Your code is kept under Drafts.").waitFor();
  await tab.logged("shapes: 8");

  await tab.write("console.log('my experiment');");
  await tab.button("Next").click();
  await title(tab, "Factories and classes");
  assert.equal(await tab.source(), "console.log('my experiment');");
  await tab.button("Apply the fix").click();
  await tab.logged("classes: true");
  await tab.button("Drafts").click();
  await tab.page.locator(".draft").first().waitFor();
  assert.deepEqual(await tab.page.locator(".draft code").allTextContents(), [
    "console.log('my experiment');",
    "console.log('mine');",
  ]);
});

it("travels in a link, survives a reload, and follows the reader's language", async (test) => {
  const context = await newVisitor(test);
  const first = await openTab(context);
  await openLesson(first, "Optional fields");
  await first.button("Share").click();
  const tab = await openTab(context, new URL(first.page.url()).hash);
  await title(tab, "Optional fields");
  await tab.button("中文").click();
  await title(tab, "可选字段");
  await tab.editor.getByText("三个可有可无的字段").waitFor();
  await tab.status("已完成");
  await tab.page.reload();
  await title(tab, "可选字段");
  await tab.logged("shapes: 8");
});

it("shows the list for a lesson that it does not have", async (test) => {
  const tab = await visit(test, linkTo({ source: "1", pane: "lessons", lesson: "<img src=x onerror=alert(1)>" }));
  await title(tab, "How a JIT works");
  assert.equal(await tab.page.locator(".contents button").count(), LESSONS.length);
});

it("says when the download fails, and can try again", async (test) => {
  const tab = await visit(test);
  await tab.page.route(/lessons.*json/, (route) => route.fulfill({ body: "<html>Sign in" }), { times: 1 });
  await tab.open("Lessons");
  await tab.page.getByText("The lessons could not be loaded.").waitFor();
  await tab.button("Try again").click();
  await title(tab, "How a JIT works");
});

for (const [colorScheme, width, locale, side] of [
  ["light", 1440, "en-US", 0],
  ["dark", 390, "zh-CN", 1],
]) {
  it(`fits ${width} pixels and has no serious accessibility fault, in the ${colorScheme} theme`, async (test) => {
    const tab = await visit(test, "", { colorScheme, locale, viewport: { width, height: 800 } });
    await tab.open(["Lessons", "课程"][side]);
    for (const id of ["inline-caches", "elements"]) {
      const name = LESSONS.find((lesson) => lesson.id === id).title[side];
      await tab.button(name).waitFor();
      await tab.checkLayout();
      await tab.button(name).click();
      await title(tab, name);
      await tab.checkLayout();
      await tab.button(["All lessons", "全部课程"][side]).click();
    }
  });
}
