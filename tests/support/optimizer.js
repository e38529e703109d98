// Running a few lines through the optimizer, and reading what `--print-ir` says of them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inProject } from "../../scripts/lib/project.ts";
import { Session, refuseImport } from "../../web/engine/session.ts";
import { disassembler } from "../../web/inspector/instance.ts";

const engine = new WebAssembly.Module(readFileSync(inProject("build/engine.wasm")));
const disassemble = disassembler(() => new WebAssembly.Module(readFileSync(inProject("build/inspector.wasm"))));

/** Runs a script, and returns what it printed and all its events. */
export async function run(text, flags = []) {
  let written = "";
  const host = { write: (lines) => (written += lines), loadModule: refuseImport, disassemble };
  const session = new Session(engine, ["--allow-natives-syntax", "--turbo-verify", ...flags], "json", host);
  const outcome = await session.run({ name: "lesson.js", text }, "js");
  const events = JSON.parse(`[${written.trim().split("\n")}]`);
  assert.equal(outcome, "finished", events.at(-1)?.text);
  const all = (kind, name) =>
    events.filter(({ event, code }) => event === kind && (!name || code.function.name === name));
  return { all, output: all("console").map((event) => event.text) };
}

/** A script that warms `f` up with a call, and then optimizes it. */
export const optimized = (source, call) => `${source}
  for (let i = 0; i < 20; i++) ${call};
  %OptimizeFunctionOnNextCall(f);
  console.log(${call});`;

/** The lines of `f`'s final graph, those of them from its first loop on, its low level, and all remarks. */
export async function graphOf(source, call, flags = []) {
  const { all } = await run(optimized(source, call), ["--print-ir", ...flags]);
  const stages = all("graph-printed", "f").map(({ pass, listing }) => ({ pass, lines: listing.split("\n") }));
  const isRemark = (line) => line.startsWith(";");
  const graph = stages.findLast(({ pass, lines }) => pass !== "lowering" && !isRemark(lines[0]));
  const lines = graph.lines.filter((line) => !isRemark(line));
  return {
    lines,
    loop: lines.slice(lines.findIndex((line) => line.endsWith(": loop"))),
    low: stages.findLast(({ pass }) => pass === "lowering")?.lines,
    remarks: stages.flatMap((stage) => stage.lines.filter(isRemark)),
  };
}
