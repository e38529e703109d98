// Files as people really save them, on the command line, in the library and in the page.
import assert from "node:assert/strict";
import { it } from "node:test";
import { run } from "jitscope";
import { folderWith, jitscope } from "./support/command.js";
import { linkTo, visit } from "./support/page.js";

const LINES = [
  "// سلام, שלום, привет, नमस्ते",
  "const 问候 = `你好",
  "世界`, café = '🌏\u00a0e\u0301\\",
  "';",
  "console.log(JSON.stringify(问候), café.length);\tnull.属性;",
];
const [OUTPUT, LINE, COLUMN] = ['"你好\\n世界" 5', 5, 52];
const SHEBANG = ["#!/usr/bin/env jitscope", ...LINES.slice(1)];
const READABLE = {
  LF: LINES.join("\n"),
  CRLF: `${LINES.join("\r\n")}\r\n`,
  "lone CR": LINES.join("\r"),
  "mixed line ends": LINES.map((line, index) => line + ["\r\n", "\r", "\n"][index % 3]).join(""),
  BOM: `\ufeff${LINES.join("\n")}`,
  shebang: SHEBANG.join("\n"),
  "BOM, shebang and CRLF": `\ufeff${SHEBANG.join("\r\n")}`,
};

const legacy = (...bytes) => Buffer.concat([Buffer.from("console.log('"), Buffer.from(bytes), Buffer.from("');")]);
const UNREADABLE = {
  "UTF-16LE": Buffer.from("\ufeffconsole.log(1);", "utf16le"),
  "UTF-16BE": Buffer.from("\ufeffconsole.log(1);", "utf16le").swap16(),
  "UTF-16LE with no mark": Buffer.from("console.log(1);", "utf16le"),
  "UTF-16BE with no mark": Buffer.from("// a\nconsole.log(1);", "utf16le").swap16(),
  GBK: legacy(0xc4, 0xe3, 0xba, 0xc3),
  "Shift JIS": legacy(0x82, 0xb1, 0x82, 0xf1),
  "Windows-1252": legacy(0x63, 0x61, 0x66, 0xe9),
};

const runFile = (test, name, content) => jitscope(["--", name], { cwd: folderWith(test, { [name]: content }) });

it("gives the same output and positions on the command line and in the library", async (test) => {
  for (const [form, text] of Object.entries(READABLE)) {
    const { stdout, stderr } = await runFile(test, "a.js", text);
    assert.deepEqual([stdout, /at a\.js:.*/.exec(stderr)?.[0]], [`${OUTPUT}\n`, `at a.js:${LINE}:${COLUMN}`], form);
    const { output, events } = await run(text, { timeLimit: Infinity });
    const { line, column } = events.find(({ event }) => event === "failed").location;
    assert.deepEqual([output, line, column], [`${OUTPUT}\n`, LINE, COLUMN], form);
  }
});

it("names the encoding as the cause on the command line", async (test) => {
  for (const [form, bytes] of Object.entries(UNREADABLE)) {
    const { status, stdout, stderr } = await runFile(test, "a.js", bytes);
    assert.deepEqual([status, stdout], [1, ""], form);
    assert.match(stderr, /UTF-8/, form);
  }
});

it("runs a file of any name, and reports it by that name", async (test) => {
  for (const name of ["我的 程序.ts", "-a.js", "100%25 #1?.js", 'it\'s "$x".MTS', "no ending", ".ts", "🌏/a.b.c.cjs"]) {
    const { stdout, stderr } = await runFile(test, name, `console.log(1${/ts$/i.test(name) ? " as 1" : ""}); null.x;`);
    assert.equal(stdout, "1\n", name);
    assert.ok(stderr.startsWith(`${name}:1\n`), stderr);
  }
});

it("refuses an endless file without reading to its end", async () => {
  assert.match((await jitscope(["/dev/zero"])).stderr, /larger than 64 MB/);
});

it("gives the same output and positions in the page, or names the encoding", async (test) => {
  const tab = await visit(test, linkTo({ source: "", flags: [] }));
  async function open(buffer) {
    await tab.run("0;");
    await tab.status("Finished");
    await tab.button("Drafts").click();
    await tab.page.getByLabel("Open a file").setInputFiles({ name: "<b>我的 程序.js", mimeType: "text/plain", buffer });
  }
  async function assertRight(form) {
    await tab.status("error");
    const [output, failure] = await tab.lines();
    assert.deepEqual([output, /at app\.js:.*/.exec(failure)?.[0]], [OUTPUT, `at app.js:${LINE}:${COLUMN}`], form);
    assert.equal(await tab.page.locator(".cm-lintRange-error").textContent(), "属性", form);
  }
  for (const [form, text] of Object.entries(READABLE)) {
    await open(Buffer.from(text));
    await assertRight(form);
  }
  for (const bytes of Object.values(UNREADABLE)) {
    await open(bytes);
    await tab.log.or(tab.page.getByRole("alert")).filter({ hasText: "UTF-8" }).waitFor();
  }
  await tab.run("0;");
  await tab.status("Finished");
  await tab.page.evaluate(
    (link) => (location.hash = link),
    linkTo({ source: READABLE["BOM, shebang and CRLF"], flags: [] }),
  );
  await assertRight("a link");
});
