// `npm run differential`: generated programs must print the same in every tier as they do in Node.
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { splitArguments } from "../../scripts/lib/arguments.ts";
import { inProject } from "../../scripts/lib/project.ts";
import { Session, refuseImport } from "../../web/engine/session.ts";
import { generate } from "./program.ts";

const USAGE = `npm run differential -- [--first=SEED] [--count=N] [--source] [engine flags]

Runs the programs with these seeds on the engine in build/. --source prints them instead.`;

/** Low thresholds, so that a few dozen calls reach each tier. */
const WARM = ["--baseline-threshold=1", "--baseline-size-limit=9999"];
const HOT = ["--optimization-threshold=4", "--turbo-verify"];
/** Each batch runs in the first mode, and in one of the others in turn. */
const MODES = [
  [...WARM, ...HOT],
  ["--jitless"],
  [...WARM, "--no-opt"],
  ["--no-sparkplug", ...HOT, "--deopt-every-n-times=37"],
  ["--eager-jit", "--turbo-verify"],
  [...WARM, ...HOT, "--gc-interval=1009"],
];
/** Starting an engine takes longer than running one program. */
const BATCH = 20;

const { values, flags } = splitArguments(USAGE, {
  first: { type: "string", default: "0" },
  count: { type: "string", default: "1000" },
  source: { type: "boolean" },
});
const [first, count] = [Number(values.first), Number(values.count)];
const seeds = Array.from({ length: count }, (_, index) => first + index);
if (values.source) {
  process.stdout.write(seeds.map(generate).join(""));
} else {
  await compare();
}

function inNode(source: string): string[] {
  const lines: string[] = [];
  runInNewContext(source, { console: { log: (line: string) => lines.push(line) } });
  return lines;
}

async function compare(): Promise<void> {
  const engine = new WebAssembly.Module(readFileSync(inProject("build/engine.wasm")));
  const seen = { "baseline-compiled": 0, "compile-finished": 0, deoptimized: 0, "code-invalidated": 0 };
  let mismatches = 0;
  for (let start = 0; start < count; start += BATCH) {
    const text = seeds
      .slice(start, start + BATCH)
      .map(generate)
      .join("");
    const expected = inNode(text);
    for (const mode of [MODES[0] ?? [], MODES[1 + ((start / BATCH) % (MODES.length - 1))] ?? []]) {
      const lines: string[] = [];
      const write = (chunk: string) => {
        for (const event of chunk
          .trimEnd()
          .split("\n")
          .map((line) => JSON.parse(line))) {
          if (event.event in seen) seen[event.event as keyof typeof seen]++;
          else if (event.event === "console" || event.event === "failed") lines.push(event.text);
        }
      };
      const session = new Session(engine, [...mode, ...flags], "json", { write, loadModule: refuseImport });
      await session.run({ name: "generated.js", text }, "js");
      const at = expected.findIndex((line, index) => line !== lines[index]);
      if (at < 0) continue;
      mismatches++;
      console.log(`Seed ${first + start + at}, in the batch from ${first + start}, with ${mode.join(" ")}`);
      console.log(`  Node:     ${expected[at]}\n  jitscope: ${lines[at]?.slice(0, 600)}`);
    }
  }
  const counts = Object.entries(seen).map(([event, times]) => `${times} ${event}`);
  console.log(`${count} programs, ${mismatches} mismatches. Events: ${counts.join(", ")}.`);
  process.exitCode = mismatches > 0 ? 1 : 0;
}
