// The Compare pane, on real runs. How times are judged is tested in crates/playground/src/compare.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { it } from "node:test";
import { execute, folderWith, jitscope } from "./support/command.js";
import { linkTo, newVisitor, openTab, readLink, visit } from "./support/page.js";

const comparing = (test, program, options) => visit(test, linkTo({ pane: "compare", ...program }), options);
const secondEditor = (tab) => tab.page.getByLabel("Source code of version B");
const said = (tab, text) => tab.page.locator(".remarks").getByText(text).waitFor({ timeout: 90_000 });
const counts = async (tab, name) => {
  const row = tab.page.getByRole("row").filter({ has: tab.page.getByRole("rowheader", { name, exact: true }) });
  return (await row.getByRole("cell").allTextContents()).map((cell) => Number(cell.replaceAll(",", "")));
};

const SUM = `function add(a, b) { return a + b; }
  function sum(count) { let total = 0; for (let i = 0; i < count; i++) total = add(total, i & 7); return total; }
  console.log(sum(300_000));`;

it("compares two versions, with the counts that the command line gives", async (test) => {
  const tab = await comparing(test, { source: SUM });
  await tab.button("Copy A here").click();
  await secondEditor(tab).press("ControlOrMeta+End");
  await tab.page.keyboard.insertText(' add("a", "b");');
  await tab.button("Compare A and B").click();
  await said(tab, "The outputs are the same.");
  await tab.page.getByText("These times are jitscope's, not V8's").waitFor();
  assert.deepEqual(await counts(tab, "Deopts, eager"), [0, 1]);
  assert.match(
    (await tab.page.locator(".bars small").allTextContents()).join(" "),
    /^(\d runs, [\d.]+–[\d.]+ ms ?){2}$/,
  );

  const { stdout } = await jitscope(["--profile", "--json", "app.js"], { cwd: folderWith(test, { "app.js": SUM }) });
  const { totals } = JSON.parse(stdout.trimEnd().split("\n").at(-1));
  const rows = {
    "Optimized compilations": totals.optimized_compiles,
    "Cache misses": totals.cache_misses,
    Feedback: totals.feedback_bytes,
    "Deopt data": totals.deopt_data_bytes,
  };
  for (const [name, count] of Object.entries(rows)) {
    assert.ok(count > 0, name);
    assert.equal((await counts(tab, name))[0], count, name);
  }

  await tab.write("console.log(1);");
  await tab.page.getByText("have changed since this was made").waitFor();
});

it("compares one program under two sets of options", async (test) => {
  const source = `const point = (x) => ({ x });
    function sum() { let total = 0; for (let i = 0; i < 200_000; i++) total += point(i & 7).x; return total; }
    console.log(sum(), Math.random());`;
  const tab = await comparing(test, { source });
  const flags = tab.page.getByLabel("Engine flags of version B");
  await flags.fill("--turbo-escap");
  await flags.press("Enter");
  await tab.alert("did you mean --turbo-escape?");
  await flags.fill("");
  await tab.page.getByLabel("Add a flag").selectOption("--no-turbo-escape");
  await tab.button("Compare A and B").click();
  await said(tab, "The outputs are the same.");
  assert.equal(await flags.inputValue(), "--no-turbo-escape");
  const [removed, kept] = await counts(tab, "Allocations");
  assert.ok(removed < 20_000 && kept >= 200_000, `${removed} and ${kept}`);
});

it("charts the three tiers in one click, and keeps the chart across panes", async (test) => {
  const tab = await comparing(test, { source: SUM, flags: ["--jitless"] });
  await tab.button("Chart the tiers").click();
  await tab.open("Console");
  await tab.open("Compare");
  await said(tab, "The outputs are the same.");
  assert.deepEqual(await tab.page.locator(".bars b").allTextContents(), ["Interpreter", "Baseline", "Optimizer"]);
  assert.deepEqual((await counts(tab, "Baseline code")).map(Boolean), [false, true, true]);
  assert.deepEqual((await counts(tab, "Optimized code")).map(Boolean), [false, false, true]);
});

it("shows differing output and a failure as text", async (test) => {
  const second = { source: "console.log('same'); console.log('<img src=x onerror=alert(1)> 你好');" };
  const tab = await comparing(test, { source: "console.log('same'); console.log(2);", second });
  await tab.button("Compare A and B").click();
  await said(tab, "The outputs differ, first at line 2. A: 2 B: <img src=x onerror=alert(1)> 你好");
  await secondEditor(tab).fill("throw new Error('<b>no</b>');");
  await tab.button("Compare A and B").click();
  await said(tab, /B failed: .*<b>no<\/b>/);
});

it("can be stopped, ends an endless version by itself, and leaves no worker running", async (test) => {
  const tab = await comparing(test, { source: "for (;;) {}", second: { source: "1;" } });
  await tab.button("Compare A and B").click();
  await tab.status("Stopped");
  await tab.button("Stop measuring").click();
  await said(tab, "Stopped early.");
  await tab.button("Compare A and B").click();
  await said(tab, "A did not finish in 10 seconds.");
  assert.match(await tab.page.locator(".bars small").last().textContent(), /runs/);
  await tab.button("Compare A and B").click();
  await tab.run("console.log('run');");
  await said(tab, "Stopped early.");
  await tab.status("Finished");
  // One waits for the next run, and one for the next comparison.
  while (tab.page.workers().length > 2) await tab.page.waitForTimeout(100);
});

it("keeps version B in the draft and in a link", async (test) => {
  const context = await newVisitor(test);
  const tab = await openTab(context);
  await tab.open("Compare");
  await secondEditor(tab).fill("// 第二版");
  await tab.page.getByLabel("Add a flag").selectOption("--jitless");
  await tab.page.reload();
  await tab.open("Compare");
  await secondEditor(tab).getByText("// 第二版").waitFor();
  await tab.button("Share").click();
  const second = { source: "// 第二版", language: "ts", flags: ["--trace-opt", "--trace-deopt", "--jitless"] };
  assert.deepEqual(readLink(tab.page.url()).second, second);
  const other = await openTab(context, new URL(tab.page.url()).hash);
  await secondEditor(other).getByText("// 第二版").waitFor();
  assert.equal(await other.page.getByLabel("Engine flags of version B").inputValue(), "--jitless");
});

/** Saves the file and runs the copied command, as the pane says to. */
async function runInNode(test, tab, index, file) {
  const part = tab.page.locator(".compare .node").nth(index);
  const download = tab.page.waitForEvent("download");
  await part.getByRole("button", { name: `Save ${file}` }).click();
  const source = readFileSync(await (await download).path(), "utf8");
  await part.getByRole("button", { name: "Copy the command" }).click();
  await tab.page.getByText("Copied.").waitFor();
  const command = await tab.page.evaluate(() => navigator.clipboard.readText());
  const env = { PATH: `${dirname(process.execPath)}:${process.env.PATH}` };
  const result = await execute("sh", ["-c", command], { cwd: folderWith(test, { [file]: source }), env });
  return { ...result, source, command };
}

it("gives JavaScript and a command with which Node shows the same deopt", async (test) => {
  const source = `enum Unit { Yuan = 2 }
    function add(a: number, b: number): number { return a + b; }
    %PrepareFunctionForOptimization(add); add(1, Unit.Yuan); %OptimizeFunctionOnNextCall(add); add(1, 2);
    console.log(add("你" as any, "好" as any));`;
  const flags = ["--trace-deopt", "--max-deopts=3"];
  const second = { source: "console.log(await Promise.resolve<number>(7));", flags: ["--jitless"] };
  const tab = await comparing(test, { source, language: "ts", flags, second });
  await tab.button("Check in Node").click();
  await tab.page.getByText("Left out, as Node has no counterpart: --max-deopts=3").waitFor();

  const first = await runInNode(test, tab, 0, "app.js");
  assert.equal(first.command, "node --allow-natives-syntax --trace-deopt app.js");
  assert.match(first.stdout, /reason: not a Smi\): begin\. deoptimizing \S+ <JSFunction add /);
  assert.match(first.stdout, /^你好$/m);
  assert.equal((await runInNode(test, tab, 1, "app-b.js")).stdout, "7\n");

  await tab.write("let n: = 1;");
  await tab.button("Check in Node").click();
  await tab.page.getByText("The types could not be erased").waitFor();
});

it("gives commands that Node accepts, with every flag changed", async (test) => {
  const tab = await comparing(test, { source: "console.log('ran');" });
  await tab.button("Options").click();
  await tab.page.locator("#options label code").first().waitFor();
  const flags = await tab.page.locator("#options label:has(code)").evaluateAll((rows) =>
    rows.map((row) => {
      const [name, input] = [row.querySelector("code").textContent, row.querySelector("input")];
      if (input.type === "text")
        return `${name}=${input.value === "*" ? "$none*" : name.includes("count") ? 2 : 100_000}`;
      return input.checked ? name.replace("--", "--no-") : name;
    }),
  );
  assert.ok(flags.length > 30);
  const second = { source: "", flags: flags.filter((flag) => !/jitless|--no-opt|--no-sparkplug/.test(flag)) };
  const changed = await comparing(test, { source: "console.log('ran');", flags, second });
  await changed.button("Check in Node").click();
  for (const index of [0, 1]) {
    const { status, stdout, stderr, command } = await runInNode(test, changed, index, "app.js");
    assert.equal(status, 0, `${command}\n${stderr}`);
    assert.match(stdout, /^ran$/m);
    assert.doesNotMatch(stderr, /illegal|bad option|unrecognized|out of bounds/i);
  }
});

for (const [colorScheme, width, locale, words] of [
  ["light", 1440, "en-US", ["Chart the tiers", "The outputs are the same.", "Check in Node", "Copy the code"]],
  ["dark", 390, "zh-CN", ["对比各层级", "输出相同。", "在 Node 中验证", "复制代码"]],
]) {
  it(`fits ${width} pixels and has no serious accessibility fault, in the ${colorScheme} theme`, async (test) => {
    const tab = await comparing(test, { source: SUM }, { colorScheme, locale, viewport: { width, height: 800 } });
    await tab.button(words[0]).click();
    await said(tab, words[1]);
    await tab.checkLayout();
    await tab.button(words[2]).click();
    await tab.button(words[3]).waitFor();
    await tab.checkLayout();
  });
}
