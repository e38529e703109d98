// What recorded programs cannot show about the globals: time zones, seeds, clocks, standard error and refusals.
import assert from "node:assert/strict";
import { test } from "node:test";
import { COMMAND, execute, folderWith } from "./support/command.js";

function run(context, source, { flags = [], nodeFlags = [], env = process.env } = {}) {
  const cwd = folderWith(context, { "main.js": source });
  return execute(process.execPath, [...nodeFlags, COMMAND, ...flags, "main.js"], { cwd, env });
}

const LOCAL_TIMES = `
  for (const year of [1850, 2011, 2021]) for (let day = 1; day <= 365; day++) for (const hour of [1, 2]) {
    const date = new Date(year, 0, day, hour, 30), later = new Date(+date + 45 * 60e3);
    console.log(+date, later.getHours(), later.getSeconds(), later.getTimezoneOffset(), day % 90 ? "" : String(later));
  }`;

for (const zone of ["America/New_York", "Australia/Lord_Howe", "Pacific/Apia"]) {
  test(`local times agree with the host's in ${zone}, also where clocks skip or repeat`, async (context) => {
    const env = { ...process.env, TZ: zone };
    const expected = await execute(process.execPath, ["-e", LOCAL_TIMES], { env });
    assert.equal((await run(context, LOCAL_TIMES, { env })).stdout, expected.stdout);
  });
}

test("a seed gives V8's random numbers, and no seed gives new ones", async (context) => {
  const source = "console.log(Math.random(), Math.random())";
  const seeded = await run(context, source, { flags: ["--random-seed=5"] });
  assert.equal(seeded.stdout, "0.7795841005473574 0.04889479535652996\n");
  assert.notEqual((await run(context, source)).stdout, (await run(context, source)).stdout);
});

test("assertions, traces and misuse go to standard error, and times to standard output", async (context) => {
  const source = `console.assert(0); console.assert(0, "%d left", 2); console.assert(0, { a: 1 });
(function inner() { console.trace("here %s", 1); })();
console.timeEnd("none"); console.time("t"); console.timeLog("t", [1]); console.timeEnd("t"); print({}, Symbol("s"));`;
  const { stdout, stderr } = await run(context, source);
  assert.match(stdout, /^t: [\d.]+m?s \[ 1 \]\nt: [\d.]+m?s\n\[object Object\] Symbol\(s\)\n$/);
  assert.deepEqual(stderr.replaceAll(/\S*main\.js:(\d+):\d+\)?/g, "line $1").split("\n"), [
    "Assertion failed",
    "Assertion failed: 2 left",
    "Assertion failed { a: 1 }",
    "Trace: here 1",
    "    at inner line 2",
    "    at line 2",
    "Warning: No such label 'none' for console.timeEnd()",
    "",
  ]);
});

test("a locale or option that cannot be honoured is refused by name", async (context) => {
  const source = `for (const [value, ...rest] of [[1, "de-DE"], [1n, [], { style: "unit" }], [new Date(0), "en", { timeZone: "Asia/Tokyo" }]])
    try { value.toLocaleString(...rest) } catch (error) { console.log(error.name, error.message.split("support ")[1]) }`;
  const expected = ["the locale 'de-DE'", "style: 'unit'", "timeZone: 'Asia/Tokyo'"];
  assert.equal((await run(context, source)).stdout, expected.map((what) => `RangeError ${what}\n`).join(""));
});

test("very deep data is shown in part and cloned whole, on a stack as small as a browser worker's", async (context) => {
  const source = `for (const wrap of [(next) => ({ next }), (next) => [next], (next) => new Map([[1, next]])]) {
    let data = null, depth = 0;
    for (let i = 0; i < 50000; i++) data = wrap(data);
    console.dir(data, { depth: null });
    for (data = structuredClone(data); data; data = data.next ?? data[0] ?? data.get?.(1)) depth++;
    console.error(depth);
  }`;
  const { stdout, stderr } = await run(context, source, { nodeFlags: ["--stack-size=450"] });
  assert.equal(stderr, "50000\n".repeat(3));
  assert.equal(stdout.match(/Inspection interrupted prematurely/g).length, 3);
});
