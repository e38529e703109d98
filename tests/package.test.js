// The npm package, as someone without Rust installs and uses it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { inProject } from "../scripts/lib/project.ts";
import { serve } from "../web/cli/server.ts";
import { execute, folderWith } from "./support/command.js";
import { newVisitor, openTab } from "./support/page.js";

/** What the library makes of a program that finishes, one that hangs and one that hoards. It runs in any host. */
async function tryLimits(library) {
  const { run } = await import(library);
  const results = [
    await run("console.log(6 * 7)", { timeLimit: Infinity }),
    await run("console.log('so far'); for (;;) {}", { timeLimit: 1500 }),
    await run("for (let list; ; ) list = { list };", { heapLimit: 16, timeLimit: Infinity }),
  ];
  return results.map(({ outcome, output, error }) => `${outcome}: ${error ?? output}`);
}
const AT_LIMITS = [
  "finished: 42\n",
  "timed out: so far\n",
  "failed: JavaScript heap out of memory: the limit is 16 MB (--max-heap-size)",
];

it("works once packed and installed", async (test) => {
  const cwd = folderWith(test, {
    "package.json": "{}",
    "app.ts": readFileSync(inProject("web/examples/types.ts")),
    "api.mts": `import { run } from "jitscope";
      const { events } = await run("console.log(1)", { language: "ts" });
      export const reasons: string[] = events.flatMap((event) => (event.event === "deoptimized" ? event.reason : []));`,
  });
  const packed = await execute("npm", ["pack", "--ignore-scripts", "--silent", inProject()], { cwd });
  const installed = await execute("npm", ["install", "--offline", `./${packed.stdout.trim()}`], { cwd });
  assert.equal(installed.status, 0, packed.stderr + installed.stderr);
  const command = join(cwd, "node_modules/.bin/jitscope");

  await test.test("as a command", async () => {
    const { stdout } = await execute(process.execPath, [command, "--trace-deopt", "app.ts"], { cwd });
    assert.match(stdout, /reason: not a Smi[^]*strings: deopt/);
  });

  await test.test("with room for deep recursion", async () => {
    const path = inProject("tests/programs/recursion-paths");
    const expected = { status: 0, stdout: readFileSync(`${path}.out`, "utf8"), stderr: "" };
    assert.deepEqual(await execute(process.execPath, [command, `${path}.js`], { cwd }), expected);
    const script = `import { run } from "jitscope";
      process.stdout.write((await run(${JSON.stringify(readFileSync(`${path}.js`, "utf8"))})).output);`;
    assert.deepEqual(await execute(process.execPath, ["--input-type=module", "--eval", script], { cwd }), expected);
  });

  await test.test("as a server of the file as it is now", async (inner) => {
    const server = spawn(process.execPath, [command, "--serve", "--port=0", "app.ts"], { cwd });
    inner.after(() => server.kill());
    const [greeting] = await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]);
    const [url] = /http\S+/.exec(greeting) ?? assert.fail(String(greeting));
    writeFileSync(join(cwd, "app.ts"), "\ufeffconsole.log(<string>'已打开');\r\n");
    const tab = await openTab(await newVisitor(inner), "", url);
    await tab.status("Finished");
    assert.deepEqual(await tab.lines(), ["已打开"]);
  });

  await test.test("as a typed library", async () => {
    const compiler = inProject("node_modules/typescript/bin/tsc");
    const checked = await execute(compiler, ["--strict", "--module", "nodenext", "--lib", "es2022", "api.mts"], {
      cwd,
    });
    assert.equal(checked.stdout, "");
    assert.deepEqual(await execute(process.execPath, ["api.mjs"], { cwd }), { status: 0, stdout: "", stderr: "" });
  });

  await test.test("as a library with limits", async () => {
    const script = `console.log(JSON.stringify(await (${tryLimits})("jitscope")));`;
    const { stdout } = await execute(process.execPath, ["--input-type=module", "--eval", script], { cwd });
    assert.deepEqual(JSON.parse(stdout), AT_LIMITS);
  });

  await test.test("with a name for too deep a source", async () => {
    for (const input of ["(".repeat(1e6), "{".repeat(1e6), `${"a = ".repeat(1e6)}1`]) {
      const { status, stderr } = await execute(process.execPath, [command, "-"], { cwd, input });
      assert.deepEqual([status, stderr.includes("nests too deeply")], [1, true], stderr.slice(0, 500));
    }
  });

  await test.test("as a library in a browser", async (inner) => {
    const { url, server } = await serve(join(cwd, "node_modules/jitscope"), 0, {
      "/": () => '<link rel="icon" href="data:,">',
    });
    inner.after(() => server.close());
    const page = await (await newVisitor(inner)).newPage();
    await page.goto(url);
    assert.deepEqual(await page.evaluate(tryLimits, "/build/browser.js"), AT_LIMITS);
  });
});
