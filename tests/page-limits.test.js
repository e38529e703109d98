// The limits of docs/limits.md, and what is left when a program reaches one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { inProject } from "../scripts/lib/project.ts";
import { NESTINGS } from "./support/nesting.js";
import { linkTo, newVisitor, openTab, readLink, SITE, visit } from "./support/page.js";

const paste = ({ page }, program) => page.evaluate((hash) => (location.hash = hash), linkTo(program));

const OUT_OF_MEMORY = /^JavaScript heap out of memory: the limit is 16 MB/m;
const SMALL_HEAP = ["--max-heap-size=16"];
const REACHED = {
  "the heap": ["for (let list; ; ) list = { list };", OUT_OF_MEMORY, SMALL_HEAP],
  "the heap, in one call of a built-in": ["Array(4e9).fill(0);", OUT_OF_MEMORY, SMALL_HEAP],
  "the heap, with one string": ["'ab'.repeat(2e8).toUpperCase();", OUT_OF_MEMORY, SMALL_HEAP],
  "a string's length": ["for (let text = 'a'; ; ) text += text;", /^RangeError: Invalid string length/m],
  "an array's length": ["[].length = 2 ** 32;", /^RangeError: Invalid array length/m],
  "a buffer's length": ["new Uint8Array(2 ** 31);", /^RangeError: Array buffer allocation failed/m],
  "a BigInt's size": ["1n << 2n ** 40n;", /^RangeError: Maximum BigInt size exceeded/m],
  recursion: ["(function again() { again(); })();", /^RangeError: Maximum call stack size exceeded/m],
  "a source's size": ["eval(' '.repeat(2 ** 26 + 1));", /^SyntaxError: The source is too large: the limit is 64 MB/m],
  "the length of a chain": ["eval('a' + '.b'.repeat(2001));", /^SyntaxError: The source nests too deeply/m],
  "the parser's stack": ["eval('['.repeat(1e5));", /^RangeError: the source nests too deeply/m],
};

it("ends a program at each limit, and keeps the log, the draft and the page", async (test) => {
  const tab = await visit(test, linkTo({ source: "" }));
  await tab.write("console.log('my draft');");
  for (const [limit, [code, message, flags = []]] of Object.entries(REACHED)) {
    await test.test(limit, async () => {
      await paste(tab, { source: `console.log("before ${limit}");\n${code}`, flags });
      await tab.logged(`before ${limit}`);
      await tab.status("error");
      assert.match((await tab.lines())[1], message);
      assert.equal(await tab.page.getByRole("alert").count(), 0);
    });
  }
  await tab.page.evaluate(() => (location.hash = ""));
  await tab.logged("my draft");
});

it("runs 200 levels of every kind of nesting, and long chains", async (test) => {
  const chains = `console.log(${Array(2000).fill("result").join("+")}, ${Array(20_000).fill("result").join("&&")});`;
  const source = NESTINGS.map(([, nest]) => nest(200)).join("") + chains;
  const tab = await visit(test, linkTo({ source, language: "ts", flags: [] }));
  await tab.status(/Finished|error/);
  assert.deepEqual(await tab.lines(), [...NESTINGS.map(([kind]) => `${kind} 7`), `${"7".repeat(2000)} 7`]);
});

it("refuses a deep source in a few lines, although it is one long line", async (test) => {
  const tab = await visit(test, linkTo({ source: `a${".b".repeat(5000)}` }));
  await tab.status("error");
  assert.deepEqual(await tab.lines(), [
    "app.js:1:1\n\nSyntaxError: The source nests too deeply: the limit is 2000 levels",
  ]);
});

it("lets no flag in a link raise a limit", async (test) => {
  const source = "const both = [new ArrayBuffer(1.1e9), new ArrayBuffer(1.1e9)]; (() => console.log(both.length))();";
  const tab = await visit(test, linkTo({ source, flags: ["--max-heap-size=4294967295", "max_heap_size=4000"] }));
  await tab.log.getByText("the limit is 2048 MB").waitFor({ timeout: 120_000 });
  await paste(tab, { source: "", flags: Array(100_000).fill("--no-such-flag") });
  await tab.alert("too large");
});

it("refuses a file of more than 16 MB, and keeps the draft", async (test) => {
  const tab = await visit(test, linkTo({ source: "" }));
  await tab.write("// mine");
  await tab.button("Drafts").click();
  const file = { name: "big.js", mimeType: "text/plain", buffer: Buffer.alloc((16 << 20) + 1, " ") };
  await tab.page.getByLabel("Open a file").setInputFiles(file);
  await tab.alert("at most 16 MB");
  assert.equal(await tab.source(), "// mine");
});

it("ends the worker of whatever is stopped", async (test) => {
  const tab = await visit(test, linkTo({ source: "" }));
  const endless = {
    loop: "for (;;) {}",
    "promise chain": "(function again() { Promise.resolve().then(again); })();",
    "regular expression": "/^(a+)+\\1b$/.test('a'.repeat(60));",
  };
  for (const [name, code] of Object.entries(endless)) {
    await paste(tab, { source: `console.log("${name}"); ${code}`, flags: [] });
    await tab.logged(name);
    const milliseconds = await tab.button("Stop").evaluate(async (button) => {
      const start = performance.now();
      button.click();
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(".tabs [role=status]").textContent.includes("Stopped"));
      return performance.now() - start;
    });
    test.diagnostic(`an endless ${name} shows as stopped after ${Math.round(milliseconds)} ms`);
    assert.deepEqual(await tab.lines(), [name]);
  }
  await tab.untilWorkers(1);
});

/** A worker in which something goes wrong as soon as the engine compiles a function. */
const FAULTS = {
  "a panic": ["throw new WebAssembly.CompileError('a wrong module')", /panicked at [^]*a wrong module/],
  "an overflow of the host's stack that no source caused": [
    "const again = () => again() + 1; performance.now = () => (delete performance.now, again()); return new Real(bytes)",
    /Maximum call stack size exceeded/,
  ],
};
for (const [fault, [code, report]] of Object.entries(FAULTS)) {
  it(`reports ${fault} with a link that reproduces it, and runs again`, async (test) => {
    const context = await newVisitor(test);
    await context.route("**/worker-*.js", (route) => {
      const patch = `{ const Real = WebAssembly.Module;
        WebAssembly.Module = Object.assign(function (bytes) { ${code}; }, { prototype: Real.prototype }); }`;
      return route.fulfill({
        contentType: "text/javascript",
        body: patch + readFileSync(inProject("build/worker.js")),
      });
    });
    const source = "console.log('before'); for (let i = 0; i < 1e5; i++);";
    const tab = await openTab(context, linkTo({ source: "", flags: [] }));
    await tab.run(source);
    await tab.alert("The engine crashed");
    const [before, crash] = await tab.lines();
    assert.equal(before, "before");
    assert.match(crash, report);
    assert.doesNotMatch(crash, /nests too deeply/);

    const link = await tab.page.getByRole("alert").getByRole("link").getAttribute("href");
    assert.equal(readLink(link).source, source);
    await (await openTab(context, link.slice(SITE.length))).alert("The engine crashed");

    await tab.page.reload();
    await tab.alert("did not finish last time");
    await tab.run("console.log(6 * 7);");
    await tab.logged("42");
  });
}

it("leaks neither memory nor workers in 200 runs", async (test) => {
  const context = await newVisitor(test);
  await context.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      const made = await instantiate(...args);
      globalThis.pageMemory ??= (made.instance ?? made).exports.memory;
      return made;
    };
  });
  // Each run fills 16 MB, deoptimizes and logs, so that anything kept of it would show.
  const source = `const ballast = new Uint8Array(16 << 20).fill(1), add = (a, b) => a + b;
    for (let i = 0; i < 3000; i++) add(i, 1);
    console.log(add("a", ballast.length), "x".repeat(20000));`;
  const tab = await openTab(context, linkTo({ source }));
  const [page, browser] = [await context.newCDPSession(tab.page), await context.browser().newBrowserCDPSession()];

  async function measureAfter(runs) {
    await tab.status("Finished");
    await tab.button("Run").evaluate(async (button, count) => {
      const hasFinished = () => document.querySelector(".tabs [role=status]").textContent.includes("Finished");
      for (let run = 0; run < count; run++) {
        button.click();
        do await new Promise((resolve) => setTimeout(resolve, 5));
        while (!hasFinished());
      }
    }, runs);
    await tab.untilWorkers(1);
    await page.send("HeapProfiler.collectGarbage");
    const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
    const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
    const kilobytes = execFileSync("ps", ["-o", "rss=", "-p", renderers.join()], { encoding: "utf8" }).match(/\d+/g);
    return {
      nodes: (await page.send("Memory.getDOMCounters")).nodes,
      scriptBytes: (await page.send("Runtime.getHeapUsage")).usedSize,
      wasmBytes: await tab.page.evaluate(() => globalThis.pageMemory.buffer.byteLength),
      processBytes: Math.max(...kilobytes.map(Number)) * 1024,
    };
  }
  const [early, late] = [await measureAfter(20), await measureAfter(180)];
  test.diagnostic(JSON.stringify({ early, late }));
  const slack = { nodes: 150, scriptBytes: 2 << 20, wasmBytes: 1 << 20, processBytes: 300 << 20 };
  for (const [what, allowed] of Object.entries(slack)) {
    assert.ok(late[what] - early[what] < allowed, `${what} grew from ${early[what]} to ${late[what]}`);
  }
});
