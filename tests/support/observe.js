// Runs a program on jitscope or on V8, and reports what the engine did in the same terms for both.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execute, folderWith, jitscope } from "./command.js";

/** Each fact names its function, as `of`. */
function report(output, facts) {
  const about = (kind) => (name) => facts.filter((fact) => fact.kind === kind && fact.of === name);
  const details = (kind) => (name) => about(kind)(name).map((fact) => fact.detail);
  return {
    output,
    hasBytecode: (name) => about("bytecode")(name).length > 0,
    /** "call" or "loop" for each piece of optimized code. */
    optimized: details("optimized"),
    deopts: details("deopt"),
    /** The source from the place of each deopt to the end of its line, and that line's number. */
    deoptPlaces: (name) => about("deopt")(name).map((fact) => fact.place),
    lazyDeopts: details("lazy"),
    allDeopts: facts.filter(({ kind }) => kind === "deopt" || kind === "lazy").length,
    /** True or false for each decision whether to inline the function. */
    inlined: details("inlining"),
    /** The states, each given once, of the site that reads such a key on the line that has this code. */
    states(code, key) {
      const changes = facts.filter((it) => it.kind === "cache" && it.line.includes(code) && it.key.startsWith(key));
      return [...new Set(changes.map((it) => it.detail))];
    },
    collections: facts.filter(({ kind }) => kind === "collection").length,
  };
}

async function runIn(test, { source, language }, run, files = {}) {
  const cwd = folderWith(test, { [`app.${language}`]: source, ...files });
  const result = await run(`app.${language}`, { cwd });
  assert.equal(result.status, 0, result.stderr + result.stdout.slice(-500));
  const lines = source.split("\n");
  return { ...result, cwd, at: (line, column = 1) => `${lines[line - 1]?.slice(column - 1)} (line ${line})` };
}

/** Also has the engine's `events`. */
export async function onJitscope(test, program, moreFlags = []) {
  const logs = ["--json", "--trace-ic", "--trace-turbo-inlining", "--trace-gc", "--trace-opt", "--print-bytecode"];
  const flags = ["--allow-natives-syntax", ...program.flags, ...logs, "--print-bytecode-filter=*", ...moreFlags];
  const { stdout, at } = await runIn(test, program, (file, options) => jitscope([...flags, file], options));
  const events = stdout.trimEnd().split("\n").map(JSON.parse);
  const facts = events.flatMap((event) => {
    const of = (event.callee ?? event.function ?? event.code?.function)?.name;
    const fact = (kind, detail, more) => ({ kind, of, detail, ...more });
    switch (event.event) {
      case "bytecode-generated":
        return fact("bytecode");
      case "compile-finished":
        return fact("optimized", event.code.osr_offset === null ? "call" : "loop");
      case "deoptimized":
        if (event.kind === "Lazy") return [];
        return fact("deopt", event.reason, { place: at(event.stack[0].line, event.stack[0].column) });
      case "code-invalidated":
        return fact("lazy", event.reason);
      case "inlining-decided":
        return fact("inlining", event.refusal === null);
      case "cache-changed":
        if (!event.cache.includes("Load")) return [];
        return fact("cache", event.to, { line: at(event.location.line), key: event.key });
      case "collected":
        return fact("collection");
      default:
        return [];
    }
  });
  const output = events.filter(({ event }) => event === "console").flatMap(({ text }) => text.split("\n"));
  return { ...report(output, facts), events };
}

/** TurboFan alone, compiling at once, makes V8 do the same on every run. */
const STEADY = ["--no-maglev", "--no-concurrent-recompilation", "--no-concurrent-osr"];
/** V8 logs to standard output. The collection marks where Node's own start-up ends. */
const PRELOAD = "console.log = console.error; gc();";
const STATES = { 1: "Monomorphic", P: "Polymorphic", N: "Megamorphic" };

export async function onV8(test, program) {
  const logs = ["--trace-opt", "--trace-deopt-verbose", "--trace-turbo-inlining", "--trace-gc", "--expose-gc"];
  const flags = [
    "--allow-natives-syntax",
    ...STEADY,
    ...program.flags.filter((flag) => flag !== "--trace-ic"),
    ...logs,
  ];
  flags.push("--log-ic", "--logfile=ic.log", "--no-logfile-per-isolate", "--no-warnings", "--require=./preload.cjs");
  const node = (file, options) => execute(process.execPath, [...flags, file], options);
  const { stdout, stderr, cwd, at } = await runIn(test, program, node, { "preload.cjs": PRELOAD });
  const log = stdout.slice(stdout.search(/Mark-Compact.* testing/));
  const find = (kind, pattern, describe = () => ({})) =>
    Array.from(log.matchAll(pattern), ({ groups }) => ({ kind, ...groups, ...describe(groups) }));
  const caches = readFileSync(join(cwd, "ic.log"), "utf8").matchAll(
    /^\w*LoadIC,\w+,\d+,(\d+),\d+,.,([1PN]),\w+,([^,]*),/gm,
  );
  return report(stderr.trimEnd().split("\n"), [
    ...find("bytecode", /^\[generated bytecode for function: (?<of>\w+)/gm),
    ...find(
      "optimized",
      /^\[completed compiling \w+ <JSFunction (?<of>\w+) .*TURBOFAN_JS\)(?<osr> OSR)?/gm,
      ({ osr }) => ({
        detail: osr ? "loop" : "call",
      }),
    ),
    ...find(
      "deopt",
      /^\[bailout \(kind: deopt-eager, reason: (?<detail>.+?)\): .*<JSFunction (?<of>\w*).*\n.*? at <.*?:(?<line>\d+):(?<column>\d+)>/gm,
      ({ line, column }) => ({ place: at(line, column) }),
    ),
    ...find("lazy", /^\[marking dependent code .*<SharedFunctionInfo (?<of>\w+)>.* reason: (?<detail>.*)\]/gm),
    ...find(
      "inlining",
      /^(?<verb>Inlining|Cannot consider) \w+ \{\w+ <SharedFunctionInfo (?<of>\w+)>/gm,
      ({ verb }) => ({
        detail: verb === "Inlining",
      }),
    ),
    ...find("collection", /: (?<collector>Scavenge|Minor Mark-Sweep)/g),
    ...Array.from(caches, ([, line, state, key]) => ({ kind: "cache", detail: STATES[state], line: at(line), key })),
  ]);
}
