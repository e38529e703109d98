// What the engine reports about shapes, to the log and to the page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../scripts/lib/project.ts";
import { Session, refuseImport } from "../web/engine/session.ts";

const engine = new WebAssembly.Module(readFileSync(inProject("build/engine.wasm")));

async function run(text, flags, format) {
  let output = "";
  const session = new Session(engine, flags, format, { write: (lines) => (output += lines), loadModule: refuseImport });
  assert.equal(await session.run({ name: "a.js", text }, "js"), "finished", output);
  return output.split("\n").slice(0, -1);
}

async function observe(text) {
  const events = (await run(text, [], "capped")).map((line) => JSON.parse(line));
  return Object.groupBy(events, ({ event }) => event);
}

test("--trace-maps logs each change with its line, and a move once for each place", async () => {
  const source = `const o = {};
    o.x = 1;
    o.x = 0.5;
    o.x = "";
    for (let i = 0; i < 9; i++) Object.defineProperty({ __proto__: null }, "length", {}), [1].push("");`;
  const lines = await run(source, ["--trace-maps"], "text");
  const plain = lines.map((line) => line.replaceAll(/0x\w+/g, "N").replace(/ at a\.js:(\d+):\d+/, " @$1"));
  assert.deepEqual(plain.slice(0, 4), [
    "[new map N {x} from N @2]",
    "[deprecated map N @3]",
    "[new map N {x} from N @3]",
    "[generalized the last field of map N to Tagged @4]",
  ]);
  assert.deepEqual(lines, [...new Set(lines)]);
  assert.equal(plain.at(-1), "[transition from map N to N @5]");
});

test("a shape is reported before it is named, and the engine's own only when they are needed", async () => {
  assert.equal((await observe("[1, 2].map(String).join(Math.max(1, 2));")).shape?.length ?? 0, 0);
  const { shape } = await observe(`const result = [1].values().next(); result.more = 1; delete result.value;
    Object.setPrototypeOf(/a/.exec("a"), null); Object.seal(new Error("e"));`);
  const known = new Set();
  for (const { change, shape: subject, parent, from, to } of shape) {
    const isNew = change === "root" || change === "added";
    const named = [parent, from, to, isNew ? undefined : subject].filter((id) => id !== undefined);
    assert.ok(named.every((id) => known.has(id)) && !(isNew && known.has(subject.id)), change);
    if (isNew) known.add(subject.id);
  }
  const fields = shape.slice(1, 4).map((added) => [added.field.name, added.shape.created_at?.line]);
  assert.deepEqual(fields, [
    ["value", undefined],
    ["done", undefined],
    ["more", 1],
  ]);
});

test("the page gets a limited number, of limited size", async () => {
  const { shape } = await observe(`for (let i = 0; i < 9000; i++) new (class { ["名".repeat(999) + i] = 1; })();`);
  assert.equal(shape.length, 5000);
  assert.ok(shape.every((event) => JSON.stringify(event).length < 1000));
});

test("describing a shape does not read a constructor that is half converted", async () => {
  const { console } = await observe(`Function.extra = 1; Function.more = 2; delete Function.extra;
    class Callable extends Function {}
    class Plain extends Object {}
    console.log(Function.name, Function.more, Object.name, new Callable("return 3")(), new Plain());`);
  assert.equal(console[0].text, "Function 2 Object 3 Plain {}");
});
