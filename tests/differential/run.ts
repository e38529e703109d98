// `npm run differential`: generated programs must print the same in every tier as they do in Node.
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { splitArguments } from "../../scripts/lib/arguments.ts";
import { inProject } from "../../scripts/lib/project.ts";
import { Session, refuseImport } from "../../web/engine/session.ts";
import { passSwitches } from "../support/passes.ts";
import { SHARED, generate } from "./program.ts";

const USAGE = `npm run differential -- [--first=SEED] [--count=N] [--source] [engine flags]

Runs the programs with these seeds on the engine in build/. --source prints them instead.`;

/** Low thresholds, so that a few dozen calls reach each tier. */
const WARM = ["--baseline-threshold=1", "--baseline-size-limit=9999"];
const HOT = ["--optimization-threshold=4", "--turbo-verify"];
/** Starting an engine takes longer than running one program. */
const BATCH = 25;
const PROGRESS = 1000;

/** What the log says when each tier is at work. */
const SIGNS = {
  "baseline compilations": /^\[compiled .*reason: warm/,
  optimizations: /^\[completed compiling/,
  "entries into loops": /^\[OSR - entry/,
  deopts: /^\[bailout/,
  invalidations: /^\[marking dependent code/,
};

const { values, flags } = splitArguments(USAGE, {
  first: { type: "string", default: "0" },
  count: { type: "string", default: "1000" },
  source: { type: "boolean" },
});
const [first, count] = [Number(values.first), Number(values.count)];
const script = (start: number, length: number) =>
  SHARED + Array.from({ length }, (_, index) => generate(start + index)).join("");
if (values.source) {
  process.stdout.write(script(first, count));
} else {
  await compare();
}

/** A batch runs once with the optimizer and once without, and its first seed picks how. */
function modes(seed: number, switches: string[]): string[][] {
  const turn = Math.floor(seed / BATCH);
  const optimized = [
    ["--no-sparkplug", ...HOT],
    [...WARM, ...HOT],
    ["--no-sparkplug", ...HOT, "--deopt-every-n-times=37"],
    ["--no-sparkplug", ...HOT, switches[Math.floor(turn / 7) % switches.length] ?? ""],
    ["--no-sparkplug", "--optimization-threshold=9", "--turbo-verify"],
    [...HOT, "--gc-interval=1009"],
    ["--eager-jit", "--turbo-verify"],
  ];
  return [optimized[turn % optimized.length] ?? [], turn % 4 === 0 ? [...WARM, "--no-opt"] : ["--jitless"]];
}

function inNode(source: string): string[] {
  const lines: string[] = [];
  const console = { log: (line: string) => lines.push(line) };
  runInNewContext(source.replaceAll("%NeverOptimizeFunction", "void "), { console });
  return lines;
}

async function compare(): Promise<void> {
  const engine = new WebAssembly.Module(readFileSync(inProject("build/engine.wasm")));
  const switches = passSwitches(engine);
  const seen = Object.entries(SIGNS).map(([name, sign]) => ({ name, sign, times: 0 }));
  let mismatches = 0;
  for (let done = 0; done < count;) {
    const [start, length] = [first + done, Math.min(BATCH, count - done)];
    const text = script(start, length);
    const expected = inNode(text);
    for (const mode of modes(start, switches)) {
      const lines: string[] = [];
      const write = (chunk: string, isError: boolean) => {
        if (isError) return void lines.push(chunk);
        for (const line of chunk.split("\n")) {
          if (line.startsWith("seed ")) lines.push(line);
          else for (const kind of seen) kind.times += Number(kind.sign.test(line));
        }
      };
      const all = ["--allow-natives-syntax", "--trace-opt", "--trace-deopt", ...mode, ...flags];
      await new Session(engine, all, "text", { write, loadModule: refuseImport }).run(
        { name: "generated.js", text },
        "js",
      );
      const at = expected.findIndex((line, index) => line !== lines[index]);
      if (at < 0) continue;
      mismatches++;
      console.log(`Seed ${start + at}, in the batch from ${start}, with ${mode.join(" ")}`);
      console.log(`  Node:     ${expected[at]}\n  jitscope: ${lines[at]?.slice(0, 600)}`);
    }
    done += length;
    if (done % PROGRESS === 0 || done === count) {
      const counts = seen.map(({ name, times }) => `${times} ${name}`).join(", ");
      const { user, system } = process.cpuUsage();
      console.log(
        `${done} programs, ${mismatches} mismatches, ${Math.round((user + system) / 1e6)} s of CPU: ${counts}.`,
      );
    }
  }
  process.exitCode = mismatches > 0 ? 1 : 0;
}
